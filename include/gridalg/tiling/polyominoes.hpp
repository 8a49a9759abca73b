// All polyominoes of one size.
#pragma once

#include <cstddef>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/tiling/model/polyomino_outlines.hpp>
#include <gridalg/tiling/piece.hpp>
#include <stdexcept>
#include <vector>

namespace gridalg {

/// The pieces of `area` cells joined edge to edge, each turning and flipping: 1 domino, 2
/// trominoes, 5 tetrominoes, 12 pentominoes. Their order is the same everywhere.
///
/// Time and memory grow fourfold with each cell.
/// @throws std::invalid_argument unless the area is 1 to 12, which gives 63,600 pieces.
[[nodiscard]] inline std::vector<piece> polyominoes(index_t area,
                                                    const piece_options& options = {}) {
  constexpr index_t largest_area = detail::tiling::largest_polyomino;
  if (area < 1 || area > largest_area) {
    detail::fail<std::invalid_argument>("polyominoes have 1 to ", largest_area, " cells, not ",
                                        area);
  }
  const auto outlines = detail::opaque(detail::tiling::polyomino_outlines)(area);
  const auto nth = [&](index_t i) {
    return piece(outlines[i].marks, turning::rotate_and_flip, options);
  };
  // A vector that grows takes far longer to compile.
  std::vector<piece> pieces(static_cast<std::size_t>(outlines.size()), nth(0));
  for (index_t i = 1; i < outlines.size(); ++i) pieces[static_cast<std::size_t>(i)] = nth(i);
  return pieces;
}

}  // namespace gridalg
