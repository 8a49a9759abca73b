// A tree of guillotine cuts that gives each worker a part, and its repair under a tighter bound.
//
// A subtree that meets the bound is kept. Otherwise its cut is kept if both sides can be repaired,
// and if not, the region is cut anew: depth first, the least risky cut first. Each region gets a
// ration of work, so that a hopeless one soon passes the problem up. Regions that fail are
// remembered, as they would also fail under every tighter bound.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/balance/cut_ranking.hpp>
#include <gridalg/detail/partition/common/pacer.hpp>
#include <gridalg/detail/state_table.hpp>

namespace gridalg::detail::partition::balance {

/// What a subtree achieves.
struct outcome {
  double time;     ///< of its slowest part
  double traffic;  ///< the length of all its cuts in cells, and the price of the load that it moves

  void add(const outcome& side) {
    time = (std::max)(time, side.time);
    traffic += side.traffic;
  }
};

/// A node is followed by the nodes of its first side and then of its second. A region of j workers
/// has j - 1, so its subtree can be replaced where it stands.
struct tree_node {
  region_cut cut;
  outcome result{};
};
using cut_tree = metered_vector<tree_node>;

/// A region and the index of its node.
struct branch {
  region whole;
  std::size_t node;

  [[nodiscard]] branch side(const region_rules& rules, const region_cut& cut, bool second) const {
    return {rules.side(whole, cut, second),
            node + (second ? static_cast<std::size_t>(cut.before) : 1)};
  }
};

/// What a tree is to meet, and how.
struct repair_goal {
  double bound;  ///< on each worker's time
  cut_policy policy;
  index_t deadline;  ///< on the effort
  bool fresh;        ///< whether the tree holds nothing yet
};

class tree_repair {
 public:
  /// `expected_effort` sizes the memory of failures. The root must have two workers or more.
  tree_repair(const balance_loads& loads, const region_rules& rules, worker_pool& pool,
              cut_guide* guide, const region& root, index_t expected_effort, effort& spent,
              budget& work)
      : loads_(loads),
        rules_(rules),
        pool_(pool),
        guide_(guide),
        root_(root),
        effort_(spent),
        work_(work),
        ranking_(loads, rules, pool, guide, spent),
        frames_(work),
        cuts_(work),
        failure_slots_(std::bit_ceil(static_cast<std::size_t>(std::clamp(
            expected_effort / effort_per_failure, least_failure_slots, most_failure_slots)))),
        failed_(work) {}

  /// Must come before the first goal, and before any that is not just a tighter one.
  void forget_failures() {
    failed_.clear();
    failed_.resize(failure_slots_);
  }

  /// Makes the tree meet the goal, or spoils it and returns false.
  bool run(cut_tree& tree, const repair_goal& goal) { return run(tree, goal, {root_, 0}); }

  /// The same for a subtree, whose workers can take its load. It leaves the other nodes alone.
  GRIDALG_SHARED bool run(cut_tree& tree, const repair_goal& goal, const branch& top) {
    pool_.set_bound(goal.bound, loads_.sum(root_.area).load);
    policy_ = goal.policy;
    tree_ = tree.data();
    frames_.clear();
    cuts_.clear();
    answer last = ask(top, !goal.fresh, goal.deadline);
    if (last == answer::pending) frames_.back().deadline = goal.deadline;
    while (!frames_.empty()) {
      if (!goal.fresh) work_.spend(steps_per_frame);
      last = resume(frames_.back(), last);
    }
    return last == answer::met;
  }

 private:
  static constexpr std::uint64_t steps_per_frame = 16;
  /// A region of j workers may take this times j^1.5: time for a few cuts at each level, or for
  /// nearly all in a thorough search.
  static constexpr double usual_ration = 150;
  static constexpr double thorough_ration = 15'000;
  static constexpr index_t cuts_compared_per_effort = 32;
  static constexpr index_t effort_per_failure = 16;
  static constexpr index_t least_failure_slots = 64;
  static constexpr index_t most_failure_slots = 1 << 20;  // more would only miss the cache

  // With `met`, the outcome is in result_.
  enum class answer { pending, met, failed };

  // A region that waits for the answer about one side of its cut.
  struct frame {
    branch at;
    std::size_t first_cut;  // in cuts_
    index_t deadline;
    bool inherited;  // whether the cut is still the one from the last tree
    bool proposed = false;
    bool on_second = false;
    bool other_side_done = false;
    outcome other_side{};
  };

  [[nodiscard]] GRIDALG_SHARED bool fits(const region& whole) const {
    return loads_.sum(whole.area).load <= pool_.capacity(whole.workers);
  }

  // A collision can only lose a cut, so the hash stands for the region.
  [[nodiscard]] std::uint64_t hash_of(const region& whole) const {
    const auto [row, col, rows, cols] = whole.area;
    const index_t stride = rules_.of_parts().units().cols + 1;
    const index_t first_worker = pool_.equal() ? 0 : whole.workers.first;
    const auto add = [](std::uint64_t hash, index_t number) {
      return hash_in(hash, static_cast<std::uint64_t>(number));
    };
    return add(add(add(add(0, first_worker), whole.workers.size), row * stride + col),
               rows * stride + cols);
  }

  std::uint64_t& failure_slot(std::uint64_t hash) {
    return failed_[static_cast<std::size_t>(hash) & (failure_slots_ - 1)];
  }

  GRIDALG_SHARED answer ask(const branch& at, bool inherited, index_t deadline) {
    const auto& [area, workers] = at.whole;
    if (workers.size == 1) {
      result_ = {pool_.time(workers.first, loads_.sum(area).load),
                 guide_ != nullptr ? guide_->traffic_to(area) : 0};
      return answer::met;
    }
    if (inherited && tree_[at.node].result.time <= pool_.bound()) {
      result_ = tree_[at.node].result;
      return answer::met;
    }
    effort_.add(1);
    const std::uint64_t hash = hash_of(at.whole);
    if (failure_slot(hash) == hash || (at.node == 0 && !fits(at.whole))) return answer::failed;
    const auto size = static_cast<double>(workers.size);
    const double ration = policy_.thorough ? thorough_ration : usual_ration;
    const double allowed = (std::min)(ration * size * std::sqrt(size),
                                      static_cast<double>(deadline - effort_.total()));
    frames_.push_back(
        {at, cuts_.size(), effort_.total() + static_cast<index_t>(allowed), inherited});
    return answer::pending;
  }

  // Gives the top frame the answer that it waits for, and returns one for the frame then on top.
  answer resume(frame& top, answer side) {
    tree_node& node = tree_[top.at.node];
    if (side == answer::met && top.other_side_done) {
      result_.add(top.other_side);
      result_.traffic += rules_.length_of(top.at.whole, node.cut);
      node.result = result_;
      return finish(answer::met);
    }
    if (side == answer::met) {
      top.other_side_done = true;
      top.other_side = result_;
      top.on_second = !top.on_second;
    } else if (side == answer::failed || !top.inherited || !sides_fit(top.at.whole, node.cut)) {
      top.inherited = top.other_side_done = false;
      if (!next_cut(top)) {
        const std::uint64_t hash = hash_of(top.at.whole);
        failure_slot(hash) = hash;
        return finish(answer::failed);
      }
    }
    return ask(top.at.side(rules_, node.cut, top.on_second), top.inherited, top.deadline);
  }

  [[nodiscard]] bool sides_fit(const region& whole, const region_cut& cut) const {
    return fits(rules_.side(whole, cut, false)) && fits(rules_.side(whole, cut, true));
  }

  bool next_cut(frame& top) {
    if (effort_.total() > top.deadline) return false;
    if (!top.proposed) ranking_.propose(top.at.whole, policy_, cuts_);
    top.proposed = true;
    if (cuts_.size() == top.first_cut) return false;
    effort_.add(static_cast<index_t>(cuts_.size() - top.first_cut) / cuts_compared_per_effort);
    ranked_cut& best = least_risky(top.first_cut);
    tree_[top.at.node].cut = best.cut;
    top.on_second = best.second_is_tighter;
    best = cuts_.back();
    cuts_.pop_back();
    return true;
  }

  ranked_cut& least_risky(std::size_t first) {
    pacer pace(work_, bytes_of<ranked_cut> / 8);
    ranked_cut* best = cuts_.data() + first;
    for (ranked_cut* cut = best + 1; cut != cuts_.end(); ++cut, pace.tick()) {
      if (cut->risk < best->risk) best = cut;
    }
    return *best;
  }

  answer finish(answer given) {
    cuts_.truncate(frames_.back().first_cut);
    frames_.pop_back();
    return given;
  }

  const balance_loads& loads_;
  const region_rules& rules_;
  worker_pool& pool_;
  const cut_guide* guide_;
  region root_;
  effort& effort_;
  budget& work_;
  cut_ranking ranking_;
  cut_policy policy_;
  tree_node* tree_ = nullptr;
  outcome result_{};
  metered_vector<frame> frames_;
  metered_vector<ranked_cut> cuts_;
  std::size_t failure_slots_;
  metered_vector<std::uint64_t> failed_;
};

}  // namespace gridalg::detail::partition::balance
