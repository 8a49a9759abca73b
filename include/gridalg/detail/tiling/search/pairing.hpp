// A tiling by pieces of two cells is a perfect matching of the free cells. Where those take two
// colours, that settles whether there is one, on a board of any width.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/graph/bipartite_matching.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/search/search_outcome.hpp>
#include <gridalg/detail/tiling/search/tight_supplies.hpp>
#include <gridalg/tiling/placement.hpp>
#include <optional>
#include <span>
#include <utility>

namespace gridalg::detail::tiling::search {

/// False also where another search will tell as soon.
inline bool suits_pairing(const problem& task) {
  constexpr index_t widest_to_search = 12;
  for (const oriented_piece& lying : task.orientations) {
    if (lying.offsets.size() != 2) return false;
  }
  return task.width() > widest_to_search && !task.is_uniform();
}

/// A largest matching of the cells, or none if they need more than two colours.
GRIDALG_SHARED inline std::optional<graph::bipartite_matching> largest_pairing(
    const problem& task) {
  const graph::id cells = graph::to_id(static_cast<std::size_t>(task.positions()));
  metered_vector<graph::edge> pairs(task.work);
  pairs.reserve(static_cast<std::size_t>(task.area()) *
                (std::min)(task.orientations.size(), std::size_t{2}));
  // Flat pieces come first at each cell, so that the matching starts from an even greedy one.
  graph::id position = 0;
  for (index_t row = 0; row < task.rows(); ++row) {
    for (index_t col = 0; col < task.width(); ++col, ++position) {
      task.work.spend(task.orientations.size());
      for (const oriented_piece& lying : task.orientations) {
        if (task.fits(lying, {row, col}))
          pairs.push_back({position, position + static_cast<graph::id>(lying.offsets[1]), 1});
      }
    }
  }
  std::optional<graph::bipartite_matching> largest(std::in_place, cells, std::move(pairs));
  if (largest->colour()) {
    largest->grow(task.area());
  } else {
    largest.reset();
  }
  return largest;
}

/// False also where it cannot tell, or where a search will tell as soon.
GRIDALG_SHARED inline bool pairing_rules_out(const problem& task) {
  if (!suits_pairing(task)) return false;
  const auto largest = largest_pairing(task);
  return largest && 2 * largest->size() < task.area();
}

/// Does all its work at the start. Stays paused if it cannot tell, or its tiling misses the
/// supplies.
template <std::same_as<problem> Problem>  // so that only programs that search compile it
class pairing_search {
 public:
  explicit pairing_search(const Problem& task) : placed_(task.work) {
    const auto largest = largest_pairing(task);
    if (!largest) return;
    if (2 * largest->size() < task.area()) {
      outcome_ = search_outcome::exhausted;
      return;
    }
    placed_.reserve(static_cast<std::size_t>(largest->size()));
    for (index_t position = 0; position < task.positions(); ++position) {
      task.work.pace(task.orientations.size());
      const graph::id mate = largest->mate_of(static_cast<graph::id>(position));
      if (mate == graph::none || static_cast<index_t>(mate) < position) continue;
      const cell first = task.cell_at(position);
      const oriented_piece* lying = task.orientations.begin();
      while (position + lying->offsets[1] != static_cast<index_t>(mate) ||
             !task.fits(*lying, first))
        ++lying;
      placed_.push_back(task.placement_of(*lying, first));
    }
    if (keeps_to_supplies(task, tiling())) outcome_ = search_outcome::found;
  }

  [[nodiscard]] search_outcome resume(std::uint64_t /*pause_at*/) const { return outcome_; }

  [[nodiscard]] std::span<const placement> tiling() const {
    return {placed_.data(), placed_.size()};
  }

 private:
  search_outcome outcome_ = search_outcome::paused;
  metered_vector<placement> placed_;
};

}  // namespace gridalg::detail::tiling::search
