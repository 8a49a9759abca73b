// The matching of most gain in a bipartite graph.
//
// Each vertex has a dual. The duals of an edge's ends add up to at least its gain, and to just that
// if it is matched, so the matching is the best once every exposed vertex has the dual 0. White
// vertices start at 0, and once matched stay so. An exposed black vertex with a dual takes a white
// one along a tight edge, and evicts its mate, always towards the nearest vacancy (push-relabel).
// When no vacancy is in reach, the duals move until another edge is tight
// (the Hungarian method).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/graph/adjacency.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <utility>

namespace gridalg::detail::graph {

struct edge {
  id first;
  id second;
  std::uint64_t gain;  ///< below 2^63; an edge that gains 0 is left out
};

class bipartite_matching {
 public:
  GRIDALG_SHARED bipartite_matching(id vertices, metered_vector<edge> edges)
      : work_(edges.work()),
        edges_(std::move(edges)),
        edges_at_(work_),
        tight_(work_),
        duals_(vertices, work_),
        nodes_(vertices, work_),
        sides_(vertices, work_),
        seekers_(work_),
        queue_(work_) {
    adjacency& ends = tight_;  // which has no other use yet
    ends.restart(2 * edges_.size(), edges_.size());
    for (const edge& each : edges_) {
      work_.pace();
      if (each.gain > 0) {
        ends.items.push_back(each.first);
        ends.items.push_back(each.second);
      }
      ends.end_list();
    }
    edges_at_.invert(ends, vertices);
  }

  /// Colours the vertices, and returns whether two colours were enough.
  GRIDALG_SHARED bool colour() {
    bool clash = false;
    for (id start = 0; start < vertices() && !clash; ++start) {
      if (sides_[start] != unknown) continue;
      sides_[start] = black;
      for (queue_.push_back(start); !queue_.empty();) {
        const id vertex = queue_.back();
        queue_.pop_back();
        for_each_edge(vertex, [&](const edge& along, id other) {
          clash = clash || sides_[other] == sides_[vertex];
          if (is_black(vertex)) duals_[vertex] = (std::max)(duals_[vertex], along.gain);
          if (sides_[other] != unknown) return;
          sides_[other] = is_black(vertex) ? white : black;
          queue_.push_back(other);
        });
      }
    }
    return !clash;
  }

  /// Grows the matching until it gains the most, or has `most` edges. If it throws, what it has is
  /// still a matching.
  GRIDALG_SHARED void grow(std::ptrdiff_t most) {
    for (id vertex = 0; vertex < vertices(); ++vertex) {
      work_.pace();
      if (duals_[vertex] > 0) seekers_.push_back(vertex);
    }
    while (!seekers_.empty()) {
      list_tight_edges();
      if (size_ == 0) push(most);  // every white vertex is a vacancy
      do {
        if (size_ == most || seekers_.empty()) return;
        measure_distances();
      } while (push(most));
      move_duals();
    }
  }

  [[nodiscard]] std::ptrdiff_t size() const { return size_; }
  /// none for an exposed vertex.
  [[nodiscard]] id mate_of(id vertex) const { return nodes_[vertex].mate; }

  /// The index of the edge to a vertex's mate: of several, the first that gains the most.
  [[nodiscard]] id matched_edge(id vertex) const {
    id best = none;
    for (const id index : edges_at_[vertex]) {
      if (across(edges_[index], vertex) != mate_of(vertex)) continue;
      if (best == none || edges_[index].gain > edges_[best].gain) best = index;
    }
    return best;
  }

 private:
  enum : char { unknown, black, white };

  /// A vacancy is a white vertex that is exposed, or whose mate has the dual 0.
  struct node {
    id mate = none;
    id distance = 0;  ///< of a white vertex: no more than the evictions it takes to reach a vacancy
  };

  [[nodiscard]] id vertices() const { return static_cast<id>(nodes_.size()); }
  [[nodiscard]] bool is_black(id vertex) const { return sides_[vertex] == black; }
  static id across(const edge& along, id vertex) { return along.first ^ along.second ^ vertex; }

  [[nodiscard]] std::uint64_t slack_of(const edge& each) const {
    return duals_[each.first] + duals_[each.second] - each.gain;
  }

  template <class Visit>
  void for_each_edge(id vertex, Visit visit) {
    work_.spend(edges_at_[vertex].size() + 1);
    for (const id index : edges_at_[vertex]) visit(edges_[index], across(edges_[index], vertex));
  }

  void list_tight_edges() {
    tight_.restart(edges_at_.items.size(), vertices());
    for (id vertex = 0; vertex < vertices(); ++vertex) {
      for_each_edge(vertex, [&](const edge& along, id other) {
        if (slack_of(along) == 0) tight_.items.push_back(other);
      });
      tight_.end_list();
    }
  }

  /// Moves the seekers for about as long as it takes to measure. Returns whether any could move.
  GRIDALG_SHARED bool push(std::ptrdiff_t most) {
    queue_.clear();
    queue_.swap(seekers_);
    const std::size_t patience = queue_.size() + vertices() / 8;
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

  bool take_nearest(id vertex) {
    constexpr std::uint64_t steps_per_push = 8;
    work_.spend(steps_per_push);
    id taken = none;
    id nearest = none;
    id second = none;
    for (const id other : tight_[vertex]) {
      const id distance = nodes_[other].distance;
      second = (std::min)(second, (std::max)(distance, nearest));
      taken = distance < nearest ? other : taken;
      nearest = (std::min)(nearest, distance);
    }
    if (taken == none) return false;
    const id evicted = nodes_[taken].mate;
    nodes_[taken] = {vertex, second == none ? none : second + 1};
    nodes_[vertex].mate = taken;
    if (evicted == none) {
      ++size_;
    } else {
      nodes_[evicted].mate = none;
      if (duals_[evicted] > 0) queue_.push_back(evicted);
    }
    return true;
  }

  /// Makes the distances exact, by a search outwards from all vacancies.
  void measure_distances() {
    queue_.clear();
    work_.spend(4 * std::uint64_t{vertices()});
    for (id vertex = 0; vertex < vertices(); ++vertex) {
      if (vertex % block == 0) work_.pace(block);
      const id mate = nodes_[vertex].mate;
      const bool vacant = !is_black(vertex) && (mate == none || duals_[mate] == 0);
      nodes_[vertex].distance = vacant ? 0 : none;
      if (vacant) queue_.push_back(vertex);
    }
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      if (next % block == 0) work_.pace(block);
      const id reached = queue_[next];
      for (const id neighbour : tight_[reached]) {
        const id behind = nodes_[neighbour].mate;
        if (behind == none || nodes_[behind].distance != none) continue;
        nodes_[behind].distance = nodes_[reached].distance + 1;
        queue_.push_back(behind);
      }
    }
  }

  /// The duals of black vertices with no vacancy in reach fall, and those of their mates rise.
  void move_duals() {
    queue_ = seekers_;
    for (id vertex = 0; vertex < vertices(); ++vertex) {
      work_.pace();
      const id mate = nodes_[vertex].mate;
      if (is_black(vertex) && mate != none && nodes_[mate].distance == none)
        queue_.push_back(vertex);
    }
    std::uint64_t step = highest<std::uint64_t>;
    for (const id vertex : queue_) {
      step = (std::min)(step, duals_[vertex]);
      for_each_edge(vertex, [&](const edge& along, id other) {
        if (nodes_[other].distance != none) step = (std::min)(step, slack_of(along));
      });
    }
    for (const id vertex : queue_) {
      duals_[vertex] -= step;
      if (nodes_[vertex].mate != none) duals_[nodes_[vertex].mate] += step;
    }
    seekers_.erase_if([&](id vertex) { return duals_[vertex] == 0; });
  }

  /// The hottest loops look at the clock once for so many vertices.
  static constexpr id block = 1 << 10;

  budget& work_;
  metered_vector<edge> edges_;
  adjacency edges_at_;
  adjacency tight_;  ///< each vertex's neighbours along edges without slack
  metered_vector<std::uint64_t> duals_;
  metered_vector<node> nodes_;
  metered_vector<char> sides_;
  metered_vector<id> seekers_;  ///< the exposed black vertices that have a dual
  metered_vector<id> queue_;
  std::ptrdiff_t size_ = 0;
};

}  // namespace gridalg::detail::graph
