// The most value that pieces can have on a board, with a proof.
#pragma once

#include <cstdint>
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
/// result is the best packing found, no worse than shifted rows, with a true upper_bound.
/// @throws unproven_packing within a few seconds if there is a packing but no proof, and none of
/// those three is set.
/// @throws limit_exceeded if a limit is met before there is a packing.
/// @throws no_solution if no packing has the least supplies.
/// @throws std::overflow_error if the value does not fit.
template <board_like Board = shape>
[[nodiscard]] packing max_packing(const Board& board, const piece_list& pieces,
                                  const limits& bounds = {}) {
  using namespace detail::packing;
  const shape size = detail::tiling::shape_of_board(board);
  call_limits allowed(bounds, size);
  try {
    detail::graph::to_id(static_cast<std::uint64_t>(size.rows * size.cols));
    return solve(detail::tiling::read_board(board, allowed.work), pieces, aim::most_value, allowed);
  } catch (const unproven_packing&) {
    throw;
  } catch (const limit_exceeded& stop) {
    return empty_packing(size.rows * size.cols, pieces, allowed, stop);
  }
}

}  // namespace gridalg
