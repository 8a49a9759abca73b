// The arithmetic and the checks that every part does on shapes and rectangles.
#pragma once

#include <algorithm>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/grid/geometry.hpp>
#include <stdexcept>

namespace gridalg::detail::inline grids {

/// The remainder in [0, period), for negative positions too.
constexpr index_t floor_mod(index_t position, index_t period) {
  const index_t rest = position % period;
  return rest < 0 ? rest + period : rest;
}

/// The quotient rounded up, for a dividend of at least 0 and a divisor of at least 1.
template <class Integer>
constexpr Integer ceil_div(Integer dividend, Integer divisor) {
  return dividend / divisor + (dividend % divisor != 0 ? 1 : 0);
}

constexpr bool is_empty(shape size) { return size.rows == 0 || size.cols == 0; }

/// Whether a rectangle has no negative side and lies within a grid. Nothing here can overflow.
constexpr bool contains(shape size, const rect& area) {
  return (area.row | area.col | area.rows | area.cols) >= 0 && area.rows <= size.rows - area.row &&
         area.cols <= size.cols - area.col;
}

/// The cells that two rectangles share. If there are none, a side is 0.
constexpr rect intersection(const rect& a, const rect& b) {
  const index_t row = (std::max)(a.row, b.row);
  const index_t col = (std::max)(a.col, b.col);
  return {row, col, (std::max)((std::min)(a.row + a.rows, b.row + b.rows), row) - row,
          (std::max)((std::min)(a.col + a.cols, b.col + b.cols), col) - col};
}

constexpr bool has_cells(const rect& area) { return area.rows > 0 && area.cols > 0; }

/// `what` names the shape in the message.
inline void require_no_negative_size(shape size, const char* what = "grid") {
  if (size.rows < 0 || size.cols < 0) {
    fail<std::invalid_argument>("the ", size, " ", what, " has a negative size");
  }
}

/// The number of cells. Throws std::invalid_argument if a side is negative or the number is too
/// large for an index.
inline index_t checked_area(shape size, const char* what = "grid") {
  require_no_negative_size(size, what);
  index_t area = 0;
  if (multiply_overflows(size.rows, size.cols, area)) {
    fail<std::invalid_argument>("the ", size, " ", what, " has more cells than index_t can count");
  }
  return area;
}

inline shape common_shape(shape first, shape second) {
  if (first != second) {
    fail<std::invalid_argument>("the grids must have one shape, but are ", first, " and ", second);
  }
  return first;
}

inline void require_window_sides(shape window) {
  if (window.rows < 1 || window.cols < 1) {
    fail<std::invalid_argument>("the ", window, " window has a side below 1");
  }
}

inline void require_no_negative_side(const rect& area) {
  if (area.rows < 0 || area.cols < 0) {
    fail<std::invalid_argument>("rect ", area, " has a negative size");
  }
}

inline void require_inside(shape size, const rect& area) {
  if (!contains(size, area)) [[unlikely]] {
    require_no_negative_side(area);
    fail<std::out_of_range>("rect ", area, " lies outside the ", size, " grid");
  }
}

inline void require_inside(shape size, cell where) {
  if (!contains(size, {where.row, where.col, 1, 1})) [[unlikely]] {
    fail<std::out_of_range>("cell ", where, " lies outside the ", size, " grid");
  }
}

}  // namespace gridalg::detail::inline grids
