// Pieces of one or two cells. A spot of two is then an edge between cells, which gains its value
// less that of the single cells it displaces. Where the cells take two colours, as they do for
// dominoes, the best packing is a bipartite matching of the most gain.
//
// Cells have prices, which cover the gain of each edge and equal that of each matched edge, so the
// matching is the best once all bare cells cost nothing. White cells start at no price, and once
// matched stay so. A bare black cell with a price takes a white one along a tight edge, and evicts
// its partner, always towards the nearest vacancy (push-relabel). When no vacancy is in reach,
// prices move until another edge is tight (the Hungarian method).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/packing/overlaps.hpp>
#include <gridalg/detail/packing/puzzle.hpp>
#include <span>
#include <utility>

namespace gridalg::detail::pack {

class matching {
 public:
  /// No spot may have more than two cells.
  matching(puzzle& task, std::span<const id> spots)
      : work_(task.work),
        graph_(task, spots),
        singles_(graph_.cells(), none, work_),
        gains_(work_),
        prices_(graph_.cells(), work_),
        tight_(work_),
        cells_(graph_.cells(), work_),
        sides_(graph_.cells(), work_),
        seekers_(work_),
        queue_(work_) {
    const auto value_of = [&](id spot) {
      return spot == none ? 0 : task.form_of(spots[spot]).value;
    };
    for (id spot = 0; spot < graph_.spots(); ++spot) {
      const auto ends = graph_.cells_of[spot];
      id& best = singles_[ends.front()];
      if (ends.size() == 1 && value_of(spot) > value_of(best)) best = spot;
    }
    gains_.reserve(graph_.spots());
    for (id spot = 0; spot < graph_.spots(); ++spot) {
      worth gain = (std::max)(value_of(spot), worth{1});  // a piece worth 0 must still be used
      for (const id cell : graph_.cells_of[spot])
        gain -= (std::min)(gain, value_of(singles_[cell]));
      gains_.push_back(static_cast<std::uint64_t>(gain));
    }
  }

  /// Colours the cells, and returns whether two colours were enough.
  bool colour() {
    bool clash = false;
    for (id start = 0; start < graph_.cells() && !clash; ++start) {
      if (sides_[start] != side::unknown) continue;
      sides_[start] = side::black;
      for (queue_.assign(1, start); !queue_.empty();) {
        const id cell = queue_.back();
        queue_.pop_back();
        for_each_edge(cell, [&](id spot, id other) {
          clash = clash || sides_[other] == sides_[cell];
          if (is_black(cell)) prices_[cell] = (std::max)(prices_[cell], gains_[spot]);
          if (sides_[other] != side::unknown) return;
          sides_[other] = is_black(cell) ? side::white : side::black;
          queue_.push_back(other);
        });
      }
    }
    return !clash;
  }

  /// Grows the matching until it gains the most, or has `most` edges.
  void grow(index_t most) {
    for (id cell = 0; cell < graph_.cells(); ++cell) {
      if (prices_[cell] > 0) seekers_.push_back(cell);
    }
    while (!seekers_.empty()) {
      list_tight_edges();
      if (size_ == 0) push(most);  // every white cell is a vacancy
      do {
        if (size_ == most || seekers_.empty()) return;
        measure_distances();
      } while (push(most));
      move_prices();
    }
  }

  /// Calls `visit` with the index of each spot to lay. They are a packing even if grow threw.
  template <class Visit>
  void for_each_spot(Visit visit) const {
    for (id cell = 0; cell < graph_.cells(); ++cell) {
      const id mate = cells_[cell].mate;
      if (mate == none && singles_[cell] != none) visit(singles_[cell]);
      if (mate == none || mate < cell) continue;
      const auto spots = graph_.spots_at[cell];
      visit(*std::find_if(spots.begin(), spots.end(), [&](id spot) {
        return across(spot, cell) == mate && overprice(spot, cell, mate) == 0;
      }));
    }
  }

 private:
  enum class side : char { unknown, black, white };

  /// A vacancy is a white cell that is bare, or whose mate costs nothing.
  struct node {
    id mate = none;
    id distance = 0;  ///< of a white cell: no more than the evictions it takes to reach a vacancy
  };

  [[nodiscard]] bool is_black(id cell) const { return sides_[cell] == side::black; }

  [[nodiscard]] id across(id spot, id cell) const {
    return graph_.cells_of[spot].front() ^ graph_.cells_of[spot].back() ^ cell;
  }

  [[nodiscard]] std::uint64_t overprice(id spot, id cell, id other) const {
    return prices_[cell] + prices_[other] - gains_[spot];
  }

  template <class Visit>
  void for_each_edge(id cell, Visit visit) {
    work_.spend(graph_.spots_at[cell].size());
    for (const id spot : graph_.spots_at[cell]) {
      if (gains_[spot] > 0) visit(spot, across(spot, cell));
    }
  }

  void list_tight_edges() {
    tight_.items.clear();
    tight_.items.reserve(graph_.spots_at.items.size());
    tight_.starts.resize(graph_.spots_at.starts.size());
    for (id cell = 0; cell < graph_.cells(); ++cell) {
      for_each_edge(cell, [&](id spot, id other) {
        if (overprice(spot, cell, other) == 0) tight_.items.push_back(other);
      });
      tight_.starts[cell + 1] = static_cast<id>(tight_.items.size());
    }
  }

  /// Moves the seekers for about as long as it takes to measure. Returns whether any could move.
  bool push(index_t most) {
    queue_.clear();
    std::swap(queue_, seekers_);
    const std::size_t patience = queue_.size() + graph_.cells() / 8;
    bool moved = false;
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      if (next < patience && size_ < most && take_nearest(queue_[next])) {
        moved = true;
      } else {
        seekers_.push_back(queue_[next]);
      }
    }
    return moved;
  }

  bool take_nearest(id cell) {
    work_.spend(8);
    id white = none;
    id nearest = none;
    id second = none;
    for (const id other : tight_[cell]) {
      const id distance = cells_[other].distance;
      second = (std::min)(second, (std::max)(distance, nearest));
      white = distance < nearest ? other : white;
      nearest = (std::min)(nearest, distance);
    }
    if (white == none) return false;
    const id evicted = cells_[white].mate;
    cells_[white] = {cell, second == none ? none : second + 1};
    cells_[cell].mate = white;
    if (evicted == none) {
      ++size_;
    } else {
      cells_[evicted].mate = none;
      if (prices_[evicted] > 0) queue_.push_back(evicted);
    }
    return true;
  }

  /// Makes the distances exact, by a search outwards from all vacancies.
  void measure_distances() {
    queue_.clear();
    work_.spend(4 * std::size_t{graph_.cells()});
    for (id cell = 0; cell < graph_.cells(); ++cell) {
      const id mate = cells_[cell].mate;
      const bool vacant = !is_black(cell) && (mate == none || prices_[mate] == 0);
      cells_[cell].distance = vacant ? 0 : none;
      if (vacant) queue_.push_back(cell);
    }
    for (std::size_t next = 0; next < queue_.size(); ++next) {  // NOLINT(modernize-loop-convert)
      const id white = queue_[next];
      for (const id black : tight_[white]) {
        const id behind = cells_[black].mate;
        if (behind == none || cells_[behind].distance != none) continue;
        cells_[behind].distance = cells_[white].distance + 1;
        queue_.push_back(behind);
      }
    }
  }

  /// Black cells with no vacancy in reach grow cheaper, and their mates dearer.
  void move_prices() {
    queue_ = seekers_;
    for (id cell = 0; cell < graph_.cells(); ++cell) {
      const id mate = cells_[cell].mate;
      if (is_black(cell) && mate != none && cells_[mate].distance == none) queue_.push_back(cell);
    }
    std::uint64_t step = highest<std::uint64_t>;
    for (const id cell : queue_) {
      step = (std::min)(step, prices_[cell]);
      for_each_edge(cell, [&](id spot, id other) {
        if (cells_[other].distance != none) step = (std::min)(step, overprice(spot, cell, other));
      });
    }
    for (const id cell : queue_) {
      prices_[cell] -= step;
      if (cells_[cell].mate != none) prices_[cells_[cell].mate] += step;
    }
    seekers_.erase_if([&](id cell) { return prices_[cell] == 0; });
  }

  budget& work_;
  overlaps graph_;
  list<id> singles_;           ///< the best spot of one cell, for each cell
  list<std::uint64_t> gains_;  ///< 0 for a spot that is of no use as an edge
  list<std::uint64_t> prices_;
  lists tight_;  ///< each cell's neighbours along tight edges
  list<node> cells_;
  list<side> sides_;
  list<id> seekers_;  ///< the bare black cells that have a price
  list<id> queue_;
  index_t size_ = 0;
};

}  // namespace gridalg::detail::pack
