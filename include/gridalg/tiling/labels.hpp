// The placement that each cell lies under.
#pragma once

#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/tiling/cells.hpp>
#include <gridalg/tiling/placement.hpp>
#include <span>
#include <stdexcept>
#include <utility>

namespace gridalg {

/// For each cell the index of the placement that covers it, or -1 where it is bare.
///
/// Takes O(rows * cols) time.
/// @throws std::out_of_range if a placement leaves the grid or names no piece of the list.
/// @throws std::invalid_argument if two placements overlap.
[[nodiscard]] inline grid<int> labels(shape size, std::span<const placement> placements,
                                      const piece_list& pieces) {
  if (std::cmp_greater(placements.size(), detail::highest<int>)) {
    detail::fail<std::overflow_error>("an int cannot number ", placements.size(), " placements");
  }
  grid<int> numbers(size, -1);
  int number = 0;
  for (const placement& placed : placements) {
    for (const cell part : gridalg::cells(placed, pieces)) {
      int& label = numbers.at(part.row, part.col);
      if (label >= 0) {
        detail::fail<std::invalid_argument>("placements ", label, " and ", number,
                                            " both cover cell ", part);
      }
      label = number;
    }
    ++number;
  }
  return numbers;
}

}  // namespace gridalg
