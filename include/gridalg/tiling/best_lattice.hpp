// The most dies that a saw can part.
#pragma once

#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/packing/lattice.hpp>
#include <gridalg/detail/tiling/model/read_board.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/board_like.hpp>
#include <stdexcept>
#include <vector>

namespace gridalg {

/// The most unturned dies that lie on free cells and on one lattice, in row order. Of lattices that
/// hold as many, it is the one that has a corner first in row order.
///
/// Takes O(rows * cols) time whatever the die's size, and two bits of memory for each cell.
/// @throws std::invalid_argument if a side of the die is below 1.
/// @throws limit_exceeded
template <board_like Board = shape>
[[nodiscard]] std::vector<rect> best_lattice(const Board& board, shape die,
                                             const limits& bounds = {}) {
  detail::budget work(bounds);
  const shape size = detail::tiling::shape_of_board(board);
  if (die.rows < 1 || die.cols < 1)
    detail::fail<std::invalid_argument>("a die must be at least 1x1, but it is ", die);
  if (die.rows > size.rows || die.cols > size.cols) return {};
  return detail::packing::lattice_counts(detail::tiling::read_board(board, work), die, work)
      .best_dies();
}

}  // namespace gridalg
