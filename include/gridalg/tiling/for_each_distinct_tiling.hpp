// Each tiling in turn, up to symmetry.
#pragma once

#include <concepts>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/tiling/model/read_board.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/detail/tiling/search/listing.hpp>
#include <gridalg/detail/tiling/symmetry/representatives.hpp>
#include <gridalg/detail/visit.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/board_like.hpp>
#include <gridalg/tiling/piece_list.hpp>
#include <gridalg/tiling/placement.hpp>
#include <span>

namespace gridalg {

/// As for_each_tiling, but visits just one of each set of tilings that count_distinct_tilings
/// counts as one.
///
/// Takes the time of for_each_tiling, and O(cells) for each tiling that it leaves out.
/// @throws limit_exceeded
template <board_like Board = shape, std::invocable<std::span<const placement>> Visitor>
bool for_each_distinct_tiling(const Board& board, const piece_list& pieces, Visitor&& visit,
                              const limits& bounds = {}) {
  using namespace detail::tiling;
  detail::budget work(bounds);
  const problem task = tiling_problem(detail::tiling::read_board(board, work), pieces, work);
  symmetry::representatives distinct(task);
  return search::list_tilings(task, [&](std::span<const placement> tiling) {
    return !distinct.includes(tiling) || detail::visit_and_continue(visit, tiling);
  });
}

}  // namespace gridalg
