// Pieces of one or two cells. A candidate of two is then an edge between cells, which gains its
// value less that of the single cells it displaces. Where the cells take two colours, as they do
// for dominoes, the best packing is a bipartite matching of the most gain.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/graph/bipartite_matching.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/component.hpp>
#include <gridalg/detail/packing/incumbent.hpp>
#include <gridalg/detail/packing/instance.hpp>
#include <gridalg/limits.hpp>
#include <utility>

namespace gridalg::detail::packing {

/// A matching can keep to a supply only if all its edges are of one piece and one value.
inline bool is_matching(const instance& task) {
  if (!task.stock.empty() && task.model.has_value_at()) return false;
  for (const oriented_piece& lying : task.orientations) {
    const bool is_edge = task.stock.empty() ? lying.offsets.size() <= 2
                                            : lying.offsets.size() == 2 &&
                                                  lying.piece == task.orientations.front().piece;
    if (!is_edge) return false;
  }
  return true;
}

/// An edge for each candidate. Sets the best candidate of one cell, or none, for each cell.
inline metered_vector<graph::edge> edges_of(instance& task, id_range candidates,
                                            metered_vector<id>& singles) {
  adjacency ends(task.work);
  task.number_cells(candidates, singles, ends);
  singles.assign(singles.size(), none);
  const auto value_of = [&](id index) { return index == none ? 0 : task.value_of(index); };
  for (id i = 0; i < ends.size(); ++i) {
    id& best = singles[ends[i].front()];
    if (ends[i].size() == 1 && value_of(candidates[i]) > value_of(best)) best = candidates[i];
  }
  metered_vector<graph::edge> edges(task.work);
  edges.reserve(ends.size());
  for (id i = 0; i < ends.size(); ++i) {
    task.work.pace();
    std::int64_t gain =
        (std::max)(value_of(candidates[i]), std::int64_t{1});  // a piece worth 0 must still be used
    for (const id cell : ends[i]) gain -= (std::min)(gain, value_of(singles[cell]));
    edges.push_back({ends[i].front(), ends[i].back(), static_cast<std::uint64_t>(gain)});
  }
  return edges;
}

/// Lays a best packing and returns true, if the component is a bipartite matching. At a limit it
/// lays what it has.
GRIDALG_SHARED inline bool solve_by_matching(instance& task, const component& whole,
                                             incumbent& best) {
  if (!is_matching(task)) return false;
  metered_vector<id> singles(task.work);
  metered_vector<graph::edge> edges = edges_of(task, whole.candidates, singles);
  graph::bipartite_matching pairs(static_cast<id>(singles.size()), std::move(edges));
  if (!pairs.colour()) return false;
  const auto lay = [&] {
    for (id cell = 0; cell < singles.size(); ++cell) {
      const id mate = pairs.mate_of(cell);
      if (mate < cell) continue;
      const id index = mate == none ? singles[cell] : whole.candidates[pairs.matched_edge(cell)];
      if (index != none) best.lay({&index, &index + 1});
    }
  };
  try {
    pairs.grow(whole.stock.of(task.orientations.front().piece).most);
  } catch (const limit_exceeded&) {
    lay();
    throw;
  }
  lay();
  if (!best.meets_least_supplies()) fail_by_supplies();
  return true;
}

}  // namespace gridalg::detail::packing
