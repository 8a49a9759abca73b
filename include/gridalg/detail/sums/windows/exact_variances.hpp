// Window variances of integers, from the sums of the cells and of their squares.
//
// Whatever cancels is computed exactly, and no rounded product feeds an addition. So a variance is
// never negative, is 0 on equal cells, and is the same with and without fused multiply-add.
#pragma once

#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/sums/tables/exact_sums.hpp>
#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/detail/sums/windows/counts.hpp>
#include <gridalg/detail/sums/windows/narrow.hpp>
#include <type_traits>

namespace gridalg::detail::windows {

/// A count times the largest cell, up to which the count times the sum of squares is exact too.
inline constexpr std::int64_t short_sum = std::int64_t{1} << 26;

/// The most cells in a window whose variance variances_in_lanes can round to an integer.
inline constexpr std::int64_t most_rounded_cells = short_sum / 2;

/// Every sum of squares must be at most exact_in_double. Reads and writes whole vectors. If Whole,
/// each result rounds to the same integer as the true variance does.
template <bool Whole, class Sum>
void variances_in_lanes(const Sum* sums, const Sum* squares, const double* counts, index_t count,
                        bool short_sums, double* variances) {
  simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<double, Bytes>;
    for (index_t i = 0; i < count; i += lanes) {
      const auto n = simd::load<lanes>(counts + i);
      const auto sum = simd::load_as<double, lanes>(sums + i);
      const auto square = simd::load_as<double, lanes>(squares + i);
      if (short_sums) {
        simd::store(variances + i, (n * square - sum * sum) / (n * n));
        continue;
      }
      // Measured from the integer nearest to the mean, at most half of the squares cancel.
      const auto centre = windows::rounded(sum / n);
      const auto rest = sum - centre * n;
      const auto spread = simd::fenced(square - centre * (sum + rest));
      if constexpr (Whole) {
        // Less an even number near it, the variance is a quotient of short integers.
        const auto even = windows::rounded(spread / n, 2);
        const auto excess = simd::fenced(spread - even * n) * n - rest * rest;
        simd::store(variances + i, even + windows::rounded(excess / (n * n)));
      } else {
        simd::store(variances + i, (spread - rest * rest / simd::fenced(n)) / simd::fenced(n));
      }
    }
  });
}

/// A built-in Sum must hold each sum of squares, and takes cells of over 16 bits only if their sums
/// are short. A wide Sum must hold twice each variance times its count squared.
template <class T, class Sum, bool Whole>
class exact_variances {
  static constexpr bool in_lanes = integer_cell<Sum>;
  using variance = std::conditional_t<in_lanes, double, fraction<Sum, 2>>;

 public:
  exact_variances(const window_cells<T>& cells, const window_plan& plan)
      : sums_(cells.terms, plan),
        squares_(cells.terms, plan),
        counts_(cells.absent, plan),
        variances_(plan.cols.count + row_padding),
        most_cells_(plan.most_cells()) {}

  const variance* next() {
    const index_t count = variances_.size() - row_padding;
    const Sum* const sums = sums_.next();
    const Sum* const squares = squares_.next();
    const auto* const counts = counts_.next();
    if constexpr (in_lanes) {
      bool short_sums = true;
      if constexpr (sizeof(T) <= 2) short_sums = most_cells_ * cell_bound<T> <= short_sum;
      variances_in_lanes<Whole>(sums, squares, counts, count, short_sums, variances_.data());
    } else {
      for (index_t i = 0; i < count; ++i) {
        variances_[i] = {tables::scaled_variance(counts[i], sums[i], squares[i]), counts[i]};
      }
    }
    return variances_.data();
  }

 private:
  running_sums<T, Sum> sums_;
  running_sums<T, Sum, 2> squares_;
  window_counts<std::conditional_t<in_lanes, double, index_t>> counts_;
  buffer<variance> variances_;
  index_t most_cells_;
};

}  // namespace gridalg::detail::windows
