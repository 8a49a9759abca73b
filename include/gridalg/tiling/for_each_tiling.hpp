// Each tiling in turn.
#pragma once

#include <concepts>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/tiling/model/read_board.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/detail/tiling/search/listing.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/board_like.hpp>
#include <gridalg/tiling/piece_list.hpp>
#include <gridalg/tiling/placement.hpp>
#include <span>

namespace gridalg {

/// Calls `visit` once for each tiling, with a span that lasts for that call. The visitor may return
/// false to stop; the function returns whether it finished.
///
/// Takes at most O(cells) time a tiling, and besides about that of count_tilings in all.
/// @throws limit_exceeded
template <board_like Board = shape, std::invocable<std::span<const placement>> Visitor>
bool for_each_tiling(const Board& board, const piece_list& pieces, Visitor&& visit,
                     const limits& bounds = {}) {
  using namespace detail::tiling;
  detail::budget work(bounds);
  const problem task = tiling_problem(detail::tiling::read_board(board, work), pieces, work);
  return search::list_tilings(task, visit);
}

}  // namespace gridalg
