// How many tilings there are.
#pragma once

#include <concepts>
#include <cstdint>
#include <gridalg/count_like.hpp>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/numeric/count.hpp>
#include <gridalg/detail/tiling/model/read_board.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/detail/tiling/strip/long_strip.hpp>
#include <gridalg/detail/tiling/sweep/counting.hpp>
#include <gridalg/detail/tiling/sweep/tiling_sweep.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/board_like.hpp>
#include <gridalg/tiling/modular.hpp>
#include <gridalg/tiling/piece_list.hpp>

namespace gridalg {

/// The number of ways to cover every free cell once. Turns of a piece that coincide count as one,
/// copies of a piece are interchangeable, and symmetric tilings count separately.
///
/// Takes time in proportion to cells * states, and memory to states: at most 2^W for pieces two
/// rows tall on a board whose narrow side is W. A long shape takes O(log length) steps, unless
/// supplies are limited.
/// @throws std::overflow_error if Count is a bounded integer and the result does not fit.
/// @throws limit_exceeded
template <count_like Count = std::uint64_t, board_like Board = shape>
[[nodiscard]] Count count_tilings(const Board& board, const piece_list& pieces,
                                  const limits& bounds = {}) {
  using namespace detail::tiling;
  detail::budget work(bounds);
  if constexpr (std::same_as<Board, shape>) {
    if (area_rules_out(detail::checked_area(board, "board"), pieces)) return Count(0);
    if (const auto count = strip::count_long_strip<Count>(board, pieces, work)) {
      return detail::finish_count<Count>(*count, "tilings");
    }
  }
  sweep::counting<Count> counts(work);
  const auto total = sweep::sum_over_tilings(
      tiling_problem(detail::tiling::read_board(board, work), pieces, work), counts);
  if (!total) return Count(0);
  return detail::finish_count<Count>(counts.template number<detail::working_count<Count>>(*total),
                                     "tilings");
}

}  // namespace gridalg
