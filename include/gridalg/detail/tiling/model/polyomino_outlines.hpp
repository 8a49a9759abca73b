// Lists the free polyominoes. Each is a smaller one and a cell beside it; of its eight orientations
// the one with the least outline stands for it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/tiling/model/outline.hpp>
#include <gridalg/grid/geometry.hpp>
#include <span>
#include <utility>
#include <vector>

namespace gridalg::detail::tiling {

inline constexpr index_t largest_polyomino = 12;

/// Ends with a NUL. The longest has seven rows of six cells. Plain arrays and qsort compile far
/// quicker than a set of strings.
struct outline_text {
  char marks[7 * (6 + 1)];
};

inline int compare_outlines(const void* a, const void* b) {
  return std::strcmp(static_cast<const char*>(a), static_cast<const char*>(b));
}

/// Leaves the cells turned.
GRIDALG_SHARED inline outline_text least_outline(std::span<cell> cells) {
  outline_text least{};
  for (int way = 0; way < 8; ++way) {
    const shape size = turn_cells(cells, 1, way == 4);
    const index_t stride = size.cols + 1;
    outline_text text{};
    std::fill_n(text.marks, size.rows * stride - 1, '.');
    for (index_t row = 1; row < size.rows; ++row) text.marks[row * stride - 1] = '/';
    for (const cell part : cells) text.marks[part.row * stride + part.col] = '#';
    if (way == 0 || compare_outlines(&text, &least) < 0) least = text;
  }
  return least;
}

/// Writes an outline for each way to add a cell, and returns their end. There are at most
/// 2 * cells + 2, since those cells have that many outer edges.
inline outline_text* add_a_cell(const outline_text& smaller, outline_text* to) {
  const std::vector<cell> cells = parse_outline(smaller.marks);
  for (const auto [row, col] : cells) {
    for (const cell beside : {cell{row - 1, col}, {row, col - 1}, {row, col + 1}, {row + 1, col}}) {
      cell larger[largest_polyomino]{beside};
      std::size_t count = 1;
      for (const cell part : cells) {
        if (part != beside) larger[count++] = part;
      }
      if (count > cells.size()) *to++ = least_outline({larger, count});
    }
  }
  return to;
}

/// In ascending order.
GRIDALG_COLD inline buffer<outline_text> polyomino_outlines(index_t area) {
  buffer<outline_text> outlines(1);
  outlines[0] = {"#"};
  for (index_t cells = 1; cells < area; ++cells) {
    buffer<outline_text> larger(outlines.size() * (2 * cells + 2));
    outline_text* end = larger.data();
    for (index_t i = 0; i < outlines.size(); ++i) end = add_a_cell(outlines[i], end);
    std::qsort(larger.data(), static_cast<std::size_t>(end - larger.data()), sizeof(outline_text),
               compare_outlines);
    index_t distinct = 1;
    for (const outline_text* next = larger.data(); next != end; ++next) {
      if (compare_outlines(next, &larger[distinct - 1]) != 0) larger[distinct++] = *next;
    }
    larger.truncate(distinct);
    outlines = std::move(larger);
  }
  return outlines;
}

}  // namespace gridalg::detail::tiling
