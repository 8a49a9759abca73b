// Rectangles along either axis.
#pragma once

#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::partition {

/// A cut of the rows runs from side to side, and a cut of the columns from top to bottom.
enum class axis : bool { rows, cols };

constexpr axis other(axis along) { return along == axis::rows ? axis::cols : axis::rows; }
constexpr index_t start(const rect& area, axis along) {
  return along == axis::rows ? area.row : area.col;
}
constexpr index_t extent(const rect& area, axis along) {
  return along == axis::rows ? area.rows : area.cols;
}

/// The first `offset` rows or columns of a rectangle; or, for the second side, the rest.
constexpr rect side_of(const rect& area, axis along, index_t offset, bool second) {
  const index_t skipped = second ? offset : 0;
  const index_t length = second ? extent(area, along) - offset : offset;
  return along == axis::rows ? rect{area.row + skipped, area.col, length, area.cols}
                             : rect{area.row, area.col + skipped, area.rows, length};
}

}  // namespace gridalg::detail::partition
