// One way for a piece to lie.
#pragma once

#include <gridalg/grid/geometry.hpp>
#include <vector>

namespace gridalg {

/// The piece is flipped left to right, then turned clockwise.
struct orientation {
  std::vector<cell> cells{};  ///< in row order, from the top-left of the bounding box
  shape size{};               ///< of the bounding box
  int quarter_turns = 0;
  bool flipped = false;

  friend bool operator==(const orientation&, const orientation&) = default;
};

}  // namespace gridalg
