// Window means: each sum over its count, with one rounding.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/detail/sums/windows/counts.hpp>
#include <gridalg/detail/sums/windows/fraction.hpp>
#include <type_traits>

namespace gridalg::detail::windows {

/// A float holds every integer up to here.
inline constexpr std::int64_t exact_in_float = 1 << 24;

/// The most cells in a window whose mean byte_means can find.
inline constexpr index_t most_short_cells = 256;

/// Rounds a 16-bit sum over a count to the nearest integer, ties up, as ((sum + bias) * multiplier)
/// >> (16 + shift) (Robison, "N-bit unsigned division via N-bit multiply-add").
struct short_divisor {
  int shift;
  bool has_ties;
  std::uint16_t multiplier;
  std::uint16_t bias;

  /// The quotient comes out `lift` too high.
  short_divisor(std::uint32_t count, std::uint32_t lift)
      : shift(static_cast<int>(std::bit_width(count)) - 1), has_ties(count % 2 == 0) {
    const std::uint32_t scale = 1U << (16 + shift);
    const std::uint32_t below = (scale - 1) / count;
    const bool round_down = scale - below * count <= 1U << shift;
    multiplier = static_cast<std::uint16_t>(round_down ? below : below + 1);
    bias = static_cast<std::uint16_t>(count * lift + count / 2 + (round_down ? 1 : 0));
  }
};

/// The nearest integers to the means of 8-bit cells, where each window counts them all.
template <class T, class Sum>
struct byte_means {
  using lane = std::uint16_t;
  using value_type = simd::lane_of<T>;
  template <int Bytes>
  static constexpr int step = sum_row<Sum>::template step<Bytes>;
  /// Makes a signed cell positive, and is even so that ties stay where they are.
  static constexpr lane lift = -lowest<T>;

  sum_row<Sum> totals;
  short_divisor by;

  template <class Shape>
  GRIDALG_INLINE auto at(Shape shape, index_t i) const {
    constexpr int lanes = Shape::template lanes_of<lane>;
    const auto divided = [&](const simd::vec<lane, lanes>& sums, lane bias) GRIDALG_KERNEL {
      return simd::multiply_high(sums + simd::broadcast<lanes>(bias),
                                 simd::broadcast<lanes>(by.multiplier)) >>
             by.shift;
    };
    const auto sums = totals.taps.at(shape, i);
    auto means =
        simd::each([&](const auto& sum) GRIDALG_KERNEL { return divided(sum, by.bias); }, sums);
    if (by.has_ties) [[unlikely]] {
      // Only a tie gives another quotient when rounded down, and then the even one of the two.
      const auto to_even = [&](const auto& up, const auto& sum) GRIDALG_KERNEL {
        return up - (up & (up - divided(sum, static_cast<lane>(by.bias - 1))));
      };
      means = simd::each(to_even, means, sums);
    }
    return simd::each(
        [](const auto& lifted) GRIDALG_KERNEL {
          return simd::reinterpret<Sum>(lifted - simd::broadcast<lanes>(lift));
        },
        means);
  }
};

/// Whether a float holds each sum and count of such cells exactly. A quotient of floats then rounds
/// to the same integer as the true one.
template <class T>
bool floats_suffice(std::int64_t count) {
  if constexpr (sizeof(T) <= 2)
    return !loose_math() && count * (cell_bound<T> + 1) <= exact_in_float;
  return false;
}

/// The nearest integers to the means of cells of up to 16 bits. A count of 0 gives 0.
template <class T>
struct rounded_means {
  using value_type = simd::lane_of<T>;
  template <int Bytes>
  static constexpr int step = sum_row<std::int32_t>::step<Bytes>;

  sum_row<std::int32_t> sums;
  count_row<std::int32_t> counts;
  bool divides = floats_suffice<T>(counts.most);
  /// An odd count makes no ties, so with two bits to spare a product is close enough too.
  bool multiplies = counts.all_equal() && counts.most % 2 != 0 &&
                    floats_suffice<T>(std::int64_t{4} * counts.most);
  float reciprocal = 1 / static_cast<float>(counts.most);

  template <class Shape>
  GRIDALG_INLINE auto at(Shape shape, index_t i) const {
    constexpr int lanes = Shape::template lanes_of<float>;
    using floats = simd::vec<float, lanes>;
    using integers = simd::vec<std::int32_t, lanes>;
    const auto product = [&](const integers& sum) GRIDALG_KERNEL {
      return simd::convert<float>(sum) * simd::broadcast<lanes>(reciprocal);
    };
    const auto quotient = [](const integers& sum, const integers& count) GRIDALG_KERNEL {
      return simd::convert<float>(sum) /
             simd::convert<float>(
                 simd::larger(count, simd::broadcast<Shape::template lanes_of<float>>(1)));
    };
    const auto nearest = [](const floats& mean)
                             GRIDALG_KERNEL { return windows::as_integers(mean); };
    const auto totals = sums.at(shape, i);
    const bool by_product = multiplies || (!divides && counts.all_equal());
    const auto estimates = by_product ? simd::each(product, totals)
                                      : simd::each(quotient, totals, counts.at(shape, i));
    return divides ? simd::each(nearest, estimates)
                   : simd::each(corrected, estimates, totals, counts.at(shape, i));
  }

 private:
  /// The mean is an estimate's floor or the next integer, and the remainder tells which.
  static constexpr auto corrected = []<int N>(
                                        const simd::vec<float, N>& estimate,
                                        const simd::vec<std::int32_t, N>& sum,
                                        const simd::vec<std::int32_t, N>& count) GRIDALG_KERNEL {
    const auto one = simd::broadcast<N>(1);
    const auto least = simd::broadcast<N>(+lowest<T>);
    const auto floor = simd::convert<std::int32_t>(estimate - simd::convert<float>(least)) + least;
    const auto bits = [](const auto& v)
                          GRIDALG_KERNEL { return simd::reinterpret<std::uint32_t>(v); };
    const auto rest = simd::reinterpret<std::int32_t>(bits(sum) - bits(floor) * bits(count));
    return floor + simd::if_less((count - (floor & one)) >> 1, rest, one, {});
  };
};

/// The means as floats or doubles. A double must hold each sum exactly.
template <class T, class Sum, class Real>
struct real_means {
  using value_type = Real;
  template <int Bytes>
  static constexpr int step =
      sum_row<std::conditional_t<sizeof(Sum) == 8, Sum, float>>::template step<Bytes>;

  sum_row<Sum> sums;
  count_row<std::int32_t> counts;
  bool in_floats = floats_suffice<T>(counts.most);

  template <int Lanes, int Bytes>
  GRIDALG_INLINE auto at(simd::batch_shape<Lanes, Bytes> shape, index_t i) const {
    const auto totals = sums.at(shape, i);
    const auto in = [&]<class Number>(Number /*tag*/) GRIDALG_KERNEL {
      return simd::each([](const auto& sum, const auto& count)
                            GRIDALG_KERNEL { return sum / count; },
                        simd::convert_batch<Number, Bytes>(totals),
                        simd::convert_batch<Number, Bytes>(counts.at(shape, i)));
    };
    if constexpr (std::same_as<Real, float> && sizeof(Sum) <= 4) {
      if (in_floats) return in(float{});
    }
    return simd::convert_batch<Real, Bytes>(in(double{}));
  }
};

/// The means of 8-bit cells into integers, where 16 bits hold each sum.
template <class T, class Sum>
class short_means {
 public:
  short_means(const window_cells<T>& cells, const window_plan& plan)
      : sums_(cells.terms, plan),
        divisor_(static_cast<std::uint32_t>(plan.most_cells()), byte_means<T, Sum>::lift) {}

  byte_means<T, Sum> next() { return {sums_.next(), divisor_}; }

 private:
  running_sums<T, Sum> sums_;
  short_divisor divisor_;
};

/// The means of cells that sum exactly. Mean is a float, a double or a fraction; or T, to round
/// them to integers in lanes of 32 bits.
template <class T, class Sum, class Mean>
class exact_means {
  static constexpr bool in_lanes = integer_cell<Sum>;
  using Count = std::conditional_t<in_lanes, std::int32_t, std::int64_t>;

 public:
  exact_means(const window_cells<T>& cells, const window_plan& plan)
      : sums_(cells.terms, plan),
        counts_(cells.absent, plan),
        means_(in_lanes ? 0 : plan.row_length()) {}

  auto next() {
    const auto sums = sums_.next();
    const auto counts = counts_.next();
    if constexpr (integer_cell<Mean>) {
      return rounded_means<T>{sums, counts};
    } else if constexpr (in_lanes) {
      return real_means<T, Sum, Mean>{sums, counts};
    } else {
      for (index_t i = 0; i < means_.size(); ++i) {
        if constexpr (float_cell<Mean>) {
          means_[i] = static_cast<double>(sums[i]) / static_cast<double>(counts[i]);
        } else {
          means_[i] = {sums[i], static_cast<index_t>(counts[i]), 1};
        }
      }
      return static_cast<const Mean*>(means_.data());
    }
  }

  cell_counts<Count>& counts() { return counts_; }

 private:
  running_sums<T, Sum> sums_;
  cell_counts<Count> counts_;
  buffer<Mean> means_;
};

}  // namespace gridalg::detail::windows
