// A partition into equal squares.
#pragma once

#include <gridalg/grid.hpp>
#include <vector>

namespace support {

/// In row order. The side must divide those of the grid.
inline std::vector<gridalg::rect> squares(gridalg::shape size, gridalg::index_t side) {
  std::vector<gridalg::rect> parts;
  for (gridalg::index_t row = 0; row < size.rows; row += side) {
    for (gridalg::index_t col = 0; col < size.cols; col += side)
      parts.push_back({row, col, side, side});
  }
  return parts;
}

}  // namespace support
