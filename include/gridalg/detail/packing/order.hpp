// The order in which the sweep takes a part's cells.
//
// A cell is open from when a spot on it is first offered until it is taken, and the sweep's states
// grow exponentially with the open cells. A front moves across the board, but may run ahead where
// that offers few new spots, and so closes off the thin arms that reductions leave.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <gridalg/detail/packing/overlaps.hpp>
#include <gridalg/detail/packing/puzzle.hpp>
#include <utility>

namespace gridalg::detail::pack {

struct cell_order {
  list<id> cells;
  index_t widest = 0;  ///< the most cells that are open at once
  double states = 0;   ///< a rough count over all steps, to compare orders by
};

/// Takes next the open cell with the least depth plus `detour` for each spot that it would offer.
/// Stops short at `most_states`.
inline cell_order advance_front(const overlaps& graph, const list<id>& depths, id detour,
                                double most_states, budget& work) {
  enum class phase : char { unseen, open, taken };
  cell_order order{list<id>(work)};
  order.cells.reserve(graph.cells());
  list<phase> phases(graph.cells(), work);
  list<char> offered(graph.spots(), work);
  list<std::uint64_t> keys(graph.cells(), work);  // the priority, then the cell
  list<std::uint64_t> front(work);                // a heap, with stale keys left in
  for (id cell = 0; cell < graph.cells(); ++cell) {
    keys[cell] = (depths[cell] + std::uint64_t{detour} * graph.spots_at[cell].size()) << 32 | cell;
  }
  index_t open = 0;
  const auto touch = [&](id cell, std::uint64_t saved) {
    if (phases[cell] == phase::taken || (phases[cell] == phase::open && saved == 0)) return;
    open += std::exchange(phases[cell], phase::open) == phase::unseen ? 1 : 0;
    front.push_back(keys[cell] -= saved << 32);
    std::push_heap(front.begin(), front.end(), std::greater<>());
  };
  const auto take = [&](id cell) {
    phases[cell] = phase::taken;
    order.cells.push_back(cell);
    for (const id spot : graph.spots_at[cell]) {
      if (std::exchange(offered[spot], true)) continue;
      work.spend(4 * graph.cells_of[spot].size());
      for (const id covered : graph.cells_of[spot]) touch(covered, detour);
    }
    order.widest = (std::max)(order.widest, open--);
    order.states += std::ldexp(1.0, static_cast<int>((std::min)(open / 2, index_t{900})));
  };
  touch(static_cast<id>(*std::min_element(keys.begin(), keys.end())), 0);
  for (id unseen = 0; order.cells.size() < graph.cells() && order.states < most_states;) {
    while (front.empty()) touch(unseen++, 0);  // only limited pieces join cells that lie apart
    std::pop_heap(front.begin(), front.end(), std::greater<>());
    const auto cell = static_cast<id>(front.back());
    front.pop_back();
    if (phases[cell] == phase::open) take(cell);
  }
  return order;
}

/// The best of up to eight `tries`: with detours or none, along the long side of `box` or the
/// short, forwards or backwards. It has no cells if all have more than `most_states`.
inline cell_order choose_order(const puzzle& task, const overlaps& graph, const rect& box,
                               int tries, bool backwards, double most_states) {
  constexpr index_t lines_per_spot = 4;
  cell_order best{list<id>(task.work), highest<index_t>, most_states};
  list<id> depths(graph.cells(), task.work);
  for (int attempt = 0; attempt < tries; ++attempt) {
    const bool down = (box.rows >= box.cols) == ((attempt & 2) == 0);
    const index_t line = down ? box.cols : box.rows;
    for (id cell = 0; cell < graph.cells(); ++cell) {
      const auto [row, col] = task.cell_at(graph.positions[cell]);
      const index_t depth =
          down ? (row - box.row) * line + col - box.col : (col - box.col) * line + row - box.row;
      depths[cell] =
          static_cast<id>(backwards == (attempt < 4) ? box.rows * box.cols - depth : depth);
    }
    const auto detour = static_cast<id>(attempt % 2 == 0 ? lines_per_spot * line : 0);
    cell_order next = advance_front(graph, depths, detour, best.states, task.work);
    if (next.states < best.states) best = std::move(next);
  }
  return best;
}

}  // namespace gridalg::detail::pack
