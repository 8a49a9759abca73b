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
#include <gridalg/tiling/packing/overlaps.hpp>
#include <gridalg/tiling/packing/puzzle.hpp>
#include <utility>

namespace gridalg::detail::pack {

struct cell_order {
  list<id> cells;
  index_t widest = 0;  ///< the most cells that are open at once
  double states = 0;   ///< a rough count over all steps, to compare orders by
};

/// Takes next the open cell with the least depth plus `detour` for each spot that it would offer.
inline cell_order advance_front(const overlaps& graph, const list<id>& depths, id detour,
                                budget& work) {
  enum class phase : char { unseen, open, taken };
  cell_order order{list<id>(work)};
  order.cells.reserve(graph.cells());
  list<phase> phases(graph.cells(), work);
  list<char> offered(graph.spots(), work);
  list<std::uint64_t> keys(graph.cells(), work);  // the priority, then the cell
  list<std::uint64_t> front(work);                // a heap, with stale keys left in
  for (id cell = 0; cell < graph.cells(); ++cell) {
    keys[cell] = (depths[cell] + detour * graph.spots_at[cell].size()) << 32 | cell;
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
  for (id unseen = 0; order.cells.size() < graph.cells();) {
    while (front.empty()) touch(unseen++, 0);  // only limited pieces join cells that lie apart
    std::pop_heap(front.begin(), front.end(), std::greater<>());
    const auto cell = static_cast<id>(front.back());
    front.pop_back();
    if (phases[cell] == phase::open) take(cell);
  }
  return order;
}

/// The best of `tries` orders. The first runs along the long side of `box`, which holds the cells.
inline cell_order choose_order(const puzzle& task, const overlaps& graph, const rect& box,
                               int tries, bool backwards) {
  cell_order best{list<id>(task.work)};
  list<id> depths(graph.cells(), task.work);
  for (int attempt = 0; attempt < tries; ++attempt) {
    const bool down = (box.rows >= box.cols) == (attempt / 2 % 2 == 0);
    for (id cell = 0; cell < graph.cells(); ++cell) {
      const auto [row, col] = task.cell_at(graph.positions[cell]);
      index_t along = down ? row - box.row : col - box.col;
      if (backwards != (attempt / 4 % 2 == 1)) along = (down ? box.rows : box.cols) - 1 - along;
      depths[cell] = static_cast<id>(down ? along * box.cols + col - box.col
                                          : along * box.rows + row - box.row);
    }
    const auto detour = static_cast<id>(attempt % 2 * 4 * (down ? box.cols : box.rows));
    cell_order next = advance_front(graph, depths, detour, task.work);
    if (attempt == 0 || next.states < best.states) best = std::move(next);
  }
  return best;
}

}  // namespace gridalg::detail::pack
