// Chooses the engine for a statistic, a cell type and an output type.
#pragma once

#include <concepts>
#include <cstdint>
#include <gridalg/detail/sums/windows/exact_variances.hpp>
#include <gridalg/detail/sums/windows/float_windows.hpp>
#include <gridalg/detail/sums/windows/fraction.hpp>
#include <gridalg/detail/sums/windows/means.hpp>
#include <gridalg/detail/sums/windows/row_maker.hpp>
#include <gridalg/detail/sums/windows/running_sums.hpp>
#include <gridalg/detail/sums/windows/sum_types.hpp>
#include <type_traits>

namespace gridalg::detail::windows {

template <class Out, class T>
row_supply<Out> sum_rows(const window_cells<T>& cells, const window_plan& plan) {
  if constexpr (float_cell<T>) {
    return rows_from<Out, float_windows<T, statistic::sum>>(cells, plan, "sum");
  } else {
    return windows::with_sum_type(cells, plan, [&]<class Sum>() {
      return windows::rows_from<Out, running_sums<T, Sum>>(cells.terms, plan, "sum");
    });
  }
}

template <class Out, class T, class Sum>
row_supply<Out> exact_mean_rows(const window_cells<T>& cells, const window_plan& plan) {
  // A quotient of floats this small rounds to such an Out just as the true one does.
  if constexpr (integer_cell<Sum> && sizeof(Sum) <= 4 &&
                (std::same_as<Out, float> || sizeof(Out) <= 2)) {
    constexpr std::int64_t exact_in_float = 1 << 23;
    if (!loose_math() && lanes_hold(cells, plan, exact_in_float)) {
      return rows_from<Out, exact_means<T, Sum, float>>(cells, plan, "mean");
    }
  }
  using mean = std::conditional_t<std::same_as<Sum, int128>, fraction<int128, 1>, double>;
  return windows::rows_from<Out, exact_means<T, Sum, mean>>(cells, plan, "mean");
}

template <class Out, class T>
row_supply<Out> mean_rows(const window_cells<T>& cells, const window_plan& plan) {
  if constexpr (float_cell<T>) {
    return rows_from<Out, float_windows<T, statistic::mean>>(cells, plan, "mean");
  } else {
    const auto in = [&]<class Sum>() { return windows::exact_mean_rows<Out, T, Sum>(cells, plan); };
    return windows::with_sum_type(cells, plan, in, exact_in_double / (excess_precision ? 2 : 1));
  }
}

template <class Out, class T>
row_supply<Out> exact_variance_rows(const window_cells<T>& cells, const window_plan& plan) {
  constexpr bool whole = std::integral<Out>;
  const auto in = [&]<class Sum>(Sum /*tag*/) {
    return rows_from<Out, exact_variances<T, Sum, whole && integer_cell<Sum>>>(cells, plan,
                                                                               "variance");
  };
  // Short sums give the same bits as wide ones, so the cells around a window change nothing.
  const bool long_sums =
      sizeof(T) <= 2 && (!whole || (!excess_precision && plan.most_cells() <= most_rounded_cells));
  if (long_sums ? lanes_hold<2>(cells, plan, exact_in_double)
                : lanes_hold(cells, plan, short_sum)) {
    if constexpr (sizeof(T) == 1) {
      if (lanes_hold<2>(cells, plan, highest<std::int32_t>)) return in(std::int32_t{});
    }
    return in(std::int64_t{});
  }
  if constexpr (sizeof(T) == 4) {
    if (plan.most_cells() <= highest<std::int32_t>) return in(int128{});
  }
  return in(wide_int<4>{});
}

template <class Out, class T>
row_supply<Out> variance_rows(const window_cells<T>& cells, const window_plan& plan) {
  if constexpr (float_cell<T>) {
    using masked = float_windows<T, statistic::variance, masked_variance_accumulator>;
    using dense = float_windows<T, statistic::variance, dense_variance_accumulator>;
    if (cells.absent || plan.rows.rule == border::shrink || plan.has_repeats()) {
      return rows_from<Out, masked>(cells, plan, "variance");
    }
    return rows_from<Out, dense>(cells, plan, "variance");
  } else {
    return windows::exact_variance_rows<Out>(cells, plan);
  }
}

}  // namespace gridalg::detail::windows
