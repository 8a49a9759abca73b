// Pictures of tilings and packings.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <gridalg/detail/io/draw/region_colours.hpp>
#include <gridalg/detail/io/draw/svg.hpp>
#include <gridalg/detail/tiling/model/read_board.hpp>
#include <gridalg/tiling/labels.hpp>
#include <span>
#include <string>
#include <vector>

namespace gridalg {
namespace detail {

template <board_like Board>
grid<bool> free_cells(const Board& board) {
  const limits defaults;
  budget work(defaults);
  const tiling::bit_grid bits = tiling::read_board(board, work);
  work.reserve(static_cast<std::size_t>(bits.positions()));
  grid<bool> free(bits.size());
  for (index_t position = 0; bool& is_free : free) is_free = bits[position++];
  return free;
}

/// The edges between cells with different labels.
inline std::string outline_path(const grid<int>& labels) {
  const auto at = [&](index_t row, index_t col) {
    return contains(shape_of(labels), {row, col, 1, 1}) ? labels(row, col) : -1;
  };
  std::string path;
  for (index_t row = 0; !labels.empty() && row <= labels.rows(); ++row) {
    for (index_t col = 0; col <= labels.cols(); ++col) {
      if (at(row, col) != at(row - 1, col)) path += concat('M', col, ' ', row, "h1");
      if (at(row, col) != at(row, col - 1)) path += concat('M', col, ' ', row, "v1");
    }
  }
  return path;
}

inline std::string tiling_svg(const grid<bool>& free, std::span<const placement> placements,
                              piece_list pieces, const svg_options& options) {
  constexpr std::array colours{"#8dbfe0", "#f5b971", "#97d19a", "#ee9a94", "#c0aadb",
                               "#e8dd7d", "#7fd0c9", "#f0aed0", "#c9ab8e", "#b5c96a",
                               "#9aa5e8", "#e3875f", "#ffffff", "#3b4048"};
  constexpr std::size_t bare = colours.size() - 2;
  constexpr std::size_t blocked = bare + 1;
  const shape size = shape_of(free);
  const grid<int> numbers = gridalg::labels(size, placements, pieces);
  // Colour tells kinds of piece apart; where there is only one kind, it tells neighbours apart.
  std::vector<std::size_t> chosen = colour_regions(numbers, placements.size(), 6);
  for (std::size_t i = 0; pieces.size() > 1 && i < placements.size(); ++i) {
    chosen[i] = static_cast<std::size_t>(placements[i].piece) % bare;
  }
  const auto colour_of = [&](index_t row, index_t col) {
    if (numbers(row, col) >= 0) return chosen[static_cast<std::size_t>(numbers(row, col))];
    return free(row, col) ? bare : blocked;
  };

  svg_picture picture(size, options, placements.size());
  const auto paths = paths_by_colour(size, colours.size(), colour_of, std::identity{});
  for (std::size_t colour = 0; colour < colours.size(); ++colour)
    picture.fill(paths[colour], colours[colour]);
  picture.stroke(rect_path(bounds_of(free)) + outline_path(numbers), colours[blocked],
                 picture.scale() / 16);
  for (std::size_t i = 0; i < options.labels.size(); ++i) {
    const std::vector<cell> covered = gridalg::cells(placements[i], pieces);
    const cell middle = covered[covered.size() / 2];
    picture.label(i, {middle.row, middle.col, 1, 1});
  }
  return picture.finish();
}

}  // namespace detail

/// A line for each row: a letter for each placement, `.` for a bare cell and `#` for a blocked one.
/// Takes O(rows * cols) time, and throws as labels does.
template <board_like Board>
[[nodiscard]] std::string to_text(const Board& board, std::span<const placement> placements,
                                  piece_list pieces) {
  const grid<bool> free = detail::free_cells(board);
  return detail::regions_as_text(
      gridalg::labels(shape_of(free), placements, pieces), placements.size(),
      [&](index_t row, index_t col) { return free(row, col) ? '.' : '#'; });
}

/// The placements in colour, with bare cells white and blocked cells dark.
/// Takes O(rows * cols) time, and throws as labels does.
/// @throws std::invalid_argument if there are labels, but not one for each placement.
template <board_like Board>
[[nodiscard]] std::string to_svg(const Board& board, std::span<const placement> placements,
                                 piece_list pieces, const svg_options& options = {}) {
  return detail::tiling_svg(detail::free_cells(board), placements, pieces, options);
}

}  // namespace gridalg
