// What a board is, and how the tiler reads one.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/grid/grid_like.hpp>

namespace gridalg {

/// A grid of bool, true where a piece may lie, or a shape for a full rectangle. Grids of other
/// cells pass here and are refused when read, with advice.
template <class Board>
concept board_like = std::same_as<Board, shape> || grid_like<Board>;

namespace detail {

/// A copy of the board, which counts against the budget for the rest of the call.
template <board_like Board>
grid<bool> read_board(const Board& board, budget& work) {
  if constexpr (std::same_as<Board, shape>) {
    work.reserve(static_cast<std::size_t>(checked_area(board, "board")));
    return grid<bool>(board, true);
  } else if constexpr (std::same_as<cell_t<Board>, bool>) {
    const row_source<bool> source(board);
    const shape size = source.size();
    grid<bool> free = detail::read_board(size, work);
    for (index_t row = 0; size.cols > 0 && row < size.rows; ++row) {
      bool* to = &free(row, 0);
      const bool* from = source.read({row, 0}, size.cols, to);
      if (from != to) std::copy_n(from, size.cols, to);
    }
    return free;
  } else {
    static_assert(std::same_as<cell_t<Board>, bool>,
                  "gridalg: a board's cells must be bool, true where a piece may lie. Say which "
                  "cells are free with transformed(cells, [](auto c) { return c == ...; })");
    return {};
  }
}

}  // namespace detail
}  // namespace gridalg
