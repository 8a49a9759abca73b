// Pieces of two cells and one value. A spot is then an edge between cells, and where the cells take
// two colours, as they do for dominoes, the best packing is a largest bipartite matching.
//
// Each phase grows a tree of alternating paths from every bare cell of one colour at once, and
// flips the first path in each tree that reaches a bare cell. A phase that flips none is a proof.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/tiling/packing/overlaps.hpp>
#include <gridalg/tiling/packing/puzzle.hpp>
#include <span>
#include <utility>

namespace gridalg::detail::pack {

class matching {
 public:
  /// Every spot must have two cells.
  matching(puzzle& task, std::span<const id> spots)
      : work_(task.work),
        graph_(task, spots),
        cells_(graph_.cells(), work_),
        roots_(work_),
        queue_(work_) {}

  /// Colours the cells, and returns whether two colours were enough.
  bool colour() {
    list<signed char> sides(graph_.cells(), work_);
    for (id start = 0; start < graph_.cells(); ++start) {
      if (sides[start] != 0) continue;
      sides[start] = 1;
      for (queue_.assign(1, start); !queue_.empty();) {
        const id cell = queue_.back();
        queue_.pop_back();
        work_.spend(graph_.spots_at[cell].size());
        for (const id spot : graph_.spots_at[cell]) {
          const id other = across(spot, cell);
          if (sides[other] == sides[cell]) return false;
          if (sides[other] == 0) queue_.push_back(other);
          sides[other] = sides[cell] > 0 ? -1 : 1;
        }
      }
    }
    for (id cell = 0; cell < graph_.cells(); ++cell) {
      if (sides[cell] > 0) roots_.push_back(cell);
    }
    return true;
  }

  /// Grows the matching until it is the largest, or has `most` spots.
  void grow(index_t most) {
    for (id phase = 1; size_ < most; ++phase) {
      const index_t before = size_;
      queue_ = roots_;
      for (const id root : roots_) cells_[root].root = root;
      for (std::size_t next = 0; next < queue_.size() && size_ < most; ++next) {
        extend(queue_[next], phase);
      }
      if (size_ == before) return;
      std::erase_if(roots_, [&](id root) { return cells_[root].spot != none; });
    }
  }

  /// Calls `visit` with the index of each matched spot. The matching is valid even if grow threw.
  template <class Visit>
  void for_each_spot(Visit visit) const {
    for (id cell = 0; cell < graph_.cells(); ++cell) {
      const id spot = cells_[cell].spot;
      if (spot != none && graph_.cells_of[spot].front() == cell) visit(spot);
    }
  }

 private:
  struct node {
    id spot = none;  ///< that covers the cell
    id root = none;  ///< of the tree that holds a cell of the roots' colour
    id from = none;  ///< the spot by which a tree reached a cell of the other colour,
    id phase = 0;    ///< and when
  };

  [[nodiscard]] id across(id spot, id cell) const {
    return graph_.cells_of.items[2 * spot] ^ graph_.cells_of.items[2 * spot + 1] ^ cell;
  }

  void extend(id cell, id phase) {
    const id root = cells_[cell].root;
    if (cells_[root].spot != none) return;
    work_.spend(2 * graph_.spots_at[cell].size());
    for (const id spot : graph_.spots_at[cell]) {
      const id other = across(spot, cell);
      node& reached = cells_[other];
      if (std::exchange(reached.phase, phase) == phase) continue;
      reached.from = spot;
      if (reached.spot == none) return flip_path(other);
      const id partner = across(reached.spot, other);
      cells_[partner].root = root;
      queue_.push_back(partner);
    }
  }

  void flip_path(id end) {
    while (end != none) {
      const id spot = cells_[end].spot = cells_[end].from;
      const id cell = across(spot, end);
      const id lifted = std::exchange(cells_[cell].spot, spot);
      end = lifted == none ? none : across(lifted, cell);
    }
    ++size_;
  }

  budget& work_;
  overlaps graph_;
  list<node> cells_;
  list<id> roots_;  ///< the bare cells of one colour
  list<id> queue_;
  index_t size_ = 0;
};

}  // namespace gridalg::detail::pack
