// Where a piece lies.
#pragma once

#include <gridalg/grid/geometry.hpp>

namespace gridalg {

/// The piece is flipped left to right, then turned clockwise.
struct placement {
  index_t piece = 0;  ///< an index into the list of pieces
  cell origin{};      ///< the top-left of its bounding box
  int quarter_turns = 0;
  bool flipped = false;
  friend constexpr bool operator==(const placement&, const placement&) = default;
};

}  // namespace gridalg
