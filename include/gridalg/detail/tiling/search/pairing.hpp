// A tiling by pieces of two cells is a perfect matching of the free cells. Where those take two
// colours, that settles whether there is one, on a board of any width.
#pragma once

#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/graph/bipartite_matching.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <utility>

namespace gridalg::detail::tiling::search {

/// False also where it cannot tell, or where a search will tell as soon.
GRIDALG_SHARED inline bool pairing_rules_out(const problem& task) {
  constexpr index_t widest_to_search = 12;
  if (task.width() <= widest_to_search || (task.is_rectangle() && !task.has_allowed()))
    return false;
  for (const oriented_piece& lying : task.orientations) {
    if (lying.offsets.size() != 2) return false;
  }
  const graph::id cells = graph::to_id(static_cast<std::size_t>(task.positions()));
  metered_vector<graph::edge> pairs(task.work);
  for (graph::id position = 0; position < cells; ++position) {
    task.work.spend(task.orientations.size());
    const cell first = task.cell_at(static_cast<index_t>(position));
    for (const oriented_piece& lying : task.orientations) {
      if (task.fits(lying, first))
        pairs.push_back({position, position + static_cast<graph::id>(lying.offsets[1]), 1});
    }
  }
  graph::bipartite_matching largest(cells, std::move(pairs));
  if (!largest.colour()) return false;
  largest.grow(task.area());
  return 2 * largest.size() < task.area();
}

}  // namespace gridalg::detail::tiling::search
