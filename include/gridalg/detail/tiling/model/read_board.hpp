// From the caller's board to its bits.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstring>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/tiling/model/bit_grid.hpp>
#include <gridalg/tiling/board_like.hpp>

namespace gridalg::detail::tiling {

/// Up to 64 cells as the first bits of a word.
inline word as_bits(const bool* cells, index_t count) {
  word bits = 0;
  index_t done = 0;
  for (; std::endian::native == std::endian::little && done + 8 <= count; done += 8) {
    constexpr word gathers_low_bits = 0x8040'2010'0804'0201;  // of eight bytes, into the top one
    word bytes = 0;
    std::memcpy(&bytes, cells + done, 8);
    bits |= (bytes * gathers_low_bits & leading_bits(8)) >> done;
  }
  for (; done < count; ++done) bits |= (cells[done] ? top_bit : 0) >> done;
  return bits;
}

template <std::same_as<bool> Cell>
GRIDALG_SHARED bit_grid read_cells(const row_source<Cell>& source, budget& work) {
  constexpr index_t run = 64 * word_bits;
  const shape size = source.size();
  bit_grid free(size, false, work);
  std::array<bool, run> scratch;
  for (index_t row = 0; size.cols > 0 && row < size.rows; ++row) {
    for (index_t col = 0; col < size.cols; col += run) {
      const index_t count = (std::min)(run, size.cols - col);
      work.pace(static_cast<std::size_t>(count));
      const bool* cells = source.read({row, col}, count, scratch.data());
      for (index_t done = 0; done < count; done += word_bits) {
        free.add(row * size.cols + col + done,
                 as_bits(cells + done, (std::min)(word_bits, count - done)));
      }
    }
  }
  return free;
}

template <board_like Board>
shape shape_of_board(const Board& board) {
  if constexpr (std::same_as<Board, shape>) {
    checked_area(board, "board");
    return board;
  } else {
    static_assert(std::same_as<cell_t<Board>, bool>,
                  "gridalg: a board's cells must be bool, true where a piece may lie. Say which "
                  "cells are free with transformed(cells, [](auto c) { return c == ...; })");
    return gridalg::shape_of(board);
  }
}

template <board_like Board>
bit_grid read_board(const Board& board, budget& work) {
  if constexpr (requires { requires std::same_as<cell_t<Board>, bool>; }) {
    return tiling::read_cells(row_source<bool>(board), work);
  } else {
    return {tiling::shape_of_board(board), true, work};
  }
}

}  // namespace gridalg::detail::tiling
