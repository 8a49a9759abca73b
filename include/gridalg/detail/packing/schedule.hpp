// How much effort a component gets in each round. A round takes about four times as long as the one
// before, so the last costs more than all the others together.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::packing {

struct effort {
  int cell_orders;           ///< how many to compare
  bool backwards;            ///< a beam that keeps failing in one direction gets the other
  bool may_skip_duals;       ///< if the component is narrow enough to sweep whole
  index_t first_iterations;  ///< of the relaxation
  std::uint64_t steps_for_cuts;
  index_t iterations_after_cuts;
  std::size_t beam_width;
  index_t annealing_iterations;
};

/// The first round that looks for cuts: most components are settled before they would pay.
inline constexpr int first_round_with_cuts = 2;

constexpr effort effort_in(int round, std::uint64_t steps_for_cuts = 0) {
  constexpr int most_orders = 8;             // all that there are
  constexpr index_t least_iterations = 256;  // enough for a bound within a piece on small boards
  constexpr index_t least_annealing = 2048;  // many anneals gain more than a slower one
  constexpr std::size_t narrowest_beam = 32;
  constexpr int last_round_to_widen = 12;  // such a beam outgrows any memory
  // More iterations gain little. Between rounds of cuts the relaxation goes on where it stopped,
  // and so needs fewer.
  constexpr int most_doublings = 4;
  constexpr int most_doublings_with_cuts = 2;

  const int widenings = (std::min)(round, last_round_to_widen);
  const int doublings = steps_for_cuts > 0 ? most_doublings_with_cuts : most_doublings;
  return {.cell_orders = (std::min)(1 << widenings, most_orders),
          .backwards = round % 2 == 1,
          .may_skip_duals = round == 0,
          .first_iterations = least_iterations << (std::min)(round, doublings),
          .steps_for_cuts = steps_for_cuts,
          .iterations_after_cuts = least_iterations
                                   << (std::min)((round - 1) / 2, most_doublings_with_cuts),
          .beam_width = narrowest_beam << 2 * widenings,
          .annealing_iterations = least_annealing << (std::min)(round, 1)};
}

}  // namespace gridalg::detail::packing
