// Which parts share an edge, and how much of it.
#pragma once

#include <gridalg/detail/partition/common/shared_edges.hpp>
#include <gridalg/grid/geometry.hpp>
#include <span>
#include <vector>

namespace gridalg {

struct neighbour {
  index_t part = 0;         ///< an index into the parts
  index_t shared_edge = 0;  ///< its length in cells
  friend constexpr bool operator==(const neighbour&, const neighbour&) = default;
};

/// For each part, the others that share an edge with it, by index. Parts that meet only at a corner
/// are not neighbours. The parts may come in any order and leave gaps, but must not overlap.
///
/// Takes O(k log k) time for k parts, whatever the size of the grid.
/// @throws std::invalid_argument or std::out_of_range for a part that no grid holds.
template <class = void>  // so that only a program that calls it compiles its vectors and sorts
[[nodiscard]] std::vector<std::vector<neighbour>> neighbours(std::span<const rect> parts) {
  return detail::partition::neighbour_lists<neighbour>(parts);
}

}  // namespace gridalg
