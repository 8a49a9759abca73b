// Which candidates of a component share which cells: each cell is a clique of the conflict graph.
// Both are numbered from 0 within the component.
#pragma once

#include <algorithm>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/instance.hpp>
#include <utility>

namespace gridalg::detail::packing {

struct conflict_graph {
  metered_vector<id> positions;  ///< of each cell
  adjacency cells_of;
  adjacency candidates_at;

  GRIDALG_SHARED conflict_graph(instance& task, id_range some)
      : positions(task.work), cells_of(task.work), candidates_at(task.work) {
    task.number_cells(some, positions, cells_of);
    candidates_at.invert(cells_of, cells());
  }

  [[nodiscard]] id candidates() const { return cells_of.size(); }
  [[nodiscard]] id cells() const { return static_cast<id>(positions.size()); }

  /// Keeps just these cells, and numbers them in this order.
  GRIDALG_SHARED void renumber(metered_vector<id>& order) {
    const id count = candidates();
    adjacency& kept = cells_of;  // which is rebuilt below
    kept.restart(candidates_at.items.size(), order.size());
    for (id& cell : order) {
      order.work().pace(candidates_at[cell].size());
      for (const id candidate : candidates_at[cell]) kept.items.push_back(candidate);
      kept.end_list();
      cell = positions[cell];
    }
    kept.items.swap(candidates_at.items);
    kept.starts.swap(candidates_at.starts);
    cells_of.invert(candidates_at, count);
    positions.swap(order);
  }

  /// Drops each cell whose candidates all share another cell too, which already keeps them apart.
  GRIDALG_SHARED void drop_implied_cells() {
    metered_vector<id> kept(positions.work());
    kept.reserve(cells());
    for (id cell = 0; cell < cells(); ++cell) {
      if (!is_implied(cell)) kept.push_back(cell);
    }
    renumber(kept);
  }

 private:
  [[nodiscard]] bool is_implied(id cell) const {
    const auto ours = candidates_at[cell];
    for (const id other : cells_of[ours.front()]) {
      const auto theirs = candidates_at[other];
      positions.work().spend();
      if (theirs.size() < ours.size() || (theirs.size() == ours.size() && other >= cell)) continue;
      positions.work().pace(theirs.size());
      if (std::includes(theirs.begin(), theirs.end(), ours.begin(), ours.end())) return true;
    }
    return false;
  }
};

}  // namespace gridalg::detail::packing
