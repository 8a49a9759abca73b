// Whether given pieces all fit on a board, and how.
#pragma once

#include <gridalg/detail/packing/solve.hpp>
#include <gridalg/detail/tiling/model/read_board.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/board_like.hpp>
#include <gridalg/tiling/packing.hpp>
#include <gridalg/tiling/piece_list.hpp>
#include <gridalg/tiling/placement.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridalg {

/// A packing that has each piece just .at_least times, or none if there is none. Cells may stay
/// bare, and values play no part. The same input gives the same packing, unless .time is set.
///
/// Is prompt where the pieces fit with some room to spare, or where their area or the relaxation
/// rules them out. In between it costs as much as max_packing.
/// @throws limit_exceeded at a limit, or after a few seconds if neither .time nor .steps is set.
template <board_like Board = shape>
[[nodiscard]] auto find_packing(const Board& board, const piece_list& pieces,
                                const limits& bounds = {})
    -> std::optional<std::vector<placement>> {
  using namespace detail::packing;
  call_limits allowed(bounds, detail::tiling::shape_of_board(board));
  gridalg::packing found;
  try {
    found = solve(detail::tiling::read_board(board, allowed.work), pieces, aim::least_supplies,
                  allowed);
  } catch (const limit_exceeded& stop) {
    allowed.fail_after(stop);
  }
  if (!found.optimal) return std::nullopt;
  return std::move(found.placements);
}

}  // namespace gridalg
