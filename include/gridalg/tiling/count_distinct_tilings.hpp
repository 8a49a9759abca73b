// How many tilings there are, up to symmetry.
#pragma once

#include <cstdint>
#include <gridalg/count_like.hpp>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/tiling/count/distinct.hpp>
#include <gridalg/detail/tiling/model/read_board.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/board_like.hpp>
#include <gridalg/tiling/modular.hpp>
#include <gridalg/tiling/piece_list.hpp>

namespace gridalg {

/// The number of tilings, where those count as one that a turn or a flip takes to each other. Only
/// turns and flips that keep both the free cells and the set of pieces are used.
///
/// Takes what count_tilings does, and a sweep of half the board or less for each symmetry.
/// @throws std::overflow_error if Count is a bounded integer and the result does not fit.
/// @throws limit_exceeded
template <count_like Count = std::uint64_t, board_like Board = shape>
[[nodiscard]] Count count_distinct_tilings(const Board& board, const piece_list& pieces,
                                           const limits& bounds = {}) {
  using namespace detail::tiling;
  detail::budget work(bounds);
  const problem task = tiling_problem(detail::tiling::read_board(board, work), pieces, work);
  return detail::finish_count<Count>(count::count_distinct<Count>(task), "distinct tilings");
}

}  // namespace gridalg
