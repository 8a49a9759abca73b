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
#include <gridalg/detail/partition/common/state_table.hpp>

namespace gridalg::detail::cutting {

/// What a subtree achieves.
struct outcome {
  double time;     ///< of its slowest part
  index_t length;  ///< of all its cuts, in cells
};

/// A node is followed by the nodes of its first side and then of its second. A region of j workers
/// has j - 1, so its subtree can be replaced where it stands.
struct tree_node {
  team_cut cut;
  outcome result{};
};
using cut_tree = metered_vector<tree_node>;

/// A region and the index of its node.
struct branch {
  region whole;
  std::size_t node;

  [[nodiscard]] GRIDALG_INLINE branch side(const region_rules& rules, const team_cut& cut,
                                           bool second) const {
    return {rules.side(whole, cut, second),
            node + (second ? static_cast<std::size_t>(cut.before) : 1)};
  }
};

class tree_repair {
 public:
  cut_ranking ranking;
  index_t work_done = 0;

  /// `expected_work` sizes the memory of failures.
  tree_repair(const balance_loads& loads, const region_rules& rules, const workforce& crew,
              index_t expected_work, budget& work)
      : ranking(loads, rules, crew),
        loads_(loads),
        rules_(rules),
        crew_(crew),
        work_(work),
        frames_(work),
        cuts_(work),
        failed_(std::bit_ceil(
                    static_cast<std::size_t>(std::clamp<index_t>(expected_work / 16, 64, 1 << 20))),
                0, work) {}

  void forget_failures() { std::fill(failed_.begin(), failed_.end(), 0); }

  /// Makes the tree meet the crew's bound before work_done passes the deadline, or spoils it and
  /// returns false. A `fresh` tree holds nothing yet, and no limit stops its making. The root must
  /// have two workers or more.
  bool run(cut_tree& tree, const region& root, bool fresh, index_t deadline) {
    tree_ = tree.data();
    frames_.clear();
    cuts_.clear();
    answer last = ask({root, 0}, !fresh, deadline);
    if (last == answer::pending) frames_.back().deadline = deadline;
    while (!frames_.empty()) {
      if (!fresh) work_.spend(16);
      last = resume(frames_.back(), last);
    }
    return last == answer::met;
  }

 private:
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

  [[nodiscard]] bool fits(const region& whole) const {
    return loads_.sum(whole.area).load <= crew_.capacity(whole.workers);
  }

  [[nodiscard]] index_t length_of(const region& whole, const team_cut& cut) const {
    return extent(rules_.of_parts().in_cells(whole.area), other(cut.along));
  }

  // A collision can only lose a cut, so the hash stands for the region.
  [[nodiscard]] std::uint64_t hash_of(const region& whole) const {
    const auto [row, col, rows, cols] = whole.area;
    const index_t stride = rules_.of_parts().units().cols + 1;
    const index_t first_worker = crew_.equal() ? 0 : whole.workers.first;
    return hash_in(
        hash_in(hash_in(hash_in(0, first_worker), whole.workers.size), row * stride + col),
        rows * stride + cols);
  }

  std::uint64_t& failure_slot(std::uint64_t hash) { return failed_[hash & (failed_.size() - 1)]; }

  answer ask(const branch& at, bool inherited, index_t deadline) {
    const auto& [area, workers] = at.whole;
    if (workers.size == 1) {
      result_ = {crew_.time(workers.first, loads_.sum(area).load), 0};
      return answer::met;
    }
    if (inherited && tree_[at.node].result.time <= crew_.bound()) {
      result_ = tree_[at.node].result;
      return answer::met;
    }
    ++work_done;
    const std::uint64_t hash = hash_of(at.whole);
    if (failure_slot(hash) == hash || (at.node == 0 && !fits(at.whole))) return answer::failed;
    const auto size = static_cast<double>(workers.size);
    const double ration = ranking.policy.thorough ? 15'000 : 150;
    const double allowed =
        (std::min)(ration * size * std::sqrt(size), static_cast<double>(deadline - work_done));
    frames_.push_back({at, cuts_.size(), work_done + static_cast<index_t>(allowed), inherited});
    return answer::pending;
  }

  // Gives the top frame the answer that it waits for, and returns one for the frame then on top.
  answer resume(frame& top, answer side) {
    tree_node& node = tree_[top.at.node];
    if (side == answer::met && top.other_side_done) {
      result_.time = (std::max)(result_.time, top.other_side.time);
      result_.length += top.other_side.length + length_of(top.at.whole, node.cut);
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

  [[nodiscard]] bool sides_fit(const region& whole, const team_cut& cut) const {
    return fits(rules_.side(whole, cut, false)) && fits(rules_.side(whole, cut, true));
  }

  bool next_cut(frame& top) {
    if (work_done > top.deadline) return false;
    if (!top.proposed) work_done += ranking.propose(top.at.whole, cuts_);
    top.proposed = true;
    const std::span<ranked_cut> left = std::span(cuts_).subspan(top.first_cut);
    if (left.empty()) return false;
    work_done += std::ssize(left) / 32;
    ranked_cut& best =
        *std::min_element(left.begin(), left.end(),
                          [](const ranked_cut& a, const ranked_cut& b) { return a.risk < b.risk; });
    tree_[top.at.node].cut = best.cut;
    top.on_second = best.second_is_tighter;
    best = cuts_.back();
    cuts_.pop_back();
    return true;
  }

  answer finish(answer given) {
    cuts_.resize(frames_.back().first_cut);
    frames_.pop_back();
    return given;
  }

  const balance_loads& loads_;
  const region_rules& rules_;
  const workforce& crew_;
  budget& work_;
  tree_node* tree_ = nullptr;
  outcome result_{};
  metered_vector<frame> frames_;
  metered_vector<ranked_cut> cuts_;
  metered_vector<std::uint64_t> failed_;
};

}  // namespace gridalg::detail::cutting
