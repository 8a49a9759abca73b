// A largest matching in a bipartite graph, by push-relabel.
//
// A seeker is an exposed black vertex that needs a mate. It takes a white neighbour and evicts its
// mate, always towards the nearest vacancy, so a white vertex that is matched stays so. A vacancy
// is a white vertex that is exposed, or whose mate has no need of it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/graph/adjacency.hpp>
#include <gridalg/detail/metered_vector.hpp>

namespace gridalg::detail::graph {

enum class role : char { unknown, white, needy, content };

class largest_matching {
 public:
  /// The caller fills these before each growth. Edges may come, and any but the matched ones go; a
  /// needy vertex may become content.
  adjacency neighbours;
  metered_vector<role> roles;
  metered_vector<id> seekers;

  GRIDALG_SHARED largest_matching(id vertices, budget& work)
      : neighbours(work),
        roles(vertices, work),
        seekers(work),
        work_(work),
        nodes_(vertices, work),
        queue_(work),
        moving_(work),
        unseen_(work) {}

  /// Grows until it has `most` edges or no seeker is left, and then returns true; or until none has
  /// a vacancy in reach. If it throws, what it has is still a matching.
  GRIDALG_SHARED bool grow(std::ptrdiff_t most) {
    if (size_ == 0) push(most);  // every white vertex is a vacancy
    do {
      if (size_ == most || seekers.empty()) return true;
      measure_distances();
    } while (push(most));
    return false;
  }

  [[nodiscard]] id vertices() const { return static_cast<id>(nodes_.size()); }
  [[nodiscard]] std::ptrdiff_t size() const { return size_; }
  /// none for an exposed vertex.
  [[nodiscard]] id mate_of(id vertex) const { return nodes_[vertex].mate; }
  /// Of a white vertex, if the distances have just been measured or `grow` has returned false.
  [[nodiscard]] bool reaches_vacancy(id vertex) const { return nodes_[vertex].distance != none; }

  /// Makes the distances exact, by a search outwards from all vacancies.
  GRIDALG_SHARED void measure_distances() {
    const id* const starts = neighbours.starts.data();
    const id* const items = neighbours.items.data();
    std::size_t end = queue_vacancies();
    id* const queue = queue_.data();
    std::uint64_t* const unseen = unseen_.data();
    node* const nodes = nodes_.data();
    for (id next = 0, distance = 0; next < end; ++distance) {
      const std::size_t level_end = end;
      for (; next < level_end; ++next) {
        if (next % block == 0) work_.pace(block);
        if (next + 2 * lead < level_end) {
          prefetch(nodes + queue[next + 2 * lead]);
          prefetch(starts + queue[next + 2 * lead]);
          prefetch(items + starts[queue[next + lead]]);
        }
        const id white = queue[next];
        nodes[white].distance = distance;
        for (const id black : id_range{items + starts[white], items + starts[white + 1]}) {
          const std::uint64_t bits = unseen[black / 64];
          queue[end] = black;
          end += static_cast<std::size_t>(bits >> black % 64 & 1);
          unseen[black / 64] = bits & ~(std::uint64_t{1} << black % 64);
        }
      }
      for (std::size_t i = level_end; i < end; ++i) queue[i] = nodes[queue[i]].mate;
    }
  }

 private:
  struct node {
    id mate = none;
    id distance = 0;  ///< of a white vertex: no more than the evictions it takes to reach a vacancy
  };

  /// Starts a search, and returns how many there are.
  std::size_t queue_vacancies() {
    work_.spend(4 * std::uint64_t{vertices()});
    unseen_.assign(vertices() / 64 + 1, 0);
    queue_.resize(std::size_t{vertices()} + 1);
    const role* const of = roles.data();
    id* const queue = queue_.data();
    std::size_t count = 0;
    id vertex = 0;
    for (node& each : nodes_) {
      if (vertex % block == 0) work_.pace(block);
      each.distance = none;
      if (of[vertex] != role::white) {
        if (each.mate != none && of[vertex] == role::needy)
          unseen_.data()[vertex / 64] |= std::uint64_t{1} << vertex % 64;
      } else if (each.mate == none || of[each.mate] == role::content) {
        queue[count++] = vertex;
      }
      ++vertex;
    }
    return count;
  }

  /// Moves the seekers for about as long as it takes to measure. Returns whether any could move.
  GRIDALG_SHARED bool push(std::ptrdiff_t most) {
    moving_.clear();
    moving_.swap(seekers);
    const std::size_t patience = moving_.size() + vertices() / 8;
    bool moved = false;
    for (std::size_t next = 0; next < moving_.size(); ++next) {
      if (next + 3 * lead < moving_.size()) {
        prefetch(neighbours.starts.data() + moving_[next + 3 * lead]);
        prefetch(neighbours[moving_[next + 2 * lead]].first);
        for (const id other : neighbours[moving_[next + lead]]) prefetch(nodes_.data() + other);
      }
      if (next < patience && size_ < most && take_nearest(moving_[next])) {
        moved = true;
      } else {
        seekers.push_back(moving_[next]);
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
    for (const id other : neighbours[vertex]) {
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
      if (roles[evicted] == role::needy) moving_.push_back(evicted);
    }
    return true;
  }

  /// The hottest loops look at the clock once for so many vertices.
  static constexpr id block = 1 << 10;
  /// A large graph is far from the cache, so each load that leads to another is asked for so many
  /// vertices earlier.
  static constexpr std::size_t lead = 6;

  budget& work_;
  metered_vector<node> nodes_;
  metered_vector<id> queue_;
  metered_vector<id> moving_;
  /// A bit for each matched, needy vertex that the search has still to meet.
  metered_vector<std::uint64_t> unseen_;
  std::ptrdiff_t size_ = 0;
};

}  // namespace gridalg::detail::graph
