// Any board as a grid of bool, for the calls that take no limits.
#pragma once

#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/tiling/model/read_board.hpp>
#include <gridalg/grid/grid.hpp>

namespace gridalg::detail::draw {

template <board_like Board>
GRIDALG_SHARED grid<bool> free_cells(const Board& board) {
  const limits defaults;
  budget work(defaults);
  const tiling::bit_grid bits = tiling::read_board(board, work);
  work.reserve(static_cast<std::size_t>(bits.positions()));
  grid<bool> free(bits.size());
  for (index_t position = 0; bool& is_free : free) is_free = bits[position++];
  return free;
}

}  // namespace gridalg::detail::draw
