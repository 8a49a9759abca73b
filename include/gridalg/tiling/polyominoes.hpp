// All polyominoes of one size.
#pragma once

#include <gridalg/detail/error.hpp>
#include <gridalg/detail/tiling/model/polyomino_outlines.hpp>
#include <gridalg/tiling/piece.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace gridalg {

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
  std::vector<piece> pieces;
  for (const std::string& outline : detail::opaque(detail::tiling::polyomino_outlines)(area)) {
    pieces.emplace_back(outline, turning::rotate_and_flip, options);
  }
  return pieces;
}

}  // namespace gridalg
