// Lists the free polyominoes. Each is a smaller one and a cell beside it; of its eight orientations
// the one with the least outline stands for it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/tiling/model/outline.hpp>
#include <gridalg/grid/geometry.hpp>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace gridalg::detail::tiling {

inline std::string outline_of(std::span<const cell> cells, shape size) {
  const index_t stride = size.cols + 1;
  std::string text(static_cast<std::size_t>(size.rows * stride - 1), '.');
  const auto mark = [&](cell where, char with) {
    text[static_cast<std::size_t>(where.row * stride + where.col)] = with;
  };
  for (index_t row = 0; row + 1 < size.rows; ++row) mark({row, size.cols}, '/');
  for (const cell part : cells) mark(part, '#');
  return text;
}

GRIDALG_SHARED inline std::string least_outline(std::vector<cell> cells) {
  std::string least;
  for (int way = 0; way < 8; ++way) {
    const shape size = turn_cells(cells, 1, way == 4);
    std::string outline = outline_of(cells, size);
    if (way == 0 || outline < least) least.swap(outline);
  }
  return least;
}

GRIDALG_COLD inline std::set<std::string> polyomino_outlines(index_t area) {
  std::set<std::string> outlines;
  outlines.insert("#");
  for (index_t grown = 1; grown < area; ++grown) {
    for (const std::string& outline : std::exchange(outlines, {})) {
      const std::vector<cell> cells = parse_outline(outline);
      std::vector<cell> larger = cells;
      larger.push_back(cells.front());
      for (const auto [row, col] : cells) {
        for (const cell beside :
             {cell{row - 1, col}, {row, col - 1}, {row, col + 1}, {row + 1, col}}) {
          larger.back() = beside;
          if (std::count(cells.begin(), cells.end(), beside) == 0)
            outlines.insert(least_outline(larger));
        }
      }
    }
  }
  return outlines;
}

}  // namespace gridalg::detail::tiling
