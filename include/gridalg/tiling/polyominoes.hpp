// All polyominoes of one size. Each is a smaller one and a cell beside it; of its eight turns the
// one with the least outline stands for it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/error.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/tiling/piece.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace gridalg {
namespace detail {

inline std::string outline_of(const orientation& turned) {
  const index_t stride = turned.size.cols + 1;
  std::string text(static_cast<std::size_t>(turned.size.rows * stride - 1), '.');
  const auto mark = [&](cell where, char with) {
    text[static_cast<std::size_t>(where.row * stride + where.col)] = with;
  };
  for (index_t row = 0; row + 1 < turned.size.rows; ++row) mark({row, turned.size.cols}, '/');
  for (const cell part : turned.cells) mark(part, '#');
  return text;
}

inline std::string least_outline(const std::vector<cell>& cells) {
  std::string least = outline_of(orient(cells, 0, false));
  for (int way = 1; way < 8; ++way) {
    least = (std::min)(least, outline_of(orient(cells, way % 4, way >= 4)));
  }
  return least;
}

inline std::vector<std::string> grown_by_a_cell(const std::vector<std::string>& outlines) {
  std::vector<std::string> grown;
  for (const std::string& outline : outlines) {
    const std::vector<cell> cells = parse_outline(outline);
    std::vector<cell> larger = cells;
    larger.emplace_back();
    for (const auto [row, col] : cells) {
      for (const cell beside :
           {cell{row - 1, col}, {row, col - 1}, {row, col + 1}, {row + 1, col}}) {
        if (std::find(cells.begin(), cells.end(), beside) != cells.end()) continue;
        larger.back() = beside;
        grown.push_back(least_outline(larger));
      }
    }
  }
  std::sort(grown.begin(), grown.end());
  grown.erase(std::unique(grown.begin(), grown.end()), grown.end());
  return grown;
}

}  // namespace detail

/// The pieces of `area` cells joined edge to edge, each turning and flipping: 1 domino, 2
/// trominoes, 5 tetrominoes, 12 pentominoes. Their order is the same everywhere.
///
/// Time and memory grow fourfold with each cell.
/// @throws std::invalid_argument unless the area is 1 to 12, which gives 63,600 pieces.
[[nodiscard]] inline std::vector<piece> polyominoes(index_t area,
                                                    const piece_options& options = {}) {
  constexpr index_t largest_area = 12;
  if (area < 1 || area > largest_area) {
    detail::fail<std::invalid_argument>("polyominoes have 1 to ", largest_area, " cells, not ",
                                        area);
  }
  std::vector<std::string> outlines{"#"};
  for (index_t grown = 1; grown < area; ++grown) outlines = detail::grown_by_a_cell(outlines);
  std::vector<piece> pieces;
  pieces.reserve(outlines.size());
  for (const std::string& outline : outlines) {
    pieces.emplace_back(outline, turning::rotate_and_flip, options);
  }
  return pieces;
}

}  // namespace gridalg
