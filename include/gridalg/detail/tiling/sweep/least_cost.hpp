// The (min, +) semiring, with the moves that reach the minimum.
//
// A weight points into a tree of the tagged moves taken so far, in which a node comes after its
// parent. Most branches soon die, so the tree is compacted whenever it has doubled, and stays about
// as large as the list of states.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/grid/geometry.hpp>
#include <optional>
#include <span>

namespace gridalg::detail {

/// Cost must hold the total of any moves of one sweep.
template <class Cost = std::int64_t>
class least_cost {
 public:
  struct weight {
    Cost cost;
    std::uint32_t node;  // counted from 1; 0 before the first tagged move
  };

  /// States that cost more are dropped, which is sound if no move's cost is negative.
  std::optional<Cost> cutoff;

  explicit least_cost(budget& work) : work_(work), tree_(work) {}

  static weight one() { return {0, 0}; }

  /// Forgets every path and keeps the memory. Returns the weight to start a sweep from.
  weight restart() {
    tree_.clear();
    crowded_ = least_crowd;
    return one();
  }

  template <class Move>
  bool extend(weight& path, const Move& move) {
    path.cost += static_cast<Cost>(move.cost);
    if (cutoff && path.cost > *cutoff) return false;
    if (move.tag != Move::untagged) {
      tree_.push_back({move.tag, path.node, 0});
      path.node = static_cast<std::uint32_t>(tree_.size());
    }
    return true;
  }

  static void merge(weight& best, const weight& other) {
    if (other.cost < best.cost) best = other;
  }

  template <class State>
  void collect(std::span<State> states) {
    if (tree_.size() >= crowded_) compact(states);
  }

  /// Calls `visit` with the tag of each tagged move on a path, from the last to the first.
  template <class Visit>
  void trace(const weight& path, Visit visit) const {
    for (std::uint32_t at = path.node; at != 0; at = tree_[at - 1].parent) visit(tree_[at - 1].tag);
  }

 private:
  struct node {
    index_t tag;
    std::uint32_t parent;
    std::uint32_t new_number;  // while compacting; 0 if no path leads through here
  };

  static constexpr std::size_t least_crowd = 1 << 13;

  template <class State>
  void compact(std::span<State> states) {
    if (tree_.size() > highest<std::uint32_t>) work_.out_of_memory(0);
    work_.spend(tree_.size());
    for (const State& held : states) {
      std::uint32_t at = held.weight.node;
      for (; at != 0 && tree_[at - 1].new_number == 0; at = tree_[at - 1].parent) {
        tree_[at - 1].new_number = 1;
      }
    }
    const auto renumbered = [&](std::uint32_t at) {
      return at == 0 ? 0 : tree_[at - 1].new_number;
    };
    std::uint32_t alive = 0;
    for (node& branch : tree_) {
      if (branch.new_number != 0) branch = {branch.tag, renumbered(branch.parent), ++alive};
    }
    for (State& held : states) held.weight.node = renumbered(held.weight.node);
    // A node moves only towards the front, onto one that has been read.
    for (const node branch : tree_) {
      if (branch.new_number != 0) tree_[branch.new_number - 1] = {branch.tag, branch.parent, 0};
    }
    tree_.resize(alive);
    crowded_ = (std::min<std::size_t>)(2 * (tree_.size() + states.size()) + least_crowd,
                                       highest<std::uint32_t>);
  }

  budget& work_;
  metered_vector<node> tree_;
  std::size_t crowded_ = least_crowd;
};

}  // namespace gridalg::detail
