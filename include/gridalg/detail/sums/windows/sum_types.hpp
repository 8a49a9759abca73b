// Chooses the type that windows are summed in: the narrowest lanes that are exact for their size.
#pragma once

#include <cstdint>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/detail/sums/windows/counts.hpp>
#include <gridalg/detail/sums/windows/small_cells.hpp>
#include <type_traits>

namespace gridalg::detail::windows {

template <class T>
using short_sum_of = std::conditional_t<std::is_signed_v<T>, std::int16_t, std::uint16_t>;

/// Whether no window's sum of the cells raised to Power can pass `limit`. For wide cells this looks
/// at their values. A window over twice as long as the grid is rare, and takes the widest sums.
template <int Power = 1, class T>
bool lanes_hold(const window_cells<T>& cells, const window_plan& plan, std::int64_t limit) {
  if (!has_short_counts(plan)) return false;
  const std::int64_t bound = limit / plan.most_cells();
  if constexpr (sizeof(T) <= 4) {
    if (cell_bound<T> <= bound / (Power == 2 ? cell_bound<T> : 1)) return true;
  }
  if constexpr (sizeof(T) >= 4 && Power == 1) {
    return cells.complete && cells_within(cells.terms, plan, bound) &&
           (!cells.partners || cells_within(*cells.partners, plan, bound));
  }
  return false;
}

/// Returns use<Sum>() for the cheapest Sum that holds every window's sum of exact terms. Lanes of
/// 64 bits are used for sums of up to `limit`.
template <class T, class Use>
auto with_sum_type(const window_cells<T>& cells, const window_plan& plan, const Use& use,
                   std::int64_t limit = highest<std::int64_t>) {
  if constexpr (integer_cell<T>) {
    const auto holds = [&](std::int64_t most) { return lanes_hold(cells, plan, most); };
    if constexpr (sizeof(T) == 1) {
      if (holds(highest<short_sum_of<T>>)) return use.template operator()<short_sum_of<T>>();
    }
    if constexpr (sizeof(T) <= 2) {
      if (holds(highest<std::int32_t>)) return use.template operator()<std::int32_t>();
    }
    if constexpr (sizeof(T) >= 2) {
      if (holds(limit)) return use.template operator()<std::int64_t>();
    }
    return use.template operator()<int128>();
  } else {
    return use.template operator()<T>();
  }
}

}  // namespace gridalg::detail::windows
