// The number of tilings up to symmetry, by Burnside's lemma: it is the mean, over the symmetries,
// of the number of tilings that each one keeps. A count's type need not divide, so that is done
// modulo odd numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/numeric/count.hpp>
#include <gridalg/detail/tiling/count/all_tilings.hpp>
#include <gridalg/detail/tiling/symmetry/orbit_sweep.hpp>
#include <gridalg/detail/tiling/symmetry/symmetries.hpp>

namespace gridalg::detail::tiling::count {

/// The number of all tilings, modulo any short modulus.
// A template, so that only programs that call it compile the sweep for it.
template <class Semiring>
std::uint32_t residue_of_all(const problem& task, Semiring& residues) {
  std::uint32_t found = 0;
  if (only_dominoes(task) && residue_ring{residues.modulus}.is_field()) {
    const kasteleyn_matrix matrix(task);
    return static_cast<std::uint32_t>(elimination<std::uint32_t>(matrix, residues.modulus).count());
  }
  const auto hand_over = [&](const sweep::tiling_moves& moves) {
    return dense::try_dense_form(task, moves, [&] {
      dense::dense_sweep rows(task, task.rows(), moves, residues);
      return dense::take_census(rows, {task}, moves, residues, &found);
    });
  };
  const auto sorted = sweep::sum_over_tilings(task, residues, dense::crowd_for(task), hand_over);
  return sorted.value_or(found);
}

template <class Count>
working_count<Count> count_distinct(const problem& task) {
  sweep::bin_counts<Count> count(1, working_count<Count>(0), task.work);
  if (plainly_has_no_tiling(task)) return count[0];
  const metered_vector<symmetry::motion> others = symmetry::symmetries_of(task);
  if (others.empty()) return count::count_on_board<Count>(task);

  const auto find = [&](std::uint32_t modulus, std::uint32_t* mean) {
    dense::residue_counting residues;
    residues.modulus = modulus;
    std::uint64_t sum = count::residue_of_all(task, residues);
    for (const symmetry::motion& each : others) {
      // The two quarter turns keep the same tilings.
      const int times = each.flips || each.quarter_turns % 2 == 0 ? 1 : 3 - each.quarter_turns;
      if (times > 0)
        sum += std::uint64_t{symmetry::sum_over_kept(task, each, residues).value_or(0)} *
               static_cast<std::uint64_t>(times);
    }
    const residue_ring ring{modulus};
    *mean = static_cast<std::uint32_t>(sum % modulus * ring.inverse((others.size() + 1) % modulus) %
                                       modulus);
    return true;
  };
  constexpr double any_number = chinese_remainder::most_primes;
  const bool is_done = sweep::modulus_of<Count> % 2 != 0
                           ? sweep::count_by_residues<Count>({task}, any_number, find, count)
                           : sweep::count_by_primes<Count>({task}, any_number, find, count);
  if (!is_done) budget::out_of_reach("the count may have more than 30 million binary digits");
  return count[0];
}

}  // namespace gridalg::detail::tiling::count
