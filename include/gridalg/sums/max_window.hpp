// The window with the greatest sum.
#pragma once

#include <gridalg/detail/sums/windows/search.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/sums/sum_t.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <gridalg/sums/window_like.hpp>
#include <gridalg/sums/window_options.hpp>
#include <gridalg/sums/window_sum.hpp>

namespace gridalg {

/// The window with the largest sum; the first in row order on a tie. Passes over windows that sum
/// to NaN or count no cell, or fewer than .min_count.
///
/// Takes O(rows * cols) time whatever the window's size, and the memory of window_sums_into.
/// @throws std::invalid_argument if the window has a side below 1, or no window is left to choose.
/// @throws std::out_of_range if .region is not inside the output of window_sums.
/// @throws std::overflow_error if the chosen window's sum does not fit.
template <grid_argument Grid, window_like Window = shape>
[[nodiscard]] auto max_window(const Grid& cells, const Window& window,
                              const window_options<cell_t<Grid>>& options)
    -> window_sum<sum_t<Grid>> {
  return detail::windows::extreme_window(cells, window, options, true);
}

template <grid_argument Grid, window_like Window = shape>
[[nodiscard]] auto max_window(const Grid& cells, const Window& window) -> window_sum<sum_t<Grid>> {
  return detail::windows::extreme_window(cells, detail::windows::form_of(window), true);
}

}  // namespace gridalg
