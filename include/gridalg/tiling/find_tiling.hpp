// One tiling, the cheapest, or each in turn.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/tiling/model/puzzle.hpp>
#include <gridalg/detail/tiling/search/bands.hpp>
#include <gridalg/detail/tiling/search/depth_first.hpp>
#include <gridalg/detail/tiling/search/pairing.hpp>
#include <gridalg/detail/tiling/search/repair.hpp>
#include <gridalg/detail/tiling/sweep/least_cost.hpp>
#include <gridalg/detail/tiling/sweep/tiling_sweep.hpp>
#include <gridalg/detail/visit.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/board.hpp>
#include <gridalg/tiling/piece.hpp>
#include <gridalg/tiling/placement.hpp>
#include <optional>
#include <span>
#include <vector>

namespace gridalg {
namespace detail {

using maybe_tiling = std::optional<std::vector<placement>>;

/// Repair is quick where tilings abound, bands where a large rectangle's are rigid, and the
/// depth-first search where they are rare or absent. None can tell beforehand, so they take turns
/// of equal and growing length.
template <class Puzzle, class Mask>
maybe_tiling search_by_turns(const Puzzle& task, const Mask& zero) {
  constexpr index_t widest_without_bands = 12;
  const layout& board = task.board;
  depth_first whole(task, zero);
  std::optional<repair_search> repair;
  std::optional<band_search<Puzzle>> down;
  std::optional<band_search<Puzzle>> across;
  if (task.stock.unlimited()) {
    repair.emplace(task);
    if (board.is_rectangle() && board.width() > widest_without_bands) {
      down.emplace(task, heading::down);
      across.emplace(task, heading::across);
    }
  }
  for (std::uint64_t turn = 1 << 8;; turn += turn / 2) {
    search_outcome outcome = search_outcome::paused;
    const auto succeeds = [&](auto& search) {
      if (outcome == search_outcome::paused) outcome = search.resume(task.work.spent() + turn);
      return outcome == search_outcome::found;
    };
    if (repair && succeeds(*repair)) return repair->tiling();
    if (down && succeeds(*down)) return down->tiling();
    if (across && succeeds(*across)) return across->tiling();
    if (succeeds(whole)) {
      std::vector<placement> placed = room_for_tiling(whole.tiling().size(), task.work);
      placed.assign(whole.tiling().begin(), whole.tiling().end());
      return placed;
    }
    if (outcome == search_outcome::exhausted) return std::nullopt;
  }
}

// Functions of a puzzle are templates so that only programs that call them compile them.
maybe_tiling any_tiling(const std::same_as<puzzle> auto& task) {
  if (task.plainly_impossible() || pairing_rules_out(task)) return std::nullopt;
  return detail::with_mask(task.stock.bits(),
                           [&](const auto& zero) { return detail::search_by_turns(task, zero); });
}

/// Then all tilings cost the same.
inline bool values_follow_areas(piece_list pieces) {
  return std::all_of(pieces.begin(), pieces.end(), [&](const piece& kind) {
    return int128(kind.value()) * pieces[0].area() == int128(pieces[0].value()) * kind.area();
  });
}

maybe_tiling least_tiling(const std::same_as<puzzle> auto& task) {
  if (values_follow_areas(task.pieces)) return detail::any_tiling(task);
  least_cost<int128> costs(task.work);
  const auto best = detail::sum_over_tilings(task, costs);
  if (!best) return std::nullopt;
  std::size_t count = 0;
  costs.trace(*best, [&](index_t /*tag*/) { ++count; });
  std::vector<placement> placed = room_for_tiling(count, task.work);
  costs.trace(*best, [&](index_t tag) { placed.push_back(task.board.placement_of(tag)); });
  std::reverse(placed.begin(), placed.end());
  return placed;
}

}  // namespace detail

/// A tiling, or none if there is none. The same input gives the same tiling.
///
/// Builds no table first, and so is prompt on wide boards where tilings abound. To prove that there
/// is none can cost as much as count_tilings.
/// @throws limit_exceeded
template <board_like Board = shape>
[[nodiscard]] auto find_tiling(const Board& board, piece_list pieces, const limits& bounds = {})
    -> std::optional<std::vector<placement>> {
  detail::budget work(bounds);
  return detail::any_tiling(detail::puzzle(detail::read_board(board, work), pieces, work));
}

/// A tiling with the least total value, or none if there is no tiling. Values may be negative, and
/// their total may pass 64 bits.
///
/// Costs one sweep, as count_tilings does.
/// @throws limit_exceeded
template <board_like Board = shape>
[[nodiscard]] auto cheapest_tiling(const Board& board, piece_list pieces, const limits& bounds = {})
    -> std::optional<std::vector<placement>> {
  detail::budget work(bounds);
  return detail::least_tiling(detail::puzzle(detail::read_board(board, work), pieces, work));
}

/// Calls `visit` once for each tiling, with a span that lasts for that call. The visitor may return
/// false to stop; the function returns whether it finished.
///
/// Takes at most O(cells) time a tiling, and besides about that of count_tilings in all.
/// @throws limit_exceeded
template <board_like Board = shape, std::invocable<std::span<const placement>> Visitor>
bool for_each_tiling(const Board& board, piece_list pieces, Visitor&& visit,
                     const limits& bounds = {}) {
  constexpr std::uint64_t steps_per_visit = 64;  // so that a slow visitor does not outrun .time
  detail::budget work(bounds);
  const detail::puzzle task(detail::read_board(board, work), pieces, work);
  if (task.plainly_impossible() || detail::pairing_rules_out(task)) return true;
  return detail::with_mask(task.stock.bits(), [&](const auto& zero) {
    detail::depth_first search(task, zero);
    while (search.resume() == detail::search_outcome::found) {
      if (!detail::visit_and_continue(visit, search.tiling())) return false;
      work.spend(steps_per_visit);
    }
    return true;
  });
}

}  // namespace gridalg
