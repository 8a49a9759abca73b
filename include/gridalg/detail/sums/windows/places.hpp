// Where a window fits on a grid.
#pragma once

#include <gridalg/detail/grid/checks.hpp>
#include <stdexcept>

namespace gridalg::detail::windows {

/// Along one axis.
constexpr index_t places_along(index_t length, index_t window) {
  return window > length ? 0 : length - window + 1;
}

/// How many places a window has, down and across.
inline shape places_of(shape size, shape window) {
  require_window_sides(window);
  return {places_along(size.rows, window.rows), places_along(size.cols, window.cols)};
}

/// For a search, which has no answer unless the window has a place.
inline void require_a_place(shape places, shape size, shape window) {
  if (is_empty(places)) {
    fail<std::invalid_argument>("no ", window, " window fits in the ", size, " grid");
  }
}

}  // namespace gridalg::detail::windows
