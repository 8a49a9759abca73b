// The order in which the sweep takes a component's cells: a greedy path decomposition.
//
// A cell is open from when a candidate on it is first offered until it is taken, and the sweep's
// states grow exponentially with the open cells. A front moves across the board, but may run ahead
// where that offers few new candidates, and so closes off the thin arms that reductions leave.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/conflict_graph.hpp>
#include <gridalg/detail/packing/instance.hpp>
#include <utility>

namespace gridalg::detail::packing {

struct cell_order {
  metered_vector<id> cells;
  index_t widest = 0;  ///< the most cells that are open at once
  double states = 0;   ///< a rough count over all steps, to compare orders by
};

/// Takes next the open cell with the least depth plus `detour` for each candidate that it would
/// offer. Stops short at `most_states`.
GRIDALG_SHARED inline cell_order advance_front(const conflict_graph& graph,
                                               const metered_vector<id>& depths, id detour,
                                               double most_states, budget& work) {
  enum : char { unseen, is_open, taken };
  cell_order order{metered_vector<id>(work)};
  order.cells.reserve(graph.cells());
  metered_vector<char> phases(graph.cells(), work);
  metered_vector<char> offered(graph.candidates(), work);
  metered_vector<std::uint64_t> keys(graph.cells(), work);  // the priority, then the cell
  metered_vector<std::uint64_t> front(work);                // a heap, with stale keys left in
  for (id cell = 0; cell < graph.cells(); ++cell) {
    work.pace();
    keys[cell] =
        (depths[cell] + std::uint64_t{detour} * graph.candidates_at[cell].size()) << 32 | cell;
  }
  index_t open = 0;
  const auto touch = [&](id cell, std::uint64_t saved) {
    if (phases[cell] == taken || (phases[cell] == is_open && saved == 0)) return;
    open += std::exchange(phases[cell], is_open) == unseen ? 1 : 0;
    front.push_back(keys[cell] -= saved << 32);
    std::push_heap(front.begin(), front.end(), std::greater<>());
  };
  const auto take = [&](id cell) {
    phases[cell] = taken;
    order.cells.push_back(cell);
    for (const id candidate : graph.candidates_at[cell]) {
      if (std::exchange(offered[candidate], char{1}) != 0) continue;
      work.spend(4 * graph.cells_of[candidate].size());
      for (const id covered : graph.cells_of[candidate]) touch(covered, detour);
    }
    order.widest = (std::max)(order.widest, open--);
    order.states += std::ldexp(1.0, static_cast<int>((std::min)(open / 2, index_t{900})));
  };
  touch(static_cast<id>(*std::min_element(keys.begin(), keys.end())), 0);
  for (id next_start = 0; order.cells.size() < graph.cells() && order.states < most_states;) {
    while (front.empty()) touch(next_start++, 0);  // only limited pieces join cells that lie apart
    work.pace(8);
    std::pop_heap(front.begin(), front.end(), std::greater<>());
    const auto cell = static_cast<id>(front.back());
    front.pop_back();
    if (phases[cell] == is_open) take(cell);
  }
  return order;
}

/// The best of up to eight `tries`: with detours or none, along the long side of `box` or the
/// short, forwards or backwards. It has no cells if all have more than `most_states`.
GRIDALG_SHARED inline cell_order choose_order(const instance& task, const conflict_graph& graph,
                                              const rect& box, int tries, bool backwards,
                                              double most_states) {
  constexpr index_t lines_per_candidate = 4;
  cell_order best{metered_vector<id>(task.work), highest<index_t>, most_states};
  metered_vector<id> depths(graph.cells(), task.work);
  for (int attempt = 0; attempt < tries; ++attempt) {
    const bool down = (box.rows >= box.cols) == ((attempt & 2) == 0);
    const index_t line = down ? box.cols : box.rows;
    for (id cell = 0; cell < graph.cells(); ++cell) {
      task.work.pace();
      const auto [row, col] = task.cell_at(graph.positions[cell]);
      const index_t depth =
          down ? (row - box.row) * line + col - box.col : (col - box.col) * line + row - box.row;
      depths[cell] =
          static_cast<id>(backwards == (attempt < 4) ? box.rows * box.cols - depth : depth);
    }
    const auto detour = static_cast<id>(attempt % 2 == 0 ? lines_per_candidate * line : 0);
    cell_order next = advance_front(graph, depths, detour, best.states, task.work);
    if (next.states < best.states) best = std::move(next);
  }
  return best;
}

}  // namespace gridalg::detail::packing
