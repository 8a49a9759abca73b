// Pictures in letters of partitions and tilings, and through write.hpp the text of any grid.
#pragma once

#include <gridalg/detail/io/draw/letter_picture.hpp>
#include <gridalg/io/write.hpp>
#include <gridalg/partition/labels.hpp>
#include <gridalg/tiling/board_like.hpp>
#include <gridalg/tiling/labels.hpp>
#include <span>
#include <string>

namespace gridalg {

/// A line for each row: a letter for each part, and `.` for a cell in none.
/// Takes O(rows * cols) time, and throws as labels does.
[[nodiscard]] inline std::string to_text(shape size, std::span<const rect> parts) {
  return detail::draw::partition_picture(size, parts);
}

/// A line for each row: a letter for each placement, `.` for a bare cell and `#` for a blocked one.
/// Takes O(rows * cols) time, and throws as labels does.
template <board_like Board>
[[nodiscard]] std::string to_text(const Board& board, std::span<const placement> placements,
                                  const piece_list& pieces) {
  std::string text = detail::draw::board_picture(board);
  detail::draw::draw_placements(text, detail::tiling::shape_of_board(board), placements, pieces,
                                detail::draw::alphabet.size());
  return text;
}

}  // namespace gridalg
