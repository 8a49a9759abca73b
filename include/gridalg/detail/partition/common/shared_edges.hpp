// Finds the edges that parts share: on each axis, a merge of the parts' trailing edges with their
// leading ones, both in order along each line.
#pragma once

#include <algorithm>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/partition/common/axis.hpp>
#include <span>
#include <vector>

namespace gridalg::detail::partition {

/// Neighbour is gridalg::neighbour.
template <class Neighbour>
std::vector<std::vector<Neighbour>> neighbour_lists(std::span<const rect> parts) {
  // One side of a part: it lies on a line, from `first` up to `end`.
  struct edge {
    index_t line;
    index_t first;
    index_t end;
    std::size_t part;
  };
  const auto ends_before = [](const edge& a, const edge& b) {
    return a.line != b.line ? a.line < b.line : a.end < b.end;
  };
  const auto sorted_edges = [&](axis along, bool trailing) {
    std::vector<edge> edges;
    edges.reserve(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const rect& part = parts[i];
      if (part.rows == 0 || part.cols == 0) continue;
      const index_t first = start(part, other(along));
      edges.push_back({start(part, along) + (trailing ? extent(part, along) : 0), first,
                       first + extent(part, other(along)), i});
    }
    std::sort(edges.begin(), edges.end(), ends_before);
    return edges;
  };

  for (const rect& part : parts) require_inside({highest<index_t>, highest<index_t>}, part);
  std::vector<std::vector<Neighbour>> lists(parts.size());
  for (const axis along : {axis::rows, axis::cols}) {
    const std::vector<edge> trailing = sorted_edges(along, true);
    const std::vector<edge> leading = sorted_edges(along, false);
    for (auto a = trailing.begin(), b = leading.begin();
         a != trailing.end() && b != leading.end();) {
      const index_t shared = (std::min)(a->end, b->end) - (std::max)(a->first, b->first);
      if (a->line == b->line && shared > 0) {
        lists[a->part].push_back({static_cast<index_t>(b->part), shared});
        lists[b->part].push_back({static_cast<index_t>(a->part), shared});
      }
      ++(ends_before(*a, *b) ? a : b);
    }
  }
  for (std::vector<Neighbour>& list : lists) {
    std::sort(list.begin(), list.end(),
              [](const Neighbour& a, const Neighbour& b) { return a.part < b.part; });
  }
  return lists;
}

}  // namespace gridalg::detail::partition
