// What a board is.
#pragma once

#include <concepts>
#include <gridalg/grid.hpp>

namespace gridalg {

/// A grid of bool, true where a piece may lie, or a shape for a full rectangle. Grids of other
/// cells pass here and are refused when read, with advice.
template <class Board>
concept board_like = std::same_as<Board, shape> || grid_argument<Board>;

}  // namespace gridalg
