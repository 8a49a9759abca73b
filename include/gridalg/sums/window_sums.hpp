// The sum of a window at each place on a grid. window_options has the cost and the errors.
#pragma once

#include <gridalg/detail/sums/windows/statistics.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/sums/sum_t.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <gridalg/sums/window_like.hpp>
#include <gridalg/sums/window_options.hpp>
#include <type_traits>

namespace gridalg {

/// The sum of each window. Integers are exact, and a float sum is touched only by its own cells.
template <grid_argument Grid, window_like Window = shape>
[[nodiscard]] auto window_sums(const Grid& cells, const Window& window,
                               const window_options<cell_t<Grid>>& options = {})
    -> grid<sum_t<Grid>> {
  return detail::windows::window_grid<detail::windows::statistic::sum, sum_t<Grid>>(window, options,
                                                                                    cells);
}

/// window_sums into a grid or view of window_output_shape, in that grid's cell type. Integer cells
/// get the nearest value, ties to even. After an overflow_error, `out` is partly written.
///
/// Pixels, such as std::array<T, 3> or cv::Vec3b, are summed channel by channel into pixels.
/// `out` may share memory with `cells`. In place the call holds back two windows' heights of rows,
/// and for any other overlap the whole output.
template <grid_argument Out, grid_argument Grid, window_like Window = shape>
  requires writable_grid<std::remove_reference_t<Out>>
void window_sums_into(Out&& out, const Grid& cells, const Window& window,
                      const window_options<cell_t<Grid>>& options = {}) {
  detail::windows::window_into<detail::windows::statistic::sum>(out, window, options, cells);
}

}  // namespace gridalg
