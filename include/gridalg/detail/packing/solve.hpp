// max_packing and find_packing, from their boards to their results.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/packing/call_limits.hpp>
#include <gridalg/detail/packing/common_factor.hpp>
#include <gridalg/detail/packing/packer.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/packing.hpp>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>

namespace gridalg::detail::packing {

inline std::int64_t as_upper_bound(const int128& bound) {
  return bound.fits<std::int64_t>() ? static_cast<std::int64_t>(bound) : highest<std::int64_t>;
}

/// For a limit that leaves no room for any other.
GRIDALG_COLD inline gridalg::packing empty_packing(index_t cells, std::span<const piece> pieces,
                                                   const call_limits& bounds,
                                                   const limit_exceeded& stop) {
  if (!bounds.accepts_best_so_far()) bounds.fail_after(stop);
  int128 bound = 0;
  for (const piece& kind : pieces) {
    if (kind.at_least() > 0) bounds.fail_after(stop);
    const std::int64_t value = kind.options().value_at ? highest<std::int64_t> : kind.value();
    if (value > 0) bound = (std::max)(bound, at_rate_of({value, value, kind.area()}, cells));
  }
  return {.upper_bound = as_upper_bound(bound), .optimal = bound == 0};
}

[[noreturn]] GRIDALG_COLD inline void fail_unproven(gridalg::packing found, limit cause) {
  const char* advice = cause == limit::memory
                           ? "the proof needs more memory; raise .memory, or set .time"
                           : "no proof is in reach; set .time";
  const std::string message = concat("gridalg: the best packing found is worth ", found.value,
                                     " and none is worth more than ", found.upper_bound, ", but ",
                                     advice, " to get the best packing found");
  throw unproven_packing(cause, message, std::move(found));
}

/// Whether a search that is not settled has an answer. A value below the type's range is none,
/// while the best may still lie within it.
inline bool has_answer(const packer& search) {
  constexpr std::int64_t least = lowest<std::int64_t>;
  return search.has_packing() && (search.value() >= least || search.bound() < least);
}

/// For the least supplies the result is `optimal` if it has them, and else there is none.
GRIDALG_SHARED inline gridalg::packing solve(tiling::bit_grid board, std::span<const piece> pieces,
                                             aim wanted, call_limits& bounds) {
  constexpr index_t too_few_to_shrink = 256;
  common_factor factor(pieces, bounds.work);
  if (board.positions() > too_few_to_shrink) factor.shrink(board);
  const problem model(std::move(board), factor.pieces(), bounds.work, tiling::goal::pack,
                      tiling::heading::down);
  packer search(model, wanted);
  limit cause = limit::time;
  try {
    search.lay_out();
    if (!search.is_settled()) {
      bounds.enforce();
      search.resume(highest<std::uint64_t>, bounds.patience(), bounds.reports_progress());
    }
    if (!search.is_settled()) throw limit_exceeded(limit::time, {});
  } catch (const limit_exceeded& stop) {
    search.wind_up();
    if (!search.is_settled() && (wanted != aim::most_value || !has_answer(search)))
      bounds.fail_after(stop);
    cause = bounds.cause_of(stop);
  }
  if (wanted != aim::most_value && !search.meets_aim()) return {};
  if (!search.value().fits<std::int64_t>())
    fail<std::overflow_error>("the value of the packing does not fit std::int64_t");
  gridalg::packing found{search.placements(), static_cast<std::int64_t>(search.value()),
                         as_upper_bound(search.bound()), search.is_settled()};
  factor.enlarge(found.placements);
  if (!found.optimal && !bounds.accepts_best_so_far()) fail_unproven(std::move(found), cause);
  return found;
}

}  // namespace gridalg::detail::packing
