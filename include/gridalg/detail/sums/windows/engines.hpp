// Chooses the engine for a statistic: the narrowest lanes that are exact for the window's size.
#pragma once

#include <cstdint>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/sums/windows/exact_variances.hpp>
#include <gridalg/detail/sums/windows/float_windows.hpp>
#include <gridalg/detail/sums/windows/means.hpp>
#include <gridalg/detail/sums/windows/row_maker.hpp>
#include <gridalg/detail/sums/windows/running_sums.hpp>
#include <gridalg/detail/sums/windows/small_cells.hpp>
#include <type_traits>

namespace gridalg::detail {

/// Whether no window's sum of the cells raised to Power can pass `limit`. For wide cells this looks
/// at their values. A window over twice as long as the grid is rare, and is left to the widest
/// sums.
template <int Power = 1, class T>
bool lanes_hold(const window_cells<T>& cells, const window_plan& plan, std::int64_t limit) {
  if (plan.has_repeats()) return false;
  const std::int64_t bound = limit / plan.most_cells();
  if constexpr (sizeof(T) <= 4) {
    if (cell_bound<T> <= bound / (Power == 2 ? cell_bound<T> : 1)) return true;
  }
  if constexpr (sizeof(T) >= 4 && Power == 1) {
    return cells.complete && cells_within(cells.terms, plan, bound);
  }
  return false;
}

/// Returns use<Sum>() for the cheapest Sum that holds every window's sum of exact terms.
template <class T, class Use>
auto with_sum_type(const window_cells<T>& cells, const window_plan& plan, const Use& use) {
  if constexpr (integer_cell<T>) {
    const auto holds = [&](std::int64_t limit) { return lanes_hold(cells, plan, limit); };
    if constexpr (sizeof(T) == 1) {
      using Short = std::conditional_t<std::is_signed_v<T>, std::int16_t, std::uint16_t>;
      if (holds(highest<Short>)) return use.template operator()<Short>();
    }
    if constexpr (sizeof(T) <= 2) {
      if (holds(highest<std::int32_t>)) return use.template operator()<std::int32_t>();
    }
    if constexpr (sizeof(T) >= 2) {
      if (holds(highest<std::int64_t>)) return use.template operator()<std::int64_t>();
    }
    return use.template operator()<int128>();
  } else {
    return use.template operator()<T>();
  }
}

template <class Out, class T>
row_supply<Out> sum_rows(const window_cells<T>& cells, const window_plan& plan) {
  if constexpr (float_cell<T>) {
    return rows_from<Out, float_windows<T, statistic::sum>>(cells, plan, "sum");
  } else {
    return detail::with_sum_type(cells, plan, [&]<class Sum>() {
      return detail::rows_from<Out, running_sums<T, Sum>>(cells.terms, plan, "sum");
    });
  }
}

template <class Out, class T>
row_supply<Out> mean_rows(const window_cells<T>& cells, const window_plan& plan) {
  if constexpr (float_cell<T>) {
    return rows_from<Out, float_windows<T, statistic::mean>>(cells, plan, "mean");
  } else {
    return detail::with_sum_type(cells, plan, [&]<class Sum>() {
      // A quotient of floats this small rounds to such an Out just as a quotient of doubles does.
      if constexpr (integer_cell<Sum> && sizeof(Sum) <= 4 &&
                    (std::same_as<Out, float> || sizeof(Out) <= 2)) {
        if (lanes_hold(cells, plan, 1 << 23)) {
          return rows_from<Out, exact_means<T, Sum, float>>(cells, plan, "mean");
        }
      }
      return detail::rows_from<Out, exact_means<T, Sum, double>>(cells, plan, "mean");
    });
  }
}

template <class Out, class T>
row_supply<Out> variance_rows(const window_cells<T>& cells, const window_plan& plan) {
  if constexpr (float_cell<T>) {
    constexpr statistic variance = statistic::variance;
    if (cells.absent || plan.rows.rule == border::shrink || plan.has_repeats()) {
      return rows_from<Out, float_windows<T, variance, gappy_variance_tally>>(cells, plan,
                                                                              "variance");
    }
    return rows_from<Out, float_windows<T, variance, full_variance_tally>>(cells, plan, "variance");
  } else {
    const auto in = [&]<class Sum>(Sum /*tag*/) {
      return rows_from<Out, exact_variances<T, Sum>>(cells, plan, "variance");
    };
    if constexpr (sizeof(T) == 1) {
      if (lanes_hold<2>(cells, plan, highest<std::int32_t>)) return in(std::int32_t{});
    }
    // Short sums give the same bits as wide ones, so the cells around a window change nothing.
    if (sizeof(T) <= 2 ? lanes_hold<2>(cells, plan, exact_in_double)
                       : lanes_hold(cells, plan, short_sum)) {
      return in(std::int64_t{});
    }
    if constexpr (sizeof(T) == 4) {
      if (plan.most_cells() <= highest<std::int32_t>) return in(int128{});
    }
    return in(wide_int<4>{});
  }
}

}  // namespace gridalg::detail
