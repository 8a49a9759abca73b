// The largest rectangle in a mask.
#pragma once

#include <concepts>
#include <cstdint>
#include <gridalg/detail/sums/rectangles/largest_rect.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/grid/grid_like.hpp>

namespace gridalg {

/// The rectangle of the most area whose cells are all true; empty if no cell is. Of equal ones it
/// is the first in row order, and then the widest.
///
/// Takes O(rows * cols) time and O(cols) memory.
template <grid_argument Mask>
[[nodiscard]] rect largest_rect(const Mask& mask) {
  static_assert(std::same_as<cell_t<Mask>, bool>,
                "gridalg: largest_rect needs cells of bool. Say which are true with transformed");
  const detail::row_source<bool> cells(mask);
  if (detail::is_empty(cells.size())) return {};
  return cells.size().rows < detail::highest<std::int32_t>
             ? detail::rectangles::largest_true_rect<std::int32_t>(cells)
             : detail::rectangles::largest_true_rect<index_t>(cells);
}

}  // namespace gridalg
