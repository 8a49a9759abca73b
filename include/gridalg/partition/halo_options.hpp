// Which cells round a part its worker needs.
#pragma once

#include <gridalg/grid/geometry.hpp>
#include <gridalg/limits.hpp>

namespace gridalg {

struct halo_options {
  /// The halo is the part grown by so many cells on each side, less the part.
  index_t width = 1;
  /// Whether it includes the four blocks that lie diagonally from the part.
  bool corners = true;
  /// Whether the first row follows the last.
  bool wrap_rows = false;
  /// Whether the first column follows the last, as on a map that wraps east to west.
  bool wrap_cols = false;
  gridalg::limits limits{};
};

}  // namespace gridalg
