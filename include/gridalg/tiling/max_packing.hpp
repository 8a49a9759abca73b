// The most value that pieces can have on a board, with a proof.
#pragma once

#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/packing/solve.hpp>
#include <gridalg/detail/tiling/model/read_board.hpp>
#include <gridalg/errors.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/board_like.hpp>
#include <gridalg/tiling/packing.hpp>
#include <gridalg/tiling/piece_list.hpp>

namespace gridalg {

/// The packing with the most total value: pieces lie on free cells, do not overlap and keep to
/// their supplies, and cells may stay bare.
///
/// Takes time linear in the board's area, times a factor that is exponential in the width of what
/// the reductions leave. If `bounds` sets .time, .steps or .on_progress, then at any limit the
/// result is the best packing found, with a true upper_bound.
/// @throws unproven_packing if there is a packing but no proof, and none of those three is set.
/// @throws limit_exceeded if a limit is met before there is a packing.
/// @throws no_solution if no packing has the least supplies.
/// @throws std::overflow_error if the value does not fit.
template <board_like Board = shape>
[[nodiscard]] packing max_packing(const Board& board, const piece_list& pieces,
                                  const limits& bounds = {}) {
  detail::budget work(bounds);
  const shape size = detail::tiling::shape_of_board(board);
  try {
    detail::graph::to_id(static_cast<std::uint64_t>(size.rows * size.cols));
    return detail::packing::solve(detail::tiling::read_board(board, work), pieces, bounds, work);
  } catch (const limit_exceeded&) {
    if (!work.accepts_best_so_far() || detail::packing::has_least_supplies(pieces)) throw;
    return detail::packing::empty_packing(size, pieces);
  }
}

}  // namespace gridalg
