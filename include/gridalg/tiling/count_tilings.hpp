// How many tilings there are.
#pragma once

#include <cstdint>
#include <gridalg/count_like.hpp>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/numeric/count.hpp>
#include <gridalg/detail/tiling/count/all_tilings.hpp>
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
/// supplies are limited. Dominoes take O(cells * W + holes * W^2) time for each 30 bits of the
/// count.
/// @throws std::overflow_error if Count is a bounded integer and the result does not fit.
/// @throws limit_exceeded
template <count_like Count = std::uint64_t, board_like Board = shape>
[[nodiscard]] Count count_tilings(const Board& board, const piece_list& pieces,
                                  const limits& bounds = {}) {
  detail::budget work(bounds);
  return detail::finish_count<Count>(detail::tiling::count::count_on<Count>(board, pieces, work),
                                     "tilings");
}

}  // namespace gridalg
