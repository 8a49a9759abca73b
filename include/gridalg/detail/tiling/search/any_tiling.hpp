// One tiling, by whichever search suits the board.
//
// Repair is quick where tilings abound, bands where a large rectangle's are rigid, and the
// depth-first search where they are rare or absent. None can tell beforehand, so they take turns of
// equal and growing length.
#pragma once

#include <concepts>
#include <cstdint>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/detail/tiling/search/bands.hpp>
#include <gridalg/detail/tiling/search/depth_first.hpp>
#include <gridalg/detail/tiling/search/pairing.hpp>
#include <gridalg/detail/tiling/search/repair.hpp>
#include <gridalg/tiling/placement.hpp>
#include <optional>
#include <vector>

namespace gridalg::detail::tiling::search {

// A template, so that only programs that call it compile it.
template <std::same_as<problem> Problem>
std::optional<std::vector<placement>> any_tiling(const Problem& task) {
  constexpr index_t widest_without_bands = 12;
  constexpr std::uint64_t first_turn = 1 << 8;
  if (plainly_has_no_tiling(task) || pairing_rules_out(task)) return std::nullopt;
  depth_first whole(task);
  std::optional<repair_search<Problem>> repair;
  std::optional<band_search<Problem>> down;
  std::optional<band_search<Problem>> across;
  if (task.stock.empty()) {
    repair.emplace(task);
    if (task.is_rectangle() && !task.has_allowed() && task.width() > widest_without_bands) {
      down.emplace(task, heading::down);
      across.emplace(task, heading::across);
    }
  }
  for (std::uint64_t turn = first_turn;; turn += turn / 2) {
    search_outcome outcome = search_outcome::paused;
    const auto succeeds = [&](auto& search) {
      if (outcome == search_outcome::paused) outcome = search.resume(task.work.spent() + turn);
      return outcome == search_outcome::found;
    };
    if (repair && succeeds(*repair)) return repair->tiling();
    if (down && succeeds(*down)) return down->tiling();
    if (across && succeeds(*across)) return across->tiling();
    if (succeeds(whole)) {
      std::vector<placement> placed = task.room_for_placements(whole.tiling().size());
      placed.assign(whole.tiling().begin(), whole.tiling().end());
      return placed;
    }
    if (outcome == search_outcome::exhausted) return std::nullopt;
  }
}

}  // namespace gridalg::detail::tiling::search
