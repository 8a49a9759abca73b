// Window variances of integers, from the sums of the cells and of their squares; and covariances,
// from the sums of two grids and of their products.
//
// Whatever cancels is computed exactly, and no rounded product feeds an addition. So a variance is
// never negative, is 0 on equal cells, and is the same with and without fused multiply-add.
#pragma once

#include <concepts>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/source_view.hpp>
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
template <class Sum, class Square, class Out, bool Paired>
struct variance_row {
  using value_type = double;
  template <int Bytes>
  static constexpr int step = sum_row<Square>::template step<Bytes>;

  sum_row<Sum> sums;
  sum_row<Sum> partners;  // read only if Paired
  sum_row<Square> squares;
  count_row<std::int32_t> counts;
  bool short_sums;
  double ddof;

  double inverse = divided(1, counts.most);
  /// Of the divisor, or 0. A product with it rounds to a float as near as the quotient does.
  double reciprocal =
      std::same_as<Out, float> && counts.all_equal() && counts.most <= most_reciprocal_cells
          ? divided(1, counts.most*(counts.most - ddof))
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
    const auto by_count = [&](const doubles& scaled, const doubles& n)
                              GRIDALG_KERNEL { return scaled / (n * freedom(n)); };
    const auto count = counts.at(shape, i);
    const auto sum = sums.at(shape, i);
    const auto partner = Paired ? partners.at(shape, i) : sum;
    const auto square = squares.at(shape, i);
    if constexpr (sizeof(Sum) == 2) {
      // Of so few bytes, the variance times the count squared fits 31 bits.
      const auto bits = [](const auto& batch) GRIDALG_KERNEL {
        return simd::convert_batch<std::uint32_t, Bytes>(batch);
      };
      const auto scaled = widened(simd::reinterpret<std::int32_t>(
          simd::each(scale, bits(count), bits(sum), bits(partner), bits(square))));
      if constexpr (std::same_as<Out, float>) {
        return simd::each(by_reciprocal, scaled);
      } else {
        return simd::each(by_count, scaled, widened(count));
      }
    } else {
      const auto variance = [&](const doubles& n, const doubles& s, const doubles& t,
                                const doubles& q) GRIDALG_KERNEL {
        const bool is_short = std::integral<Square> || short_sums;
        if (std::integral<Out> && !is_short) return rounded_variance(n, centred(n, s, t, q));
        const doubles scaled = is_short ? scale(n, s, t, q) : scale_long(n, centred(n, s, t, q));
        return std::same_as<Out, float> && reciprocal != 0 ? by_reciprocal(scaled)
                                                           : by_count(scaled, n);
      };
      return simd::each(variance, widened(count), widened(sum), widened(partner), widened(square));
    }
  }

 private:
  /// The variance times the count squared.
  static constexpr auto scale =
      [](const auto& n, const auto& sum, const auto& partner, const auto& square)
          GRIDALG_KERNEL { return n * square - sum * partner; };

  template <int N>
  GRIDALG_INLINE simd::vec<double, N> freedom(const simd::vec<double, N>& n) const {
    return n - simd::broadcast<N>(ddof);
  }

  /// The sums of the cells' distances from an integer by their mean, and of the squares of those.
  /// At most half of these squares cancel.
  template <class Doubles>
  struct centred_sums {
    Doubles rest;
    Doubles partner_rest;
    Doubles spread;
  };

  template <int N>
  GRIDALG_INLINE centred_sums<simd::vec<double, N>> centred(
      const simd::vec<double, N>& n, const simd::vec<double, N>& sum,
      const simd::vec<double, N>& partner, const simd::vec<double, N>& square) const {
    const auto centre_of = [&](const simd::vec<double, N>& total) GRIDALG_KERNEL {
      return windows::rounded(counts.all_equal() ? simd::fenced(total * simd::broadcast<N>(inverse))
                                                 : total / n);
    };
    const auto centre = centre_of(sum);
    const auto rest = simd::fenced(sum - centre * n);
    if constexpr (Paired) {
      const auto other = centre_of(partner);
      return {rest, simd::fenced(partner - other * n),
              simd::fenced(square - (centre * partner + other * rest))};
    } else {
      return {rest, rest, simd::fenced(square - centre * (sum + rest))};
    }
  }

  template <class Doubles>
  GRIDALG_INLINE static Doubles scale_long(const Doubles& n,
                                           const centred_sums<Doubles>& near_mean) {
    const auto& [rest, partner_rest, spread] = near_mean;
    return simd::fenced(simd::fenced(n * spread) - simd::fenced(rest * partner_rest));
  }

  /// Less an even number near it, the variance is a quotient of short integers.
  template <class Doubles>
  GRIDALG_INLINE Doubles rounded_variance(const Doubles& n,
                                          const centred_sums<Doubles>& near_mean) const {
    const auto& [rest, partner_rest, spread] = near_mean;
    const auto even = windows::rounded(spread / freedom(n), 2);
    const auto excess = simd::fenced(spread - even * freedom(n)) * n - rest * partner_rest;
    return even + windows::rounded(excess / (n * freedom(n)));
  }
};

/// The sums of the products of two grids' cells, and of the second grid's.
template <class T, class Sum, class Square>
class running_products {
  struct multiply {
    Square operator()(T a, T b) const { return static_cast<Square>(a) * static_cast<Square>(b); }
  };

  transformed_pair_view<source_view<T>, source_view<T>, multiply> terms_;
  running_sums<Square, Square> products_;

 public:
  running_sums<T, Sum> partners;

  running_products(const window_cells<T>& cells, const window_plan& plan)
      : terms_(source_view(cells.terms), source_view(*cells.partners), {}),
        products_(row_source(terms_), plan),
        partners(*cells.partners, plan) {}

  auto next() { return products_.next(); }
};

/// Square is std::int32_t or double, and holds each sum of squares exactly; cells of over 16 bits
/// must then have short sums, and with a Sum of 16 bits every cell must count. Or both are wide,
/// and hold twice each variance times its count squared.
template <class T, class Sum, class Square, class Out, bool Paired>
class exact_variances {
  static constexpr bool in_lanes = number_cell<Sum>;
  using Count = std::conditional_t<in_lanes, std::int32_t, std::int64_t>;

 public:
  exact_variances(const window_cells<T>& cells, const window_plan& plan)
      : sums_(cells.terms, plan),
        squares_(cells, plan),
        counts_(cells.absent, plan),
        variances_(in_lanes ? 0 : plan.row_length()),
        ddof_(plan.ddof) {
    if constexpr (in_lanes && sizeof(T) <= 2)
      short_sums_ = plan.most_cells() <= short_sum / cell_bound<T>;
  }

  auto next() {
    const auto sums = sums_.next();
    auto partners = sums;
    if constexpr (Paired) partners = squares_.partners.next();
    const auto squares = squares_.next();
    const auto counts = counts_.next();
    if constexpr (in_lanes) {
      return variance_row<Sum, Square, Out, Paired>{
          sums, partners, squares, counts, short_sums_, static_cast<double>(ddof_)};
    } else {
      for (index_t i = 0; i < variances_.size(); ++i) {
        const auto count = static_cast<index_t>(counts[i]);
        variances_[i] = {static_cast<Sum>(count) * squares[i] - sums[i] * partners[i], count,
                         count - ddof_};
      }
      return static_cast<const fraction<Sum, 2>*>(variances_.data());
    }
  }

  cell_counts<Count>& counts() { return counts_; }

  /// The means of the windows whose variances those are.
  template <class Mean>
    requires in_lanes
  [[nodiscard]] auto means_of(const variance_row<Sum, Square, Out, Paired>& variances) const {
    return real_means<
        T, Sum, std::conditional_t<std::same_as<Mean, float> && sizeof(Sum) <= 4, float, double>>{
        variances.sums, variances.counts};
  }

 private:
  running_sums<T, Sum> sums_;
  std::conditional_t<Paired, running_products<T, Sum, Square>, running_sums<T, Square, 2>> squares_;
  cell_counts<Count> counts_;
  buffer<fraction<Sum, 2>> variances_;
  index_t ddof_;
  bool short_sums_ = true;
};

}  // namespace gridalg::detail::windows
