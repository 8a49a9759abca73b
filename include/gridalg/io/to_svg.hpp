// Pictures in SVG of partitions and tilings.
#pragma once

#include <gridalg/detail/io/draw/partition_svg.hpp>
#include <gridalg/detail/io/draw/tiling_svg.hpp>
#include <gridalg/io/svg_options.hpp>
#include <gridalg/tiling/board_like.hpp>
#include <span>
#include <string>
#include <type_traits>

namespace gridalg {

/// The parts' outlines over a heat map of the load. Takes O(rows * cols + parts) time.
/// @throws std::out_of_range if a part lies outside the grid.
/// @throws std::invalid_argument if there are labels, but not one for each part.
template <grid_argument Grid>
[[nodiscard]] std::string to_svg(const Grid& load, std::span<const rect> parts,
                                 const svg_options& options = {}) {
  static_assert(std::is_constructible_v<double, cell_t<Grid>>,
                "gridalg: a heat map needs numbers. Use transformed to give each cell its load");
  return detail::draw::partition_svg(detail::evaluated(load), parts, options);
}

/// The placements in colour, with bare cells white and blocked cells dark.
/// Takes O(rows * cols) time, and throws as labels does.
/// @throws std::invalid_argument if there are labels, but not one for each placement.
template <board_like Board>
[[nodiscard]] std::string to_svg(const Board& board, std::span<const placement> placements,
                                 const piece_list& pieces, const svg_options& options = {}) {
  return detail::draw::tiling_svg(board, placements, pieces, options);
}

}  // namespace gridalg
