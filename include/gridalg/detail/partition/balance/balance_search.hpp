// Builds a tree of cuts, then lowers the bound on a worker's time a little at a time and repairs
// the tree, until the work allowed is done. Small steps waste the least: only the last one fails.
//
// Thin parts balance better, as a line across one holds fewer cells, but their edges cost
// communication. So the cuts may be about a fifth longer than plain bisection's, and longer still
// only if that saves much time.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <gridalg/detail/partition/balance/cut_tree.hpp>
#include <vector>

namespace gridalg::detail::cutting {

/// The length of all cuts if each halves the workers, across the longer side, at their share of the
/// load. It is only a yardstick, so it ignores the rules on parts.
inline index_t bisection_length(const balance_loads& loads, const part_rules& rules,
                                const workforce& crew, const region& root) {
  index_t length = 0;
  std::vector<region> pending{root};
  while (!pending.empty()) {
    const auto [area, workers] = pending.back();
    pending.pop_back();
    const rect cells = rules.in_cells(area);
    const axis along = cells.rows > cells.cols ? axis::rows : axis::cols;
    if (workers.size == 1 || extent(area, along) == 1) continue;
    const auto teams = workers.split(workers.size / 2, false);
    const auto profile = loads.along(area, along);
    const double due =
        static_cast<double>(loads.sum(area).load) * crew.speed(teams[0]) / crew.speed(workers);
    const auto sides = split(
        area, along, first_where({1, extent(area, along) - 2}, [&](index_t offset) {
          return static_cast<double>(profile(offset).load + profile(offset + 1).load) / 2 >= due;
        }));
    length += extent(cells, other(along));
    pending.push_back({sides[0], teams[0]});
    pending.push_back({sides[1], teams[1]});
  }
  return length;
}

class balance_search {
 public:
  balance_search(const balance_loads& loads, const region_rules& rules, workforce& crew,
                 budget& work)
      : loads_(loads),
        rules_(rules),
        crew_(crew),
        work_(work),
        root_(rules.fitted({rules.of_parts().whole(), crew.everyone()})),
        total_(loads.sum(root_.area).load),
        allowance_(allowance_for(rules.of_parts().units(), root_.workers.size)),
        repair_(loads, rules, crew, allowance_, work),
        tree_(static_cast<std::size_t>(root_.workers.size - 1), tree_node{}, work),
        best_(tree_) {}

  /// Returns whether it found a partition that meets the rules.
  bool run() {
    if (!rules_.allows(root_, true)) return false;
    if (tree_.empty()) return true;
    const index_t plain = bisection_length(loads_, rules_.of_parts(), crew_, root_);
    free_length_ = plain + plain / 5 + 1;
    try {
      search();
    } catch (const limit_exceeded&) {
      if (!planted_ || !work_.accepts_best_so_far()) throw;
    }
    return planted_;
  }

  /// Calls use(worker, area) for each part of the best tree.
  template <class Use>
  void for_each_part(Use use) const {
    std::vector<branch> pending{{root_, 0}};
    while (!pending.empty()) {
      const branch next = pending.back();
      pending.pop_back();
      if (next.whole.workers.size == 1) {
        use(next.whole.workers.first, next.whole.area);
      } else {
        for (const bool second : {true, false})
          pending.push_back(next.side(rules_, best_[next.node].cut, second));
      }
    }
  }

 private:
  static constexpr double bold_steps = 4;
  static constexpr double careful_steps = 25;
  static constexpr double smallest_steps = highest<double>;

  // Grows as the time of a bisection that reads the cells at each level would.
  static index_t allowance_for(shape units, index_t parts) {
    const auto levels = static_cast<index_t>(std::bit_width(static_cast<std::size_t>(parts)));
    const index_t cells = (std::min)(units.rows * units.cols, 250'000 + 4000 * parts);
    return 5000 + 20 * parts + cells * (6 + levels) / 14;
  }

  // Only `.max_aspect` can make a first tree hard to find. Even areas meet it most easily, but are
  // the worse start on uneven loads.
  void search() {
    if (plant({.thinness_price = 3})) {
      if (best_[0].result.length > free_length_) plant({.thinness_price = 100});
      improve();
    }
    if (!rules_.of_parts().limits_aspect()) return;
    const cut_policy even{.thinness_price = 3, .by_area = true};
    const cut_policy thorough{.thinness_price = 3, .by_area = true, .thorough = true};
    if (plant(even) || (!planted_ && plant(thorough))) improve();
  }

  // Makes a tree from nothing. Returns whether it is the best so far.
  bool plant(const cut_policy& policy) {
    const index_t work_allowed = rules_.of_parts().limits_aspect()
                                     ? 20'000 + allowance_ + 200 * root_.workers.size
                                     : highest<index_t> / 2;
    crew_.set_bound(highest<double>, total_);
    repair_.ranking.policy = policy;
    repair_.forget_failures();
    if (!repair_.run(tree_, root_, true, repair_.work_done + work_allowed) ||
        (planted_ && cost(tree_) >= cost(best_)))
      return false;
    best_ = tree_;
    planted_ = true;
    return true;
  }

  void improve() {
    floor_ = (std::max)(static_cast<double>(total_) / crew_.speed(root_.workers),
                        static_cast<double>(loads_.sum(loads_.heaviest_unit).load));
    start_ = repair_.work_done;
    repair_.ranking.policy = {.thinness_allowed = 6};
    descend(bold_steps, allowance_ / 32);
    descend(careful_steps, allowance_);
    // Only a small problem has work left by now, and it gets a full search.
    descend(smallest_steps, allowance_);
    repair_.ranking.policy = {.thorough = true};
    descend(bold_steps, allowance_);
    descend(smallest_steps, allowance_);
  }

  // Closes one part in `steps` of the gap to the floor at a time, until a repair fails. While
  // thinness is limited, a tree that is too long is thrown away, and the limit falls.
  void descend(double steps, index_t work_allowed) {
    const index_t deadline = start_ + work_allowed;
    if (repair_.work_done >= deadline) return;
    repair_.forget_failures();
    double& thinness_allowed = repair_.ranking.policy.thinness_allowed;
    for (tree_ = best_; repair_.work_done < deadline && thinness_allowed > 0.01;) {
      const double time = tree_[0].result.time;
      const double bound = (std::min)(time - (time - floor_) / steps, crew_.just_below(time));
      if (bound < floor_ || time == 0) return;
      report();
      crew_.set_bound(bound, total_);
      repair_.work_done += root_.workers.size / 8;
      if (!repair_.run(tree_, root_, false, deadline)) return;
      if (thinness_allowed < highest<double> &&
          tree_[0].result.length > (std::max)(free_length_, best_[0].result.length)) {
        thinness_allowed *= 0.6;
        tree_ = best_;
      } else if (cost(tree_) < cost(best_)) {
        best_ = tree_;
      }
    }
  }

  // Beyond the free length, a tenth more must save a hundredth of the time.
  [[nodiscard]] double cost(const cut_tree& tree) const {
    const auto [time, length] = tree[0].result;
    return time * (1 + static_cast<double>((std::max)(length - free_length_, index_t{0})) /
                           static_cast<double>(10 * free_length_));
  }

  void report() {
    work_.status.fraction =
        static_cast<double>(repair_.work_done - start_) / static_cast<double>(allowance_);
    work_.status.best = best_[0].result.time * loads_.scale / crew_.top_speed();
    work_.status.bound = floor_ * loads_.scale / crew_.top_speed();
  }

  const balance_loads& loads_;
  const region_rules& rules_;
  workforce& crew_;
  budget& work_;
  region root_;
  std::int64_t total_;
  index_t allowance_;  // of work, after the first tree
  tree_repair repair_;
  cut_tree tree_;
  cut_tree best_;
  bool planted_ = false;
  index_t start_ = 0;  // the work that the first tree took
  double floor_ = 0;   // no time can be less
  index_t free_length_ = 0;
};

}  // namespace gridalg::detail::cutting
