// Splits floats exactly into a few integer digits, with units that a whole grid shares.
//
// The first unit lies 50 bits below the largest cell. Rounding each cell to that unit gives its
// first digit and leaves an exact rest; the second unit lies 50 bits below the largest rest, and so
// on until nothing is left. The units follow the data, so a fill value of -3.4e38 costs one digit,
// however far it lies from the other cells. Cells that are not finite count as 0.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/simd/scan.hpp>
#include <gridalg/detail/threads.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/sums/float_sum.hpp>

namespace gridalg::detail {

struct digit_place {
  int exponent = 0;  ///< the unit is 2^exponent
  int bits = 0;      ///< each digit is nearer to 0 than 2^bits
  double unit = 0;
  double rounder = 0;  ///< its last bit is worth one unit, so adding it rounds to units
};

/// The places of a grid's digits, the largest first.
struct digit_plan {
  static constexpr std::size_t most_places = 4;

  std::array<digit_place, most_places> places{};
  std::size_t count = 0;
  bool complete = false;  ///< whether the digits add up to the cells
  bool all_finite = true;
};

/// What the first `count` digits leave of each cell.
template <int N>
GRIDALG_INLINE simd::vec<double, N> rest_of(const simd::vec<double, N>& cells,
                                            const digit_plan& plan, std::size_t count) {
  const simd::vec<double, N> zero;
  auto rest = simd::if_equal(cells * zero, zero, cells, zero);
  for (std::size_t i = 0; i < count; ++i) {
    const auto rounder = simd::broadcast<N>(plan.places[i].rounder);
    rest = rest - ((rest + rounder) - rounder);
  }
  return rest;
}

/// The bits that are in use among some numbers.
struct bit_range {
  double largest = 0;
  double finest = highest<double>;  ///< its leading bit divides every number
  bool all_finite = true;

  void include(const bit_range& other) {
    largest = (std::max)(largest, other.largest);
    finest = (std::min)(finest, other.finest);
    all_finite = all_finite && other.all_finite;
  }
};

/// A bit_range in each lane.
template <int N>
struct bit_ranges {
  using doubles = simd::vec<double, N>;

  doubles largest;
  doubles finest;
  doubles zero_or_nan;

  GRIDALG_INLINE bit_ranges() : finest(simd::broadcast<N>(highest<double>)) {}

  GRIDALG_INLINE void include(const doubles& cells, const digit_plan& plan) {
    const auto bits = simd::reinterpret<std::uint64_t>(rest_of(cells, plan, plan.count)) &
                      simd::broadcast<N>(highest<std::uint64_t> >> 1);
    const doubles magnitude = simd::reinterpret<double>(bits);
    // Clearing the last set bit takes off its worth; or, from a power of two, at least half.
    const doubles last_bit =
        magnitude - simd::reinterpret<double>(bits & (bits - simd::broadcast<N>(std::uint64_t{1})));
    largest = simd::larger(largest, magnitude);
    finest = simd::smaller(finest, simd::if_equal(magnitude, doubles(), none(), last_bit));
    zero_or_nan = zero_or_nan + cells * doubles();
  }

  GRIDALG_INLINE static doubles none() { return simd::broadcast<N>(highest<double>); }

  [[nodiscard]] GRIDALG_INLINE bit_range merged() const {
    const auto add = [](const doubles& a, const doubles& b) GRIDALG_KERNEL { return a + b; };
    return {simd::largest_lane(largest), simd::smallest_lane(finest),
            simd::fold(zero_or_nan, add) == 0};
  }
};

/// The bits of the cells that the plan does not yet hold.
template <class Float>
bit_range bits_left_in_row(const Float* cells, index_t count, const digit_plan& plan) {
  return simd::dispatch([=, &plan]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<double, Bytes>;
    bit_ranges<lanes> ranges;
    index_t c = 0;
    for (; c + lanes <= count; c += lanes) {
      ranges.include(simd::load_as<double, lanes>(cells + c), plan);
    }
    for (; c < count; ++c) ranges.include(simd::broadcast<lanes, double>(cells[c]), plan);
    return ranges.merged();
  });
}

template <class Source>
bit_range bits_left(const Source& cells, const digit_plan& plan, int threads) {
  const shape size = cells.size();
  buffer<bit_range> ranges(band_count(threads, size.rows, size.cols));
  for_each_band(ranges.size(), size.rows, [&](band part) {
    typename Source::reader read(cells, 0, size.cols);
    bit_range range;
    for (index_t r = part.begin; r < part.end; ++r) {
      range.include(detail::bits_left_in_row(read(r), size.cols, plan));
    }
    ranges[part.index] = range;
  });
  for (index_t i = 1; i < ranges.size(); ++i) ranges[0].include(ranges[i]);
  return ranges[0];
}

/// Reads the grid once for each place. The plan is not complete if the cells need more places
/// than it has, or are huge.
template <class Source>
digit_plan plan_digits(const Source& cells, int threads) {
  constexpr int digit_bits = 50;  // a rounder has room for 51, and a digit may round up
  digit_plan plan;
  while (!plan.complete && plan.count < digit_plan::most_places) {
    const bit_range left = detail::bits_left(cells, plan, threads);
    plan.all_finite = left.all_finite;
    plan.complete = left.largest == 0;
    if (plan.complete || left.largest >= float_sum::huge) break;

    const int top = std::ilogb(left.largest) + 1;
    const int bottom = std::ilogb(left.finest);
    const int exponent = (std::max)(top - digit_bits, bottom);
    const double unit = std::ldexp(1.0, exponent);
    plan.places[plan.count++] = {exponent, top - exponent + 1, unit, 0x1.8p52 * unit};
    plan.complete = exponent == bottom;
  }
  return plan;
}

/// Writes one digit of each cell in a row.
struct digit_writer {
  const digit_plan& plan;
  std::size_t place;

  template <class Float>
  void operator()(const Float* cells, index_t count, std::int64_t* digits) const {
    const double rounder = plan.places[place].rounder;
    simd::dispatch([=, *this]<int Bytes>() GRIDALG_KERNEL {
      simd::for_each_run<simd::lanes<double, Bytes>>(count, [&]<int N>(index_t c) GRIDALG_KERNEL {
        // The digit is the number of steps from the rounder to the rounded sum.
        const auto from = simd::broadcast<N>(rounder);
        const auto to = rest_of(simd::load_as<double, N>(cells + c), plan, place) + from;
        const auto steps =
            simd::reinterpret<std::uint64_t>(to) - simd::reinterpret<std::uint64_t>(from);
        simd::store(digits + c, simd::reinterpret<std::int64_t>(steps));
      });
    });
  }
};

}  // namespace gridalg::detail
