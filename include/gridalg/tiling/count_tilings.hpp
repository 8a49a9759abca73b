// How many tilings there are.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridalg/count_like.hpp>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/numeric/count.hpp>
#include <gridalg/detail/tiling/model/puzzle.hpp>
#include <gridalg/detail/tiling/strip/strip.hpp>
#include <gridalg/detail/tiling/sweep/counting.hpp>
#include <gridalg/detail/tiling/sweep/dead_ends.hpp>
#include <gridalg/detail/tiling/sweep/tiling_sweep.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/board.hpp>
#include <gridalg/tiling/piece.hpp>
#include <vector>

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
[[nodiscard]] Count count_tilings(const Board& board, piece_list pieces,
                                  const limits& bounds = {}) {
  detail::budget work(bounds);
  if constexpr (std::same_as<Board, shape>) {
    if (detail::area_rules_out(detail::checked_area(board, "board"), pieces)) return Count(0);
    if (const auto count = detail::count_long_strip<Count>(board, pieces, work)) {
      return detail::finish_count<Count>(*count, "tilings");
    }
  }
  const detail::puzzle task(detail::read_board(board, work), pieces, work);
  detail::counting<Count> counts(work);
  const auto total = detail::sum_over_tilings(task, counts);
  return total ? detail::finish_count<Count>(counts.number(*total), "tilings") : Count(0);
}

/// The counts for rectangles of `width` columns and 0 to `max_length` rows, by index.
///
/// Takes one sweep of the longest.
/// @throws std::overflow_error if Count is a bounded integer and one of the results does not fit.
/// @throws std::invalid_argument if a size is negative.
/// @throws limit_exceeded
template <count_like Count = std::uint64_t>
[[nodiscard]] std::vector<Count> count_tilings_by_length(index_t width, index_t max_length,
                                                         piece_list pieces,
                                                         const limits& bounds = {}) {
  detail::budget work(bounds);
  const detail::puzzle strip =
      detail::start_of_strip({max_length, width}, detail::heading::down, pieces, work);
  const std::size_t lengths = static_cast<std::size_t>(max_length) + 1;
  work.reserve(lengths, sizeof(Count));
  std::vector<Count> counts;
  counts.reserve(lengths);
  detail::count_each_length<Count>(
      strip, max_length, [&](const detail::working_count<Count>& count) {
        counts.push_back(detail::finish_count<Count>(count, "tilings"));
        return true;
      });
  return counts;
}

}  // namespace gridalg
