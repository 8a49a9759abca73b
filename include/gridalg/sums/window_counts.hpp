// The cells that count in a window at each place on a grid. window_options has the cost and the
// errors.
#pragma once

#include <cstdint>
#include <gridalg/detail/sums/windows/statistics.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/sums/window_like.hpp>
#include <gridalg/sums/window_options.hpp>
#include <type_traits>

namespace gridalg {

/// How many cells of each window are not absent. Those that a border supplies count too.
template <grid_argument Grid, window_like Window = shape>
[[nodiscard]] auto window_counts(const Grid& cells, const Window& window,
                                 const window_options<cell_t<Grid>>& options = {})
    -> grid<std::int64_t> {
  return detail::windows::window_grid<detail::windows::statistic::count, std::int64_t>(
      window, options, cells);
}

/// window_counts, written as window_sums_into writes.
template <grid_argument Out, grid_argument Grid, window_like Window = shape>
  requires writable_grid<std::remove_reference_t<Out>>
void window_counts_into(Out&& out, const Grid& cells, const Window& window,
                        const window_options<cell_t<Grid>>& options = {}) {
  detail::windows::window_into<detail::windows::statistic::count>(out, window, options, cells);
}

}  // namespace gridalg
