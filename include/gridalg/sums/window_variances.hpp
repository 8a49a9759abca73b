// The variance of a window at each place on a grid. window_options has the cost and the errors.
#pragma once

#include <gridalg/detail/sums/windows/statistics.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/sums/window_like.hpp>
#include <gridalg/sums/window_options.hpp>
#include <type_traits>

namespace gridalg {

/// The variance of each window, by default the population's: never negative, and 0 on equal cells.
/// It is NaN where a cell is not finite, and .fill where too few count.
template <grid_argument Grid, window_like Window = shape>
[[nodiscard]] grid<double> window_variances(const Grid& cells, const Window& window,
                                            const window_options<cell_t<Grid>>& options = {}) {
  return detail::windows::window_grid<detail::windows::statistic::variance, double>(window, options,
                                                                                    cells);
}

/// window_variances, written as window_sums_into writes. From integers to integers it rounds the
/// true variance.
template <grid_argument Out, grid_argument Grid, window_like Window = shape>
  requires writable_grid<std::remove_reference_t<Out>>
void window_variances_into(Out&& out, const Grid& cells, const Window& window,
                           const window_options<cell_t<Grid>>& options = {}) {
  detail::windows::window_into<detail::windows::statistic::variance>(out, window, options, cells);
}

}  // namespace gridalg
