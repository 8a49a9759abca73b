// One tiling.
#pragma once

#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/tiling/find/every_search.hpp>
#include <gridalg/detail/tiling/model/read_board.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/board_like.hpp>
#include <gridalg/tiling/piece_list.hpp>
#include <gridalg/tiling/placement.hpp>
#include <optional>
#include <vector>

namespace gridalg {

/// A tiling, or none if there is none. The same input gives the same tiling.
///
/// Builds no table first, and so is prompt on wide boards where tilings abound. It says at once
/// that there is none where a room's area, a periodic colouring or the linear relaxation shows it;
/// any other proof can cost as much as count_tilings.
/// @throws limit_exceeded
template <board_like Board = shape>
[[nodiscard]] auto find_tiling(const Board& board, const piece_list& pieces,
                               const limits& bounds = {}) -> std::optional<std::vector<placement>> {
  using namespace detail::tiling;
  detail::budget work(bounds);
  const problem task = tiling_problem(detail::tiling::read_board(board, work), pieces, work);
  return find::every_search(task, find::extent::whole_board).answer();
}

}  // namespace gridalg
