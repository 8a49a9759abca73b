// Which parts share an edge, and how much of it: what a halo exchange needs.
#pragma once

#include <algorithm>
#include <gridalg/detail/partition/common/rules.hpp>
#include <span>
#include <stdexcept>
#include <tuple>
#include <vector>

namespace gridalg {

struct neighbour {
  index_t part = 0;         ///< an index into the parts
  index_t shared_edge = 0;  ///< its length in cells
  friend constexpr bool operator==(const neighbour&, const neighbour&) = default;
};

namespace detail::cutting {

/// One side of a part: it lies on a line, from `first` up to `end`.
struct part_edge {
  index_t line;
  index_t first;
  index_t end;
  std::size_t part;
};

/// The parts' leading or trailing edges on an axis, in order along each line.
inline std::vector<part_edge> sorted_edges(std::span<const rect> parts, axis along, bool trailing) {
  std::vector<part_edge> edges;
  edges.reserve(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const rect& part = parts[i];
    if (part.rows == 0 || part.cols == 0) continue;
    const index_t first = start(part, other(along));
    edges.push_back({start(part, along) + (trailing ? extent(part, along) : 0), first,
                     first + extent(part, other(along)), i});
  }
  std::sort(edges.begin(), edges.end(), [](const part_edge& a, const part_edge& b) {
    return std::tie(a.line, a.first) < std::tie(b.line, b.first);
  });
  return edges;
}

}  // namespace detail::cutting

/// For each part, the others that share an edge with it, by index. Parts that meet only at a corner
/// are not neighbours. The parts may come in any order and leave gaps, but must not overlap.
///
/// Takes O(k log k) time for k parts, whatever the size of the grid.
/// @throws std::invalid_argument or std::out_of_range for a part that no grid holds.
[[nodiscard]] inline std::vector<std::vector<neighbour>> neighbours(std::span<const rect> parts) {
  for (const rect& part : parts)
    detail::require_inside({detail::highest<index_t>, detail::highest<index_t>}, part);
  std::vector<std::vector<neighbour>> lists(parts.size());
  for (const auto along : {detail::cutting::axis::rows, detail::cutting::axis::cols}) {
    const auto ends = detail::cutting::sorted_edges(parts, along, true);
    const auto starts = detail::cutting::sorted_edges(parts, along, false);
    for (auto a = ends.begin(), b = starts.begin(); a != ends.end() && b != starts.end();) {
      const index_t shared = (std::min)(a->end, b->end) - (std::max)(a->first, b->first);
      if (a->line == b->line && shared > 0) {
        lists[a->part].push_back({static_cast<index_t>(b->part), shared});
        lists[b->part].push_back({static_cast<index_t>(a->part), shared});
      }
      ++(std::tie(a->line, a->end) < std::tie(b->line, b->end) ? a : b);
    }
  }
  for (auto& list : lists) {
    std::sort(list.begin(), list.end(),
              [](const neighbour& a, const neighbour& b) { return a.part < b.part; });
  }
  return lists;
}

}  // namespace gridalg
