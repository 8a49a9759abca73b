// The greatest cell of a window at each place on a grid. window_options has the cost and the
// errors.
#pragma once

#include <gridalg/detail/sums/windows/statistics.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/sums/window_like.hpp>
#include <gridalg/sums/window_options.hpp>
#include <type_traits>

namespace gridalg {

/// The greatest cell of each window, which is a dilation. A NaN that is not .no_data makes it NaN.
template <grid_argument Grid, window_like Window = shape>
[[nodiscard]] auto window_maxima(const Grid& cells, const Window& window,
                                 const window_options<cell_t<Grid>>& options = {})
    -> grid<cell_t<Grid>> {
  return detail::windows::window_grid<detail::windows::statistic::maximum, cell_t<Grid>>(
      window, options, cells);
}

/// window_maxima, written as window_sums_into writes. Cells of bool may go into bool.
template <grid_argument Out, grid_argument Grid, window_like Window = shape>
  requires writable_grid<std::remove_reference_t<Out>>
void window_maxima_into(Out&& out, const Grid& cells, const Window& window,
                        const window_options<cell_t<Grid>>& options = {}) {
  detail::windows::window_into<detail::windows::statistic::maximum>(out, window, options, cells);
}

}  // namespace gridalg
