// From a placement back to cells.
#pragma once

#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/tiling/model/footprint.hpp>
#include <gridalg/detail/tiling/model/outline.hpp>
#include <gridalg/tiling/piece_list.hpp>
#include <gridalg/tiling/placement.hpp>
#include <stdexcept>
#include <utility>
#include <vector>

namespace gridalg {

/// The cells that a placement covers, in row order.
///
/// @throws std::out_of_range if it names no piece of the list, or a cell lies beyond index_t.
/// @throws std::invalid_argument unless its quarter_turns is 0 to 3.
[[nodiscard]] inline std::vector<cell> cells(const placement& placed, const piece_list& pieces) {
  const orientation& written = detail::tiling::as_written(placed, pieces);
  orientation turned = detail::tiling::orient(written.cells, placed.quarter_turns, placed.flipped);
  for (cell& part : turned.cells) {
    if (detail::add_overflows(part.row, placed.origin.row, part.row) ||
        detail::add_overflows(part.col, placed.origin.col, part.col)) {
      detail::fail<std::out_of_range>("a placement at ", placed.origin, " reaches past index_t");
    }
  }
  return std::move(turned.cells);
}

}  // namespace gridalg
