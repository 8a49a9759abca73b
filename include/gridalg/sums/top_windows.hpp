// The heaviest windows that do not overlap.
#pragma once

#include <gridalg/detail/sums/rectangles/top_windows.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/sums/sum_t.hpp>
#include <gridalg/sums/window_options.hpp>
#include <gridalg/sums/window_sum.hpp>
#include <vector>

namespace gridalg {

/// Up to `count` windows, each the one that max_window would choose of those that overlap none
/// before it. Windows overlap round a border that wraps, too.
///
/// Takes O(rows * cols * log(rows * cols)) time at worst, and 9 bytes for each place.
/// @throws std::invalid_argument for a negative count, and as window_options says.
/// @throws std::overflow_error if the sum of any window does not fit.
template <grid_argument Grid>
[[nodiscard]] auto top_windows(const Grid& cells, shape window, index_t count,
                               const window_options<cell_t<Grid>>& options = {})
    -> std::vector<window_sum<sum_t<Grid>>> {
  return detail::rectangles::top_windows(cells, window, count, options);
}

}  // namespace gridalg
