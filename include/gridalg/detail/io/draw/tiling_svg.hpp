// A tiling or packing in colour.
#pragma once

#include <array>
#include <cstddef>
#include <gridalg/detail/io/draw/letter_picture.hpp>
#include <gridalg/detail/io/draw/svg.hpp>
#include <gridalg/tiling/cells.hpp>
#include <gridalg/tiling/labels.hpp>
#include <span>
#include <string>
#include <vector>

namespace gridalg::detail::draw {

/// The grid's edge, and the edges between cells with different labels.
inline std::string outline_path(const grid<int>& labels) {
  const auto at = [&](index_t row, index_t col) {
    return contains(shape_of(labels), {row, col, 1, 1}) ? labels(row, col) : -1;
  };
  std::string path;
  const auto add_edge = [&](index_t row, index_t col, char direction) {
    add_step(path, 'M', col);
    add_step(path, ' ', row);
    add_step(path, direction, 1);
  };
  add_rect(path, {0, 0, labels.rows(), labels.cols()});
  for (index_t row = 0; !labels.empty() && row <= labels.rows(); ++row) {
    for (index_t col = 0; col <= labels.cols(); ++col) {
      if (at(row, col) != at(row - 1, col)) add_edge(row, col, 'h');
      if (at(row, col) != at(row, col - 1)) add_edge(row, col, 'v');
    }
  }
  return path;
}

template <class Board>
std::string tiling_svg(const Board& board, std::span<const placement> placements,
                       const piece_list& pieces, const svg_options& options) {
  constexpr std::array palette{"#8dbfe0", "#f5b971", "#97d19a", "#ee9a94", "#c0aadb",
                               "#e8dd7d", "#7fd0c9", "#f0aed0", "#c9ab8e", "#b5c96a",
                               "#9aa5e8", "#e3875f", "#ffffff", "#3b4048"};
  constexpr int bare = palette.size() - 2;
  constexpr int blocked = bare + 1;
  constexpr int most_distinct = 6;  // the palette's first
  const shape size = tiling::shape_of_board(board);
  std::string letters = draw::board_picture(board);
  draw_placements(letters, size, placements, pieces, most_distinct);
  grid<int> numbers = gridalg::labels(size, placements, pieces);
  svg_picture picture(size, options, placements.size());
  const std::string outline = outline_path(numbers);

  // Colour tells kinds of piece apart; where there is only one kind, it tells neighbours apart.
  const char* next = letters.data();
  for (int& number : numbers) {
    if (*next == '\n') ++next;
    const char letter = *next++;
    if (number < 0) {
      number = letter == bare_cell ? bare : blocked;
    } else if (pieces.size() > 1) {
      number = static_cast<int>(placements[static_cast<std::size_t>(number)].piece % bare);
    } else {
      number = letter - alphabet[0];
    }
  }
  picture.fill(numbers, 1, palette);
  picture.stroke(outline, palette[blocked], picture.scale() / 16);
  for (std::size_t i = 0; i < options.labels.size(); ++i) {
    const std::vector<cell> covered = gridalg::cells(placements[i], pieces);
    const cell middle = covered[covered.size() / 2];
    picture.label(i, {middle.row, middle.col, 1, 1});
  }
  return picture.finish();
}

}  // namespace gridalg::detail::draw
