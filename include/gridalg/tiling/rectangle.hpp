// A piece from its size.
#pragma once

#include <gridalg/detail/error.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/grid.hpp>
#include <gridalg/tiling/piece.hpp>
#include <stdexcept>

namespace gridalg {

/// The piece of so many rows and columns. Takes time and memory in proportion to its area.
///
/// @throws std::invalid_argument if a side is below 1, or unless 0 <= at_least <= at_most.
[[nodiscard]] inline piece rectangle(shape size, turning turns, const piece_options& options = {}) {
  if (size.rows < 1 || size.cols < 1)
    detail::fail<std::invalid_argument>("the ", size, " piece has a side below 1");
  detail::checked_area(size, "piece");
  return {grid<bool>(size, true), turns, options};
}

}  // namespace gridalg
