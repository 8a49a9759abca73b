// The mean and the variance of a window at each place on a grid.
#pragma once

#include <gridalg/detail/sums/windows/statistics.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/sums/window_like.hpp>
#include <gridalg/sums/window_options.hpp>
#include <type_traits>

namespace gridalg {

/// window_means_into and window_variances_into, in one pass down the grid.
/// @throws std::invalid_argument also if both outputs start on the same cell.
template <grid_argument Means, grid_argument Variances, grid_argument Grid,
          window_like Window = shape>
  requires writable_grid<std::remove_reference_t<Means>> &&
           writable_grid<std::remove_reference_t<Variances>>
void window_moments_into(Means&& means, Variances&& variances, const Grid& cells,
                         const Window& window, const window_options<cell_t<Grid>>& options = {}) {
  detail::windows::moments_into(means, variances, cells, window, options);
}

}  // namespace gridalg
