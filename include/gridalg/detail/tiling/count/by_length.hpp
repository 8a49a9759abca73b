// The number of tilings of each length: by one sweep down the longest board, unless it is quicker
// to count each board by itself, across or by its determinant.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/numeric/count.hpp>
#include <gridalg/detail/tiling/count/all_tilings.hpp>
#include <span>
#include <vector>

namespace gridalg::detail::tiling::count {

template <class Count>
bool is_quicker_one_by_one(shape longest, std::span<const piece> pieces) {
  shape reach;  // of a piece, past its first row and column
  for (const piece& kind : pieces) {
    for (const orientation& lying : kind.orientations()) {
      if (lying.size.rows > longest.rows || lying.size.cols > longest.cols) continue;
      reach = {(std::max)(reach.rows, lying.size.rows - 1),
               (std::max)(reach.cols, lying.size.cols - 1)};
    }
  }
  // A sweep's states about double with each cell of its frontier.
  const index_t spared = reach.rows * longest.cols - reach.cols * longest.rows;
  const auto lengths = static_cast<std::uint64_t>(longest.rows);
  if (spared > (longest.rows < longest.cols ? -1 : static_cast<index_t>(std::bit_width(lengths))))
    return true;

  // Dominoes have about half a bit for each cell. Integers take as many primes either way.
  const bool takes_more_primes = dense::lies_in_lanes<Count> && !sweep::is_prime_field<Count>();
  const double primes =
      1 + (takes_more_primes ? static_cast<double>(longest.rows * longest.cols) / 60 : 0);
  return reach == shape{1, 1} && all_have_two_cells(pieces) &&
         primes * static_cast<double>(lengths) < determinants_in_a_sweep<double>(longest.cols) &&
         std::all_of(
             pieces.begin(), pieces.end(),
             [](const piece& kind) {
               return kind.at_least() == 0 && kind.at_most() == supply::endless;
             });
}

template <class Count>
std::vector<Count> count_by_length(shape longest, std::span<const piece> pieces, budget& work) {
  const bool varies = checked_area(longest, "board") > 0 && has_allowed(pieces);
  const std::size_t lengths = static_cast<std::size_t>(longest.rows) + 1;
  work.reserve(lengths, sizeof(Count));
  std::vector<Count> counts;
  counts.reserve(lengths);
  const auto add = [&](const working_count<Count>& count) {
    work.pace();
    counts.push_back(detail::finish_count<Count>(count, "tilings"));
  };
  // Each board by itself would ask .allowed again.
  if (!varies && count::is_quicker_one_by_one<Count>(longest, pieces)) {
    for (index_t rows = 0; rows <= longest.rows; ++rows)
      add(count::count_on<Count>(shape{rows, longest.cols}, pieces, work));
    return counts;
  }
  const problem task = varies ? tiling_problem({longest, true, work}, pieces, work, heading::down)
                              : start_of_strip(longest, heading::down, pieces, work);
  // A count that is too large mostly shows in a far shorter sweep.
  constexpr index_t growth = 16;
  for (index_t rows = bounded_integer<Count> && !varies ? growth : longest.rows;; rows *= growth) {
    if (rows > longest.rows / 4) rows = longest.rows;
    counts.clear();
    const sweep::census wanted{task, sweep::binned::by_length, 0, varies ? -1 : rows};
    for (const working_count<Count>& count : dense::count_by_sweep<Count>(wanted)) add(count);
    if (rows == longest.rows) return counts;
  }
}

}  // namespace gridalg::detail::tiling::count
