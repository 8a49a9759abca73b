// A census by the sorted form, which offers the job to another method once its states grow many.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/tiling/sweep/by_primes.hpp>
#include <gridalg/detail/tiling/sweep/census.hpp>
#include <gridalg/detail/tiling/sweep/counting.hpp>
#include <gridalg/detail/tiling/sweep/tiling_sweep.hpp>

namespace gridalg::detail::tiling::sweep {

/// When the states first pass `crowd`, hand_over(moves, counts) may set the counts and return true.
/// If it does not, a census by copies ends at the last bin that holds a tiling.
template <class Count, class HandOver>
GRIDALG_SHARED bin_counts<Count> count_sorted(const census& wanted, std::size_t crowd,
                                              const HandOver& hand_over) {
  using Work = working_count<Count>;
  const problem& task = wanted.task;
  bin_counts<Count> counts(wanted.bins(), Work(0), task.work);
  counting<Count> semiring(task.work);
  tiling_sweep rows(task, semiring);
  std::size_t used = 0;
  for (index_t row = 0; rows.states().size > 0; ++row) {
    if (wanted.is_taken_after(row)) {
      rows.for_each_complete([&](const word* mask, const auto& weight) {
        const std::size_t bin = wanted.bin(row, rows.moves().counters, mask);
        counts[bin] = Work(counts[bin] + semiring.template number<Work>(weight));
        used = (std::max)(used, bin + 1);
      });
    }
    if (row == wanted.rows()) break;
    wanted.report(row);
    for (; !rows.take_row(wanted.row_in_task(row), crowd); crowd = highest<std::size_t>) {
      if (hand_over(rows.moves(), counts)) return counts;
      refuse_if_too_wide<typename counting<Count>::weight>(task, wanted.rows());
    }
  }
  if (wanted.how == binned::by_copies) counts.truncate(used);
  return counts;
}

}  // namespace gridalg::detail::tiling::sweep
