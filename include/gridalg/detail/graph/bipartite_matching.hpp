// The matching of most gain in a bipartite graph.
//
// Each vertex has a dual. The duals of an edge's ends add up to at least its gain, and to just that
// if it is matched, so the matching is the best once every exposed vertex has the dual 0. White
// vertices start at 0. A largest matching grows along the tight edges, for the black vertices that
// have a dual. When it can grow no more, the duals move until another edge is tight (the Hungarian
// method).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/graph/adjacency.hpp>
#include <gridalg/detail/graph/largest_matching.hpp>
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
        duals_(vertices, work_),
        tight_(vertices, work_),
        queue_(work_) {
    adjacency& ends = tight_.neighbours;  // which has no other use yet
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
    role* const roles = tight_.roles.data();
    bool clash = false;
    for (id start = 0; start < vertices() && !clash; ++start) {
      if (roles[start] != role::unknown) continue;
      roles[start] = role::needy;
      for (queue_.push_back(start); !queue_.empty();) {
        const id vertex = queue_.back();
        queue_.pop_back();
        for_each_edge(vertex, [&](const edge& along, id other) {
          clash = clash || roles[other] == roles[vertex];
          if (is_black(vertex)) duals_[vertex] = (std::max)(duals_[vertex], along.gain);
          if (roles[other] != role::unknown) return;
          roles[other] = is_black(vertex) ? role::white : role::needy;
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
      if (duals_[vertex] > 0) tight_.seekers.push_back(vertex);
    }
    while (!tight_.seekers.empty()) {
      list_tight_edges();
      if (tight_.grow(most)) return;
      move_duals();
    }
  }

  [[nodiscard]] std::ptrdiff_t size() const { return tight_.size(); }
  /// none for an exposed vertex.
  [[nodiscard]] id mate_of(id vertex) const { return tight_.mate_of(vertex); }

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
  [[nodiscard]] id vertices() const { return tight_.vertices(); }
  [[nodiscard]] bool is_black(id vertex) const { return tight_.roles[vertex] != role::white; }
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
    adjacency& lists = tight_.neighbours;
    lists.restart(edges_at_.items.size(), vertices());
    for (id vertex = 0; vertex < vertices(); ++vertex) {
      for_each_edge(vertex, [&](const edge& along, id other) {
        if (slack_of(along) == 0) lists.items.push_back(other);
      });
      lists.end_list();
    }
  }

  /// The duals of black vertices with no vacancy in reach fall, and those of their mates rise.
  void move_duals() {
    queue_ = tight_.seekers;
    for (id vertex = 0; vertex < vertices(); ++vertex) {
      work_.pace();
      const id mate = mate_of(vertex);
      if (is_black(vertex) && mate != none && !tight_.reaches_vacancy(mate))
        queue_.push_back(vertex);
    }
    std::uint64_t step = highest<std::uint64_t>;
    for (const id vertex : queue_) {
      step = (std::min)(step, duals_[vertex]);
      for_each_edge(vertex, [&](const edge& along, id other) {
        if (tight_.reaches_vacancy(other)) step = (std::min)(step, slack_of(along));
      });
    }
    for (const id vertex : queue_) {
      duals_[vertex] -= step;
      if (duals_[vertex] == 0) tight_.roles[vertex] = role::content;
      if (mate_of(vertex) != none) duals_[mate_of(vertex)] += step;
    }
    tight_.seekers.erase_if([&](id vertex) { return duals_[vertex] == 0; });
  }

  budget& work_;
  metered_vector<edge> edges_;
  adjacency edges_at_;
  metered_vector<std::uint64_t> duals_;
  largest_matching tight_;  ///< along the edges without slack
  metered_vector<id> queue_;
};

}  // namespace gridalg::detail::graph
