// A mask as the fewest rectangles.
#pragma once

#include <concepts>
#include <gridalg/detail/partition/fewest/rectangles.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/limits.hpp>
#include <vector>

namespace gridalg {

/// Rectangles that do not overlap and hold just the true cells, in row order of their corners. No
/// fewer can, whatever holes and islands the mask has.
///
/// Takes about O(rows * cols) time, and up to 20 bytes a cell.
/// @throws limit_exceeded at a limit.
template <grid_argument Mask>
[[nodiscard]] std::vector<rect> fewest_rectangles(const Mask& mask, const limits& given = {}) {
  static_assert(
      std::same_as<cell_t<Mask>, bool>,
      "gridalg: fewest_rectangles needs cells of bool. Say which are true with transformed");
  return detail::partition::fewest::fewest_in(detail::row_source<bool>(mask), given);
}

}  // namespace gridalg
