// Finds a tree of cuts that meets a bound and moves little load from an earlier partition.
//
// It is balance's search, with a price on what each cut moves. A high price keeps cuts whose sides
// then have too little room and must be redrawn, and no one price suits every region. So each
// subtree that moves load is built again at other prices, the small ones first, and the best is
// kept.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/partition/balance/cut_tree.hpp>
#include <gridalg/detail/partition/balance/migration_guide.hpp>
#include <gridalg/detail/partition/common/draws.hpp>
#include <span>

namespace gridalg::detail::partition::balance {

class migration_search {
 public:
  /// As for balance_search. The earlier parts are in units.
  migration_search(const balance_loads& loads, const region_rules& rules, worker_pool& pool,
                   const region& root, std::span<const rect> earlier, cut_tree& best, budget& work)
      : rules_(rules),
        root_(root),
        allowance_(ample_allowance(rules.of_parts(), root.workers.size)),
        effort_(true, work),
        guide_(loads, rules, pool, earlier, effort_, work),
        repair_(loads, rules, pool, &guide_, root, allowance_, effort_, work),
        tree_(static_cast<std::size_t>(root.workers.size - 1), work),
        best_(best) {}

  /// Leaves `best` empty if it finds no tree that meets the bound. If it throws, `best` is the best
  /// so far.
  GRIDALG_SHARED void reach(double bound) {
    for (const double price : first_prices) {
      repair_.forget_failures();
      const index_t deadline =
          effort_.total() + allowance_ / 2 + effort_per_worker_built * root_.workers.size;
      if (!repair_.run(tree_, {bound, {.moving_price = price}, deadline, true})) continue;
      best_ = cut_tree(tree_);
      return polish(bound);
    }
  }

 private:
  static constexpr double first_prices[]{16, 1, 0.1};
  /// The first round rebuilds subtrees of up to so many workers, and each next one of twice as
  /// many.
  static constexpr index_t first_round_workers = 8;
  static constexpr int rounds = 20;
  static constexpr index_t effort_per_worker_built = 200;
  static constexpr index_t effort_per_worker_rebuilt = 800;

  GRIDALG_SHARED void polish(double bound) {
    const index_t deadline = effort_.total() + allowance_;
    metered_vector<branch> pending(tree_.work());
    for (int round = 0; round < rounds && effort_.total() < deadline; ++round) {
      for (pending.push_back({root_, 0}); !pending.empty() && effort_.total() < deadline;) {
        const branch at = pending.back();
        pending.pop_back();
        const index_t workers = at.whole.workers.size;
        effort_.add(workers / 4);
        if (workers == 1 || guide_.may_stay(at.whole)) continue;
        const index_t affordable = (deadline - effort_.total()) / effort_per_worker_rebuilt + 1;
        const index_t ration = effort_per_worker_rebuilt * (std::min)(workers, affordable);
        if (workers <= first_round_workers << round) rebuild(at, bound, effort_.total() + ration);
        for (const bool second : {false, true})
          pending.push_back(at.side(rules_, best_[at.node].cut, second));
      }
    }
  }

  // At a price from 0.5 to 120, as likely in one octave as in another.
  void rebuild(const branch& at, double bound, index_t deadline) {
    const index_t sixteenths = 8 + draws_.below(8);
    const double price = static_cast<double>(sixteenths << draws_.below(8)) / 16;
    if (!repair_.run(tree_, {bound, {.moving_price = price}, deadline, true}, at)) return;
    const double gain = best_[at.node].result.traffic - tree_[at.node].result.traffic;
    if (gain <= 0) return;
    std::copy_n(tree_.data() + at.node, at.whole.workers.size - 1, best_.data() + at.node);
    for (std::size_t above = 0; above != at.node;) {
      best_[above].result.traffic -= gain;
      const std::size_t second = above + static_cast<std::size_t>(best_[above].cut.before);
      above = at.node < second ? above + 1 : second;
    }
  }

  const region_rules& rules_;
  region root_;
  index_t allowance_;
  effort effort_;
  migration_guide guide_;
  tree_repair repair_;
  cut_tree tree_;
  cut_tree& best_;
  draws draws_;
};

}  // namespace gridalg::detail::partition::balance
