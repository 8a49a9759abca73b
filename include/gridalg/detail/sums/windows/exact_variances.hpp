// Window variances of integers, from the sums of the cells and of their squares.
//
// Whatever cancels is computed exactly, and no rounded product feeds an addition. So a variance is
// never negative, is 0 on equal cells, and is the same with and without fused multiply-add.
#pragma once

#include <concepts>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/sums/tables/exact_sums.hpp>
#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/detail/sums/windows/counts.hpp>
#include <gridalg/detail/sums/windows/means.hpp>
#include <gridalg/detail/sums/windows/narrow.hpp>
#include <type_traits>

namespace gridalg::detail::windows {

/// A count times the largest cell, up to which the count times the sum of squares is exact too.
inline constexpr std::int64_t short_sum = std::int64_t{1} << 26;

/// The most cells in a window whose variance variance_row can round to an integer.
inline constexpr std::int64_t most_rounded_cells = short_sum / 2;

/// Up to this count, a variance that is not halfway between two floats is further from it than a
/// double's rounding.
inline constexpr std::int64_t most_reciprocal_cells = 8000;

/// Every sum of squares must be at most exact_in_double. For an integer Out, each value rounds to
/// the same integer as the true variance does.
template <class Sum, class Square, class Out>
struct variance_row {
  using value_type = double;
  template <int Bytes>
  static constexpr int step = sum_row<Square>::template step<Bytes>;

  sum_row<Sum> sums;
  sum_row<Square> squares;
  count_row<std::int32_t> counts;
  bool short_sums;

  double inverse = divided(1, counts.most);
  /// Of the count squared, or 0. A product with it rounds to the same float as the quotient does.
  double reciprocal =
      std::same_as<Out, float> && counts.all_equal() && counts.most <= most_reciprocal_cells
          ? divided(1, static_cast<double>(counts.most) * counts.most)
          : 0;

  template <int Lanes, int Bytes>
  GRIDALG_INLINE auto at(simd::batch_shape<Lanes, Bytes> shape, index_t i) const {
    constexpr int lanes = simd::batch_shape<Lanes, Bytes>::template lanes_of<double>;
    using doubles = simd::vec<double, lanes>;
    const auto widened = [](const auto& batch)
                             GRIDALG_KERNEL { return simd::convert_batch<double, Bytes>(batch); };
    const auto by_reciprocal = [&](const doubles& scaled) GRIDALG_KERNEL {
      return scaled * simd::broadcast<lanes>(reciprocal);
    };
    const auto by_count = [](const doubles& scaled, const doubles& n)
                              GRIDALG_KERNEL { return scaled / (n * n); };
    const auto count = counts.at(shape, i);
    const auto sum = sums.at(shape, i);
    const auto square = squares.at(shape, i);
    if constexpr (sizeof(Sum) == 2) {
      // Of so few bytes, the variance times the count squared fits 31 bits.
      const auto bits = [](const auto& batch) GRIDALG_KERNEL {
        return simd::convert_batch<std::uint32_t, Bytes>(batch);
      };
      const auto scaled = widened(
          simd::reinterpret<std::int32_t>(simd::each(scale, bits(count), bits(sum), bits(square))));
      if constexpr (std::same_as<Out, float>) {
        return simd::each(by_reciprocal, scaled);
      } else {
        return simd::each(by_count, scaled, widened(count));
      }
    } else {
      const auto variance = [&](const doubles& n, const doubles& s,
                                const doubles& q) GRIDALG_KERNEL {
        const bool is_short = std::integral<Square> || short_sums;
        if (std::integral<Out> && !is_short) return rounded_variance(n, s, q);
        const doubles scaled = is_short ? scale(n, s, q) : scale_long(n, s, q);
        return std::same_as<Out, float> && reciprocal != 0 ? by_reciprocal(scaled)
                                                           : by_count(scaled, n);
      };
      return simd::each(variance, widened(count), widened(sum), widened(square));
    }
  }

 private:
  /// The variance times the count squared.
  static constexpr auto scale = [](const auto& n, const auto& sum, const auto& square)
                                    GRIDALG_KERNEL { return n * square - sum * sum; };

  /// The sums of the cells' distances from an integer by their mean, and of the squares of those.
  /// At most half of these squares cancel.
  template <int N>
  GRIDALG_INLINE simd::vec_pair<double, N> centred(const simd::vec<double, N>& n,
                                                   const simd::vec<double, N>& sum,
                                                   const simd::vec<double, N>& square) const {
    const auto centre = windows::rounded(
        counts.all_equal() ? simd::fenced(sum * simd::broadcast<N>(inverse)) : sum / n);
    const auto rest = simd::fenced(sum - centre * n);
    return {rest, simd::fenced(square - centre * (sum + rest))};
  }

  template <class Doubles>
  GRIDALG_INLINE Doubles scale_long(const Doubles& n, const Doubles& sum,
                                    const Doubles& square) const {
    const auto [rest, spread] = centred(n, sum, square);
    return simd::fenced(simd::fenced(n * spread) - simd::fenced(rest * rest));
  }

  /// Less an even number near it, the variance is a quotient of short integers.
  template <class Doubles>
  GRIDALG_INLINE Doubles rounded_variance(const Doubles& n, const Doubles& sum,
                                          const Doubles& square) const {
    const auto [rest, spread] = centred(n, sum, square);
    const auto even = windows::rounded(spread / n, 2);
    const auto excess = simd::fenced(spread - even * n) * n - rest * rest;
    return even + windows::rounded(excess / (n * n));
  }
};

/// Square is std::int32_t or double, and holds each sum of squares exactly; cells of over 16 bits
/// must then have short sums, and with a Sum of 16 bits every cell must count. Or both are wide,
/// and hold twice each variance times its count squared.
template <class T, class Sum, class Square, class Out>
class exact_variances {
  static constexpr bool in_lanes = number_cell<Sum>;

 public:
  exact_variances(const window_cells<T>& cells, const window_plan& plan)
      : sums_(cells.terms, plan),
        squares_(cells.terms, plan),
        counts_(cells.absent, plan),
        variances_(in_lanes ? 0 : plan.row_length()) {
    if constexpr (in_lanes && sizeof(T) <= 2)
      short_sums_ = plan.most_cells() <= short_sum / cell_bound<T>;
  }

  auto next() {
    const auto sums = sums_.next();
    const auto squares = squares_.next();
    const auto counts = counts_.next();
    if constexpr (in_lanes) {
      return variance_row<Sum, Square, Out>{sums, squares, counts, short_sums_};
    } else {
      for (index_t i = 0; i < variances_.size(); ++i) {
        const auto count = static_cast<index_t>(counts[i]);
        variances_[i] = {tables::scaled_variance(count, sums[i], squares[i]), count};
      }
      return static_cast<const fraction<Sum, 2>*>(variances_.data());
    }
  }

  /// The means of the windows whose variances those are.
  template <class Mean>
    requires in_lanes
  [[nodiscard]] auto means_of(const variance_row<Sum, Square, Out>& variances) const {
    return real_means<
        T, Sum, std::conditional_t<std::same_as<Mean, float> && sizeof(Sum) <= 4, float, double>>{
        variances.sums, variances.counts};
  }

 private:
  running_sums<T, Sum> sums_;
  running_sums<T, Square, 2> squares_;
  window_counts<std::conditional_t<in_lanes, std::int32_t, std::int64_t>> counts_;
  buffer<fraction<Sum, 2>> variances_;
  bool short_sums_ = true;
};

}  // namespace gridalg::detail::windows
