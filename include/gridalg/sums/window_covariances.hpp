// The covariance of two grids in a window at each place. window_options has the cost and the
// errors.
#pragma once

#include <gridalg/detail/sums/windows/statistics.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/sums/common_cell_t.hpp>
#include <gridalg/sums/window_like.hpp>
#include <gridalg/sums/window_options.hpp>
#include <type_traits>

namespace gridalg {

/// The covariance of two grids in each window, as exact as window_variances. Of a grid with itself
/// it is that variance. A cell that is absent from either grid is absent from both.
/// @throws std::invalid_argument also if the grids differ in shape.
template <grid_argument First, grid_argument Second, window_like Window = shape>
[[nodiscard]] grid<double> window_covariances(
    const First& first, const Second& second, const Window& window,
    const window_options<common_cell_t<First, Second>>& options = {}) {
  return detail::windows::window_grid<detail::windows::statistic::covariance, double>(
      window, options, first, second);
}

/// window_covariances, written as window_variances_into writes. Two grids of pixels must have one
/// type.
template <grid_argument Out, grid_argument First, grid_argument Second, window_like Window = shape>
  requires writable_grid<std::remove_reference_t<Out>>
void window_covariances_into(Out&& out, const First& first, const Second& second,
                             const Window& window,
                             const window_options<common_cell_t<First, Second>>& options = {}) {
  detail::windows::window_into<detail::windows::statistic::covariance>(out, window, options, first,
                                                                       second);
}

}  // namespace gridalg
