// The most value that pieces can have on a board, with a proof.
//
// Spots that a best packing can do without are dropped (packing/bit_planes.hpp, reduce.hpp), and
// the rest fall apart into parts. Each part is swept (beam.hpp) under a bound from cell prices
// (prices.hpp), with more and more room and cuts (cuts.hpp), until the best packing meets the
// bound (search.hpp).
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <gridalg/detail/packing/bit_planes.hpp>
#include <gridalg/detail/packing/search.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/board.hpp>
#include <gridalg/tiling/piece.hpp>
#include <gridalg/tiling/placement.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridalg {

struct packing {
  std::vector<placement> placements{};
  std::int64_t value = 0;        ///< of the placements together
  std::int64_t upper_bound = 0;  ///< no packing is worth more
  bool optimal = false;          ///< whether the value is proven to be the most
};

namespace detail::pack {

/// The true value of a packing that the search puts at `units`, if it fits. The sum may pass 64
/// bits on the way, so it is taken modulo 2^64, and a rough sum tells whether that lost anything.
inline std::optional<worth> true_value(const puzzle& task, worth units) {
  const auto times = [](worth a, worth b) {
    return static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b);
  };
  std::uint64_t sum = times(units, task.unit);
  for (const piece& each : task.pieces)
    sum += times((std::min)(each.value(), worth{0}), each.at_least());
  const auto value = static_cast<worth>(sum);
  const double lost =
      task.rough_true_value(static_cast<double>(units)) - static_cast<double>(value);
  return std::abs(lost) < 0x1p63 ? std::optional(value) : std::nullopt;
}

inline packing read_off(const puzzle& task, const layout& board, worth gap) {
  packing result;
  task.work.reserve(board.count(), sizeof(placement));
  result.placements.reserve(board.count());
  for (id spot = 0; spot < task.spots.size(); ++spot) {
    if (!board.holds(spot)) continue;
    const form& lying = task.form_of(spot);
    result.placements.push_back({lying.piece, task.cell_at(task.spots[spot].origin),
                                 lying.turn->quarter_turns, lying.turn->flipped});
    result.value = add(result.value, lying.value);
  }
  const worth bound = add_bounds(result.value, gap);
  const std::optional<worth> value = true_value(task, result.value);
  if (!value) fail_by_overflow();
  result.value = *value;
  const bool is_bounded = gap == 0 || bound != unbounded;
  result.upper_bound = is_bounded ? true_value(task, bound).value_or(unbounded) : unbounded;
  result.optimal = gap == 0;
  return result;
}

/// Lists the puzzle's spots. Those that are sure go to `taken`, and the others are returned.
inline part find_spots(const grid<bool>& free, index_t cells, puzzle& task, list<id>& taken) {
  part rest{list<id>(task.work), task.stock};
  if (task.forms.empty()) return rest;
  bit_planes(free, task).list_spots([&](id spot, bool alone) {
    const form& lying = task.form_of(spot);
    const bool sure = alone && !task.stock.of(lying.piece).limited();
    (sure ? taken : rest.spots).push_back(spot);
    if (sure) cells -= std::ssize(lying.offsets);
  });
  rest.bound = bound_by_area(task.pieces, cells, task.unit);
  return rest;
}

inline packing solve(const grid<bool>& free, piece_list pieces, const limits& allowed,
                     budget& work) {
  const index_t cells = std::count(free.begin(), free.end(), true);
  index_t room = cells;
  for (const piece& each : pieces) {
    if (each.at_least() > room / each.area()) fail_by_supplies();
    room -= each.at_least() * each.area();
  }
  puzzle task(shape_of(free), pieces, work);
  list<id> taken(work);
  part rest = find_spots(free, cells, task, taken);
  layout board(task);
  board.lay(taken);
  if (rest.spots.empty() && !board.meets_least_supplies()) fail_by_supplies();
  const worth gap = rest.spots.empty() ? 0 : search(task, board, allowed).run(std::move(rest));
  return read_off(task, board, gap);
}

}  // namespace detail::pack

/// The packing with the most total value: pieces lie on free cells, do not overlap and keep to
/// their supplies, and cells may stay bare.
///
/// Takes time linear in the board's area, times a factor that is exponential in the width of what
/// the reductions leave. If `allowed` sets .time, .steps or .on_progress, then at any limit the
/// result is the best packing found, with a true upper_bound.
/// @throws limit_exceeded if no proof is in reach and none of those three is set, or if a limit is
/// met before any packing has the least supplies.
/// @throws std::invalid_argument if no packing has the least supplies.
/// @throws std::overflow_error if the value does not fit.
template <board_like Board = shape>
[[nodiscard]] packing max_packing(const Board& board, piece_list pieces,
                                  const limits& allowed = {}) {
  detail::budget work(allowed);
  try {
    return detail::pack::solve(detail::read_board(board, work), pieces, allowed, work);
  } catch (const limit_exceeded&) {
    // The search had not begun, or its result did not fit: the empty packing is the best at hand.
    const auto required = [](const piece& each) { return each.at_least() > 0; };
    if (!work.accepts_best_so_far() || std::any_of(pieces.begin(), pieces.end(), required)) throw;
    shape size;
    if constexpr (std::same_as<Board, shape>) {
      size = board;
    } else {
      size = gridalg::shape_of(board);
    }
    const std::int64_t bound = detail::pack::bound_by_area(pieces, detail::checked_area(size), 1);
    return {.upper_bound = bound, .optimal = bound == 0};
  }
}

}  // namespace gridalg
