// The window with the least sum.
#pragma once

#include <gridalg/detail/sums/windows/search.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/sums/sum_t.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <gridalg/sums/window_like.hpp>
#include <gridalg/sums/window_options.hpp>
#include <gridalg/sums/window_sum.hpp>

namespace gridalg {

/// The window with the smallest sum; in all else as max_window.
template <grid_argument Grid, window_like Window = shape>
[[nodiscard]] auto min_window(const Grid& cells, const Window& window,
                              const window_options<cell_t<Grid>>& options)
    -> window_sum<sum_t<Grid>> {
  return detail::windows::extreme_window(cells, window, options, false);
}

template <grid_argument Grid, window_like Window = shape>
[[nodiscard]] auto min_window(const Grid& cells, const Window& window) -> window_sum<sum_t<Grid>> {
  return detail::windows::extreme_window(cells, detail::windows::form_of(window), false);
}

}  // namespace gridalg
