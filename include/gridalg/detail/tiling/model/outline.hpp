// A piece's cells: read from an outline such as "#./##" or from a mask, and flipped and turned.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/tiling/orientation.hpp>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

namespace gridalg::detail::tiling {

GRIDALG_COLD inline std::vector<cell> parse_outline(std::string_view outline) {
  const auto refuse = [&](auto... cause) {
    constexpr std::size_t shown = 60;
    fail<std::invalid_argument>("the piece \"",
                                outline.substr(0, outline.find('\0')).substr(0, shown),
                                outline.size() > shown ? "...\" " : "\" ", cause...);
  };
  std::size_t count = 0;
  for (const char mark : outline) count += mark == '#' ? 1 : 0;
  std::vector<cell> cells(count);  // one that grows takes far longer to compile
  cell* unset = cells.data();
  cell next;
  index_t cols = 0;
  for (std::size_t i = 0; i <= outline.size(); ++i) {
    const char mark = i < outline.size() ? outline[i] : '/';
    if (mark == '/') {
      if (next.row == 0) cols = next.col;
      if (next.col != cols) {
        refuse("is ragged: row ", next.row, " has ", next.col, " cells but row 0 has ", cols);
      }
      next = {next.row + 1, 0};
    } else if (mark == '#' || mark == '.') {
      if (mark == '#') *unset++ = next;
      ++next.col;
    } else {
      refuse("has a stray character at ", next,
             "; write # for a cell, . for a gap and / between rows");
    }
  }
  if (count == 0) refuse("has no cell; write # for each");
  return cells;
}

template <class Mask>
std::vector<cell> cells_of_mask(const Mask& mask) {
  static_assert(std::same_as<cell_t<Mask>, bool>,
                "gridalg: a piece's mask must have cells of bool, true where the piece is. Say "
                "which those are with transformed(cells, [](auto c) { return c == ...; })");
  const shape size = gridalg::shape_of(mask);
  std::vector<cell> cells;
  for (index_t row = 0; size.cols > 0 && row < size.rows; ++row) {
    for (index_t col = 0; col < size.cols; ++col) {
      if (detail::cell_at(mask, row, col)) cells.push_back({row, col});
    }
  }
  if (cells.empty()) fail<std::invalid_argument>("the ", size, " mask of a piece has no true cell");
  return cells;
}

/// Flips and turns at least one cell, and moves them into the corner. Returns their bounding box.
GRIDALG_SHARED inline shape turn_cells(std::span<cell> cells, int quarter_turns, bool flipped) {
  cell corner{highest<index_t>, highest<index_t>};
  for (cell& part : cells) {
    if (flipped) part.col = -part.col;
    for (int turn = 0; turn < quarter_turns; ++turn) part = {part.col, -part.row};
    corner = {(std::min)(corner.row, part.row), (std::min)(corner.col, part.col)};
  }
  shape size;
  for (cell& part : cells) {
    part = {part.row - corner.row, part.col - corner.col};
    size = {(std::max)(size.rows, part.row + 1), (std::max)(size.cols, part.col + 1)};
  }
  return size;
}

GRIDALG_SHARED inline orientation orient(std::vector<cell> cells, int quarter_turns, bool flipped) {
  const shape size = turn_cells(cells, quarter_turns, flipped);
  if (std::ssize(cells) / size.cols == size.rows) {  // a rectangle, which may be large
    for (cell next; cell & part : cells) {
      part = next;
      if (++next.col == size.cols) next = {next.row + 1, 0};
    }
    return {std::move(cells), size, quarter_turns, flipped};
  }
  // Other pieces are small, and qsort costs nothing to compile.
  std::qsort(cells.data(), cells.size(), sizeof(cell), [](const void* first, const void* second) {
    const cell a = *static_cast<const cell*>(first);
    const cell b = *static_cast<const cell*>(second);
    return (a.row != b.row ? a.row < b.row : a.col < b.col) ? -1 : a == b ? 0 : 1;
  });
  return {std::move(cells), size, quarter_turns, flipped};
}

/// The first 1, 4 or 8 ways to lie, the unflipped first, less those that coincide.
GRIDALG_COLD inline std::vector<orientation> distinct_orientations(const std::vector<cell>& cells,
                                                                   int ways) {
  std::vector<orientation> found(static_cast<std::size_t>(ways));
  std::size_t distinct = 0;
  for (int way = 0; way < ways; ++way) {
    const orientation& next = found[distinct] = orient(cells, way % 4, way >= 4);
    std::size_t same = 0;
    while (std::memcmp(found[same].cells.data(), next.cells.data(), cells.size() * sizeof(cell)) !=
           0)
      ++same;
    if (same == distinct) ++distinct;
  }
  while (found.size() > distinct) found.pop_back();
  return found;
}

}  // namespace gridalg::detail::tiling
