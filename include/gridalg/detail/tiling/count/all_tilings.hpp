// The number of tilings, by whichever method is the quickest: the determinant for dominoes, the
// transfer matrix for a long strip, and else a sweep.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/numeric/count.hpp>
#include <gridalg/detail/tiling/count/determinant.hpp>
#include <gridalg/detail/tiling/dense/counts.hpp>
#include <gridalg/detail/tiling/model/only_dominoes.hpp>
#include <gridalg/detail/tiling/model/read_board.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/detail/tiling/search/pairing.hpp>
#include <gridalg/detail/tiling/strip/long_strip.hpp>
#include <gridalg/detail/tiling/sweep/by_primes.hpp>
#include <span>
#include <type_traits>
#include <utility>

namespace gridalg::detail::tiling::count {

/// For how many primes the determinant can be worked out in the time of a sweep of this width.
template <class Count>
double determinants_in_a_sweep(index_t width) {
  constexpr index_t widest_told_apart = 64;
  // For each cell, it takes as long as 4 masks of the sorted form, or 128 of the dense.
  const double masks = std::ldexp(1.0, static_cast<int>((std::min)(width, widest_told_apart)));
  return dense::lies_in_lanes<Count> ? (std::max)(masks / 128, (std::min)(masks / 4, 16.0))
                                     : masks / 4;
}

/// Returns false, with the count untouched, if it would take over so many primes.
template <class Count>
GRIDALG_SHARED bool count_by_determinants(const problem& task, double most_primes,
                                          sweep::bin_counts<Count>& count) {
  const kasteleyn_matrix matrix(task);
  // Residues alone would prove a count of zero only after all the primes.
  bool has_none = false;
  bool is_first = true;
  const auto find = [&](std::uint32_t prime, std::uint32_t* residue) {
    *residue = static_cast<std::uint32_t>(elimination<std::uint32_t>(matrix, prime).count());
    has_none = std::exchange(is_first, false) && *residue == 0 && search::pairing_rules_out(task);
    return !has_none;
  };
  return sweep::count_by_primes<Count>({task}, most_primes, find, count) || has_none;
}

template <class Count>
GRIDALG_SHARED working_count<Count> count_on_board(const problem& task) {
  if (plainly_has_no_tiling(task)) return working_count<Count>(0);
  const double most_primes = determinants_in_a_sweep<Count>(task.width());
  if (!only_dominoes(task) || most_primes < 2) return dense::count_by_sweep<Count>({task})[0];
  if constexpr (sweep::modulus_of<Count> != 0) {
    using residue =
        std::conditional_t<sweep::has_short_modulus<Count>, std::uint32_t, std::uint64_t>;
    if (sweep::is_prime_field<Count>())
      return elimination<residue>(kasteleyn_matrix(task), Count::modulus).count();
  }
  // A maze has few states however wide it is, and then one sweep beats a determinant for each
  // prime.
  const sweep::census wanted{task};
  const double primes = wanted.most_bits() / chinese_remainder::bits_per_prime;
  const auto hand_over = [&](const sweep::tiling_moves& moves, sweep::bin_counts<Count>& count) {
    return count::count_by_determinants<Count>(task, most_primes, count) ||
           dense::hand_over<Count>{wanted}(moves, count);
  };
  return sweep::count_sorted<Count>(
      wanted, primes > most_primes ? dense::crowd() : static_cast<std::size_t>(primes),
      hand_over)[0];
}

/// Then they are most likely dominoes.
inline bool all_have_two_cells(std::span<const piece> pieces) {
  return std::all_of(pieces.begin(), pieces.end(),
                     [](const piece& kind) { return kind.area() == 2; });
}

template <class Count>
working_count<Count> count_on(shape size, std::span<const piece> pieces, budget& work) {
  const index_t area = checked_area(size, "board");
  if (area_rules_out(area, pieces)) return working_count<Count>(0);
  // The transfer matrix of dominoes has about 3^width entries, and the determinant a byte a cell.
  const auto width = static_cast<double>((std::min)(size.rows, size.cols));
  if (!all_have_two_cells(pieces) || std::pow(3.0, width) < static_cast<double>(area) ||
      std::cmp_greater(area, work.bytes_left())) {
    if (const auto count = strip::count_long_strip<Count>(size, pieces, work)) return *count;
  }
  return count::count_on_board<Count>(tiling_problem({size, true, work}, pieces, work));
}

template <class Count, board_like Board>
working_count<Count> count_on(const Board& board, std::span<const piece> pieces, budget& work) {
  return count::count_on_board<Count>(
      tiling_problem(tiling::read_board(board, work), pieces, work));
}

}  // namespace gridalg::detail::tiling::count
