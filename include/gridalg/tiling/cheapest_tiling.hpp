// The tiling of least total value.
#pragma once

#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/tiling/dense/cheapest.hpp>
#include <gridalg/detail/tiling/model/read_board.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/detail/tiling/search/any_tiling.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/board_like.hpp>
#include <gridalg/tiling/piece_list.hpp>
#include <gridalg/tiling/placement.hpp>
#include <optional>
#include <vector>

namespace gridalg {

/// A tiling with the least total value, or none if there is no tiling. Values may be negative, and
/// their total may pass 64 bits.
///
/// Costs one sweep, as count_tilings does.
/// @throws limit_exceeded
template <board_like Board = shape>
[[nodiscard]] auto cheapest_tiling(const Board& board, const piece_list& pieces,
                                   const limits& bounds = {})
    -> std::optional<std::vector<placement>> {
  using namespace detail::tiling;
  detail::budget work(bounds);
  const problem task = tiling_problem(detail::tiling::read_board(board, work), pieces, work);
  return dense::values_follow_areas(pieces) ? search::any_tiling(task)
                                            : dense::cheapest_by_sweep(task);
}

}  // namespace gridalg
