// max_packing from its board to its result.
//
// Candidates that a best packing can do without are dropped (dominance.hpp, reduction.hpp), and the
// rest fall apart into components. Each is swept (beam.hpp) under a bound from the duals of its
// relaxation (duals.hpp), with more and more room and cuts (zero_half_cuts.hpp), until the best
// packing meets the bound (search.hpp).
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/packing/dominance.hpp>
#include <gridalg/detail/packing/incumbent.hpp>
#include <gridalg/detail/packing/search.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/packing.hpp>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>

namespace gridalg::detail::packing {

inline bool has_least_supplies(std::span<const piece> pieces) {
  return std::any_of(pieces.begin(), pieces.end(),
                     [](const piece& kind) { return kind.at_least() > 0; });
}

inline std::int64_t as_upper_bound(const int128& bound) {
  return bound.fits<std::int64_t>() ? static_cast<std::int64_t>(bound) : highest<std::int64_t>;
}

/// For a limit that is met before the search begins.
inline gridalg::packing empty_packing(shape size, std::span<const piece> pieces) {
  const std::int64_t bound = as_upper_bound(bound_by_area(pieces, size.rows * size.cols, 1));
  return {.upper_bound = bound, .optimal = bound == 0};
}

/// Lists the instance's candidates. Those that are sure go to `taken`, and the others are returned.
GRIDALG_SHARED inline component find_candidates(instance& task, metered_vector<id>& taken) {
  component rest{task.work, task.stock};
  if (task.orientations.empty()) return rest;
  index_t cells = task.area();
  candidate_planes(task).list_candidates([&](id index, bool alone) {
    const oriented_piece& lying = task.orientation_of(index);
    const bool sure = alone && !task.stock.of(lying.piece).limited();
    (sure ? taken : rest.candidates).push_back(index);
    if (sure) cells -= std::ssize(lying.offsets);
  });
  rest.bound = task.bound_for(cells);
  return rest;
}

/// The incumbent, which may be short of the best by `gap`. Throws if the best cannot fit.
GRIDALG_SHARED inline gridalg::packing read_off(const instance& task, const incumbent& best,
                                                const int128& gap) {
  const int128 value = task.true_value(best.value());
  if (!value.fits<std::int64_t>())
    fail<std::overflow_error>("the value of the packing does not fit std::int64_t");
  return {best.placements(), static_cast<std::int64_t>(value),
          as_upper_bound(task.true_value(best.value() + gap)), gap == 0};
}

/// The result of a search that ended without a proof, for this cause.
GRIDALG_COLD inline gridalg::packing settle_for_less(const instance& task, incumbent& best,
                                                     std::span<component> open,
                                                     const limit_exceeded& cause) {
  task.work.stop();
  int128 gap = 0;
  for (component& each : open) {
    if (!each.value) best.fill(each);
    gap += each.bound - each.value.value_or(0);
  }
  // A value below the type's range is no answer, while the best may still lie within it.
  constexpr std::int64_t least = lowest<std::int64_t>;
  const bool is_too_low =
      task.true_value(best.value()) < least && task.true_value(best.value() + gap) >= least;
  if (!best.meets_least_supplies() || is_too_low) throw limit_exceeded(cause);

  gridalg::packing found = read_off(task, best, gap);
  if (found.optimal || task.work.accepts_best_so_far()) return found;
  const char* advice = cause.which() == limit::memory
                           ? "the proof needs more memory; raise .memory, or set .time"
                           : "no proof is in reach; set .time";
  const std::string message = concat("gridalg: the best packing found is worth ", found.value,
                                     " and none is worth more than ", found.upper_bound, ", but ",
                                     advice, " to get the best packing found");
  throw unproven_packing(cause.which(), message, std::move(found));
}

GRIDALG_SHARED inline gridalg::packing solve(tiling::bit_grid board, std::span<const piece> pieces,
                                             const limits& bounds, budget& work) {
  if (tiling::area_beyond_least_supplies(board.free_cells(), pieces) < 0) fail_by_supplies();
  instance task(std::move(board), pieces, work);
  metered_vector<id> taken(work);
  component rest = find_candidates(task, taken);
  incumbent best(task);
  best.lay(taken);
  if (rest.candidates.empty()) {
    if (!best.meets_least_supplies()) fail_by_supplies();
    return read_off(task, best, 0);
  }

  metered_vector<component> open(work);
  open.push_back(std::move(rest));
  try {
    if (!search(task, best, open, bounds).run()) {
      throw limit_exceeded(limit::time,
                           "gridalg: the search gave up before it had a packing with the least "
                           "supplies; set .time to search for that long");
    }
  } catch (const limit_exceeded& cause) {
    return settle_for_less(task, best, open, cause);
  }
  return read_off(task, best, 0);
}

}  // namespace gridalg::detail::packing
