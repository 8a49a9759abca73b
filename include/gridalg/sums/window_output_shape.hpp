// The shape of a window call's output.
#pragma once

#include <gridalg/detail/sums/windows/plan.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/sums/window_like.hpp>
#include <gridalg/sums/window_options.hpp>

namespace gridalg {

/// The shape of a window call's output: that of .region, or else of all places for the window.
template <grid_argument Grid, window_like Window = shape>
[[nodiscard]] shape window_output_shape(const Grid& cells, const Window& window,
                                        const window_options<cell_t<Grid>>& options = {}) {
  return detail::windows::plan_for(gridalg::shape_of(cells), window, options).size();
}

}  // namespace gridalg
