// Pictures in letters of partitions and tilings, and through write.hpp the text of any grid.
#pragma once

#include <gridalg/detail/io/draw/free_cells.hpp>
#include <gridalg/detail/io/draw/region_colours.hpp>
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
  return detail::opaque(detail::draw::regions_as_text)(labels(size, parts), std::ssize(parts),
                                                       nullptr);
}

/// A line for each row: a letter for each placement, `.` for a bare cell and `#` for a blocked one.
/// Takes O(rows * cols) time, and throws as labels does.
template <board_like Board>
[[nodiscard]] std::string to_text(const Board& board, std::span<const placement> placements,
                                  const piece_list& pieces) {
  const grid<bool> free = detail::draw::free_cells(board);
  return detail::opaque(detail::draw::regions_as_text)(
      gridalg::labels(shape_of(free), placements, pieces), std::ssize(placements), free.data());
}

}  // namespace gridalg
