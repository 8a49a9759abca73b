// Chooses the places at which all the floats of a grid are split into a few integer digits.
//
// The first unit lies 50 bits below the largest cell. Rounding each cell to that unit gives its
// first digit and leaves an exact rest; the second unit lies 50 bits below the largest rest, and so
// on until nothing is left. The units follow the data, so a fill value of -3.4e38 costs one digit,
// however far it lies from the other cells. Cells that are not finite have digits of 0.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/numeric/float_digits.hpp>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/simd/scan.hpp>
#include <gridalg/detail/sums/tables/float_sum.hpp>
#include <gridalg/detail/threads.hpp>

namespace gridalg::detail::tables {

/// The places of a grid's digits, the largest first.
struct digit_plan {
  static constexpr std::size_t most_places = 4;

  std::array<digit_place, most_places> places{};
  std::size_t count = 0;
  bool complete = false;  ///< whether the digits add up to the cells
  bool all_finite = true;

  void add_place(int top, int bottom) { places[count++] = {top, bottom}; }

  /// What the first few digits leave of each cell.
  template <int N>
  [[nodiscard]] GRIDALG_INLINE simd::vec<double, N> rest(const simd::vec<double, N>& cells,
                                                         std::size_t digits) const {
    simd::vec<double, N> zero;
    auto left = simd::if_equal(cells * zero, zero, cells, zero);
    for (std::size_t i = 0; i < digits; ++i) {
      left = rest_of(left, simd::broadcast<N>(places[i].rounder));
    }
    return left;
  }
};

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

/// Gathers, N cells at a time, the bit_range of what a plan does not yet hold.
template <int N>
class bit_survey {
 public:
  using doubles = simd::vec<double, N>;

  GRIDALG_INLINE bit_survey() : finest_(none()) {}

  GRIDALG_INLINE void include(const doubles& cells, const digit_plan& plan) {
    auto bits =
        bits_of(plan.rest(cells, plan.count)) & simd::broadcast<N>(highest<std::uint64_t> >> 1);
    doubles magnitude = simd::reinterpret<double>(bits);
    // Clearing the last set bit takes off its worth; or, from a power of two, at least half.
    doubles last_bit =
        magnitude - simd::reinterpret<double>(bits & (bits - simd::broadcast<N>(std::uint64_t{1})));
    largest_ = simd::larger(largest_, magnitude);
    finest_ = simd::smaller(finest_, simd::if_equal(magnitude, doubles(), none(), last_bit));
    zero_or_nan_ = zero_or_nan_ + cells * doubles();
  }

  [[nodiscard]] GRIDALG_INLINE bit_range range() const {
    const auto add = [](const doubles& a, const doubles& b) GRIDALG_KERNEL { return a + b; };
    return {simd::largest_lane(largest_), simd::smallest_lane(finest_),
            simd::fold(zero_or_nan_, add) == 0};
  }

 private:
  GRIDALG_INLINE static doubles none() { return simd::broadcast<N>(highest<double>); }

  doubles largest_;
  doubles finest_;
  doubles zero_or_nan_;
};

template <class Float>
bit_range bits_left(const row_source<Float>& cells, const digit_plan& plan, int threads) {
  const shape size = cells.size();
  buffer<bit_range> ranges(band_count(threads, size.rows, size.cols));
  for_each_band(ranges.size(), size.rows, [&](band part) {
    row_reader<Float> read(cells);
    ranges[part.index] = simd::dispatch([&, part, cols = size.cols]<int Bytes>() GRIDALG_KERNEL {
      constexpr int lanes = simd::lanes<double, Bytes>;
      bit_survey<lanes> survey;
      for (index_t r = part.begin; r < part.end; ++r) {
        const Float* row = read(r);
        if (cols < lanes) {
          for (index_t c = 0; c < cols; ++c)
            survey.include(simd::broadcast<lanes, double>(row[c]), plan);
          continue;
        }
        // Seeing a cell twice does no harm, so the last vector may overlap the one before.
        for (index_t c = 0; c < cols - lanes; c += lanes) {
          read_ahead(row + c);
          survey.include(simd::load_as<double, lanes>(row + c), plan);
        }
        survey.include(simd::load_as<double, lanes>(row + cols - lanes), plan);
      }
      return survey.range();
    });
  });
  for (index_t i = 1; i < ranges.size(); ++i) ranges[0].include(ranges[i]);
  return ranges[0];
}

/// Reads the grid up to once for each place. The plan is not complete if the cells need more places
/// than it has, or are huge.
template <class Float>
digit_plan plan_digits(const row_source<Float>& cells, int threads) {
  constexpr int digit_bits = digit_place::most_bits;
  digit_plan plan;
  while (!plan.complete && plan.count < digit_plan::most_places) {
    const bit_range left = tables::bits_left(cells, plan, threads);
    plan.all_finite = left.all_finite;
    plan.complete = left.largest == 0;
    if (plan.complete || left.largest >= float_sum::huge) break;

    const int top = binary_float(left.largest).top;
    const int bottom = binary_float(left.finest).top - 1;
    if (top - bottom <= digit_bits) {
      plan.add_place(top, bottom);
      plan.complete = true;
    } else if (top - bottom <= 2 * digit_bits && plan.count + 1 < digit_plan::most_places) {
      // Two short digits wrap their tables less often than a long one and a short one.
      const int middle = bottom + (top - bottom) / 2;
      plan.add_place(top, middle);
      plan.add_place(middle, bottom);
      plan.complete = true;
    } else {
      plan.add_place(top, top - digit_bits);
    }
  }
  return plan;
}

}  // namespace gridalg::detail::tables
