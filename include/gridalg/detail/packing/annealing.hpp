// Rounds the relaxation by deterministic annealing.
//
// Each candidate's value is raised by a multiple of its own primal value, which draws the primal
// values to 0 or 1. As that pull slowly grows, the surest parts of the board freeze first and the
// rest adapts to them. So the layout is right at large, where a search of strips cannot mend it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/component.hpp>
#include <gridalg/detail/packing/conflict_graph.hpp>
#include <gridalg/detail/packing/incumbent.hpp>
#include <gridalg/detail/packing/relaxation.hpp>
#include <gridalg/detail/tiling/search/random_choice.hpp>

namespace gridalg::detail::packing {

/// The candidates that are at least a quarter taken, the most taken first. Some may overlap.
GRIDALG_SHARED inline metered_vector<id> most_taken(const component& given,
                                                    const relaxation& relaxed) {
  metered_vector<id> chosen(given.candidates.work());
  for (std::int64_t eighths = 7; eighths >= 2; --eighths) {
    const std::int64_t least = relaxed.scale.one * eighths / 8;
    const std::int64_t most =
        eighths == 7 ? highest<std::int64_t> : relaxed.scale.one * (eighths + 1) / 8;
    for (id local = 0; local < given.candidates.size(); ++local) {
      given.candidates.work().pace();
      if (relaxed.primal_of(local) >= least && relaxed.primal_of(local) < most)
        chosen.push_back(given.candidates[local]);
    }
  }
  return chosen;
}

/// Returns the most taken candidates. With a guide, they differ from that packing only here and
/// there.
GRIDALG_SHARED inline metered_vector<id> anneal(instance& task, const component& given,
                                                const incumbent* guide, index_t iterations,
                                                tiling::search::random_choice& random) {
  constexpr int stages = 64;
  constexpr int hardening_stages = 4;      // the last, in which the pull grows faster
  constexpr std::int32_t slow_pull = 144;  // by which nearly all is frozen
  constexpr std::int32_t hardening_pull = 16;
  // In 2^-14 of a value: chance breaks ties, and the guide tips the nearest calls.
  constexpr std::int32_t noise = 128;
  constexpr std::int32_t guide_bonus = 48;

  component uncut{given.candidates, given.stock};
  uncut.planes = given.planes;
  conflict_graph graph(task, given.candidates);
  graph.drop_implied_cells();
  relaxation relaxed(task, uncut, graph, task.box_of(given.candidates));
  relaxed.run(iterations / 16);
  for (id local = 0; local < graph.candidates(); ++local) {
    task.work.spend();
    const bool is_guided = guide != nullptr && guide->holds(given.candidates[local]);
    const auto chance = static_cast<std::int32_t>(random.below(2 * noise)) - noise;
    std::int32_t& value = relaxed.value_of(local);
    value += value / (1 << 14) * (chance + (is_guided ? guide_bonus : 0));
  }
  for (int stage = 1; stage <= stages; ++stage) {
    const int hardened = (std::max)(stage + hardening_stages - stages, 0);
    relaxed.run(iterations / stages, slow_pull * stage / stages + hardening_pull * hardened);
  }
  return most_taken(given, relaxed);
}

}  // namespace gridalg::detail::packing
