// Builds a tree of cuts, then lowers the bound on a worker's time a little at a time and repairs
// the tree, until the work allowed is done. Small steps waste the least: only the last one fails.
//
// Thin parts balance better, as a line across one holds fewer cells, but their edges cost
// communication. So the cuts may be about a fifth longer than plain bisection's, and longer still
// only if that saves much time.
#pragma once

#include <algorithm>
#include <gridalg/detail/partition/balance/cut_tree.hpp>
#include <gridalg/detail/partition/balance/grow_tree.hpp>
#include <gridalg/detail/partition/common/pacer.hpp>
#include <gridalg/detail/partition/guillotine/any_partition.hpp>

namespace gridalg::detail::partition::balance {

/// The length of the cuts of recursive bisection (Berger and Bokhari): each halves the workers,
/// across the longer side, at their share of the load. It is only a yardstick, so it ignores the
/// rules on parts.
GRIDALG_SHARED inline index_t bisection_length(const balance_loads& loads, const part_rules& rules,
                                               const worker_pool& pool, const region& whole,
                                               pacer& pace) {
  const auto& [area, workers] = whole;
  const rect cells = rules.in_cells(area);
  const axis along = cells.rows > cells.cols ? axis::rows : axis::cols;
  if (workers.size == 1 || extent(area, along) == 1) return 0;
  pace.tick();
  const index_t half = workers.size / 2;
  const prefix_sums<weight> sum_to(loads.table, area, along);
  const double due = static_cast<double>(loads.sum(area).load) *
                     pool.speed(workers.side(half, false, false)) / pool.speed(workers);
  const index_t offset = first_where({1, extent(area, along) - 2}, [&](index_t at) {
    return static_cast<double>(sum_to(at).load + sum_to(at + 1).load) / 2 >= due;
  });
  index_t length = extent(cells, other(along));
  for (const bool second : {false, true}) {
    const region side{side_of(area, along, offset, second), workers.side(half, false, second)};
    length += bisection_length(loads, rules, pool, side, pace);
  }
  return length;
}

/// One descent of the bound.
struct descent {
  bool thorough;
  double steps;   ///< each closes one part in so many of the gap to the floor
  index_t share;  ///< it ends once one part in so many of the allowance is used
};

class balance_search {
 public:
  /// The root must be allowed, and have two workers or more. `best` gets the tree.
  balance_search(const balance_loads& loads, const region_rules& rules, worker_pool& pool,
                 const region& root, cut_tree& best, budget& work)
      : loads_(loads),
        rules_(rules),
        pool_(pool),
        work_(work),
        workers_(root.workers.size),
        limits_length_(rules.of_parts().limits_length()),
        allowance_(allowance_for(rules.of_parts(), workers_)),
        floor_((std::max)(static_cast<double>(loads.sum(root.area).load) / pool.speed(root.workers),
                          static_cast<double>(loads.sum(loads.heaviest_unit).load))),
        effort_(limits_length_, work),
        repair_(loads, rules, pool, nullptr, root, allowance_, effort_, work),
        tree_(work),
        best_(best) {
    constexpr index_t cost_of_a_cut = 128;
    pacer pace(work, cost_of_a_cut);
    const index_t plain = bisection_length(loads, rules.of_parts(), pool, root, pace);
    const index_t free_length = plain + plain / 5 + 1;
    free_length_ = static_cast<double>(free_length);
  }

  /// Leaves `best` empty if it finds no tree that meets the rules. If it throws, `best` is still
  /// the best so far.
  void run() {
    if (build(by_load) && best_[0].result.traffic > free_length_) build(compact);
    if (!best_.empty() || build(by_area) || build_by_shape() ||
        (rules_.may_shrink() && build(thoroughly_by_area)))
      improve();
    if (limits_length_ && !best_.empty() && take_even_blocks()) improve();
  }

 private:
  // First trees. Only `.max_aspect` and `.max_size` can make one hard to find. Even areas meet them
  // most easily, but are the worse start on uneven loads.
  static constexpr cut_policy by_load{.thinness_price = 3};
  static constexpr cut_policy compact{.thinness_price = 100};
  static constexpr cut_policy by_area{.thinness_price = 3, .by_area = true};
  static constexpr cut_policy thoroughly_by_area{
      .thinness_price = 3, .by_area = true, .thorough = true};

  // A few bold steps, and then careful ones. Only a small problem has effort left after those.
  static constexpr double smallest_steps = highest<double>;
  static constexpr descent schedule[]{{false, 4, 32},
                                      {false, 25, 1},
                                      {false, smallest_steps, 1},
                                      {true, 4, 1},
                                      {true, smallest_steps, 1}};

  // The thinness that a cut may add, but for a thorough descent. It falls whenever a tree comes out
  // too long.
  static constexpr double first_thinness_allowed = 6;
  static constexpr double thinness_decay = 0.6;
  static constexpr double least_thinness_allowed = 0.01;

  /// Beyond the free length, a tenth more must save a hundredth of the time.
  static constexpr double length_per_time = 10;
  static constexpr index_t nodes_copied_per_effort = 8;

  // A tight aspect starts far higher, and descends slowly.
  static index_t allowance_for(const part_rules& rules, index_t parts) {
    return rules.max_aspect() < tight_aspect ? ample_allowance(rules, parts)
                                             : usual_allowance(rules, parts);
  }

  // Without those two a first tree never backtracks, so it needs no deadline.
  [[nodiscard]] index_t allowance_to_build() const {
    return limits_length_ ? 20'000 + usual_allowance(rules_.of_parts(), workers_) + 200 * workers_
                          : highest<index_t> / 2;
  }

  // Makes a tree from nothing. Returns whether it is the best so far.
  GRIDALG_SHARED bool build(const cut_policy& policy) {
    tree_.resize(static_cast<std::size_t>(workers_ - 1));
    repair_.forget_failures();
    const repair_goal any{highest<double>, policy, effort_.total() + allowance_to_build(), true};
    return repair_.run(tree_, any) && keep_if_best();
  }

  // The last resort, which fails only if no guillotine partition of the whole grid meets the rules.
  GRIDALG_COLD bool build_by_shape() {
    metered_vector<rect> parts(work_);
    if (!guillotine::any_partition(rules_.of_parts(), workers_, parts)) return false;
    grow_tree(tree_, parts.data(), loads_, rules_, pool_);
    return keep_if_best();
  }

  // On a nearly even load they meet tight rules at far less cost than cuts that are chosen one by
  // one.
  GRIDALG_SHARED bool take_even_blocks() {
    metered_vector<rect> parts(static_cast<std::size_t>(workers_), work_);
    if (!even_blocks(rules_.of_parts(), parts.data(), workers_)) return false;
    grow_tree(tree_, parts.data(), loads_, rules_, pool_);
    return keep_if_best();
  }

  bool keep_if_best() {
    if (!best_.empty() && cost(tree_) >= cost(best_)) return false;
    best_.swap(tree_);
    return true;
  }

  GRIDALG_SHARED void improve() {
    const index_t start = effort_.total();
    double thinness_allowed = first_thinness_allowed;
    for (const descent& stage : schedule) {
      if (stage.thorough) thinness_allowed = highest<double>;
      thinness_allowed = descend(stage, thinness_allowed, start);
    }
  }

  // Lowers the bound until a repair fails. Returns the thinness that is still allowed.
  double descend(const descent& stage, double thinness_allowed, index_t start) {
    const index_t deadline = start + allowance_ / stage.share;
    if (effort_.total() >= deadline) return thinness_allowed;
    repair_.forget_failures();
    tree_ = best_;
    while (effort_.total() < deadline && thinness_allowed > least_thinness_allowed) {
      const double time = tree_[0].result.time;
      const double bound = (std::min)(time - (time - floor_) / stage.steps, pool_.just_below(time));
      if (bound < floor_ || time == 0) break;
      report(start);
      effort_.add(workers_ / nodes_copied_per_effort);
      const cut_policy policy{.thinness_allowed = thinness_allowed, .thorough = stage.thorough};
      if (!repair_.run(tree_, {bound, policy, deadline, false})) break;
      if (!stage.thorough &&
          tree_[0].result.traffic > (std::max)(free_length_, best_[0].result.traffic)) {
        thinness_allowed *= thinness_decay;
        tree_ = best_;
      } else if (cost(tree_) < cost(best_)) {
        best_.swap(tree_);  // a limit may stop a copy half way, so none goes into best_
        tree_ = best_;
      }
    }
    return thinness_allowed;
  }

  [[nodiscard]] GRIDALG_SHARED double cost(const cut_tree& tree) const {
    const auto [time, length] = tree[0].result;
    return time * (1 + (std::max)(length - free_length_, 0.0) / (length_per_time * free_length_));
  }

  void report(index_t start) {
    work_.status.fraction =
        static_cast<double>(effort_.total() - start) / static_cast<double>(allowance_);
    work_.status.best = best_[0].result.time * loads_.scale / pool_.top_speed();
    work_.status.bound = floor_ * loads_.scale / pool_.top_speed();
  }

  const balance_loads& loads_;
  const region_rules& rules_;
  const worker_pool& pool_;
  budget& work_;
  index_t workers_;
  bool limits_length_;
  index_t allowance_;  // of effort, after a first tree
  double floor_;       // no time can be less
  double free_length_ = 0;
  effort effort_;
  tree_repair repair_;
  cut_tree tree_;
  cut_tree& best_;
};

}  // namespace gridalg::detail::partition::balance
