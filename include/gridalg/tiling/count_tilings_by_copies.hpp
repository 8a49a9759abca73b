// How many tilings use each number of copies of one piece.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridalg/count_like.hpp>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/tiling/count/by_copies.hpp>
#include <gridalg/detail/tiling/model/read_board.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/board_like.hpp>
#include <gridalg/tiling/modular.hpp>
#include <gridalg/tiling/piece_list.hpp>
#include <stdexcept>
#include <vector>

namespace gridalg {

/// Element n is the number of tilings with n copies of pieces[counted]. There are no trailing
/// zeros, so it is empty if there is no tiling.
///
/// Takes one sweep, with as many times the states as the numbers of copies that a state can have.
/// @throws std::out_of_range if `counted` is no index into the list.
/// @throws std::overflow_error if Count is a bounded integer and one of the results does not fit.
/// @throws limit_exceeded
template <count_like Count = std::uint64_t, board_like Board = shape>
[[nodiscard]] std::vector<Count> count_tilings_by_copies(const Board& board,
                                                         const piece_list& pieces, index_t counted,
                                                         const limits& bounds = {}) {
  using namespace detail::tiling;
  if (counted < 0 || counted >= std::ssize(pieces)) {
    detail::fail<std::out_of_range>("cannot count the copies of piece ", counted, " in a list of ",
                                    pieces.size());
  }
  detail::budget work(bounds);
  return count::count_by_copies<Count>(
      tiling_problem(detail::tiling::read_board(board, work), pieces, work),
      static_cast<std::size_t>(counted));
}

}  // namespace gridalg
