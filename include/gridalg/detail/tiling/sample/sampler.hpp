// What a tiling_sampler keeps: the whole sweep wherever that fits in memory, since its draws are
// far quicker; and else, for dominoes on a board without holes, the two ends of their flips.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/tiling/model/only_dominoes.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/detail/tiling/sample/choice_graph.hpp>
#include <gridalg/detail/tiling/sample/coupling.hpp>
#include <gridalg/detail/tiling/sample/sweep_size.hpp>
#include <gridalg/detail/tiling/search/pairing.hpp>
#include <gridalg/tiling/placement.hpp>
#include <optional>
#include <vector>

namespace gridalg::detail::tiling::sample {

template <class Graph = choice_graph<>>  // so that only programs that sample compile it
class sampler {
 public:
  /// Returns whether there is a tiling.
  GRIDALG_SHARED bool prepare(const problem& task) {
    if (plainly_has_no_tiling(task)) return false;
    if (!only_dominoes(task) || task.has_allowed() || has_holes(task))
      return sample::record_tilings(graph_, task);

    budget& work = task.work;
    const std::size_t bytes_left = work.bytes_left();
    const auto start_again = [&] {
      graph_ = {};
      flips_.reset();
      work.release(bytes_left - work.bytes_left());
    };
    const double most_nodes = static_cast<double>(
        (std::min)(bytes_left / sizeof(typename Graph::node), std::size_t{Graph::places}));
    const bool cannot_fit = task.width() > narrow && unless_out_of_memory([&] {
                              return !find_ends(task) || sweep_lays_over(task, *flips_, most_nodes);
                            });
    if (!cannot_fit) {
      start_again();
      bool has_tiling = false;
      const bool fits = unless_out_of_memory([&] {
        has_tiling = sample::record_tilings(graph_, task);
        return true;
      });
      if (fits) return has_tiling;
      start_again();
      find_ends(task);
    }
    if (flips_) flips_->choose_block(work);
    return flips_.has_value();
  }

  template <class Bits>
  [[nodiscard]] std::vector<placement> draw(Bits& random) const {
    return flips_ ? flips_->sample([&] { return random.take_word(); }) : graph_.sample(random);
  }

 private:
  /// Up to this width, to try the sweep costs less than to foresee it.
  static constexpr index_t narrow = 12;

  /// Returns whether there is a tiling.
  GRIDALG_SHARED bool find_ends(const problem& task) {
    const auto pairs = search::largest_pairing(task);
    if (pairs && 2 * pairs->size() == task.area()) flips_.emplace(task, *pairs);
    return flips_.has_value();
  }

  Graph graph_;
  std::optional<coupled_flips> flips_;
};

}  // namespace gridalg::detail::tiling::sample
