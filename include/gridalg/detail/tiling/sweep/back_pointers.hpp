// The tagged moves that led to each state, as a tree in which a node comes after its parent.
//
// Most branches soon die, so the tree is compacted whenever it has doubled, and stays about as
// large as the list of states.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/sweep/move_list.hpp>
#include <gridalg/detail/tiling/sweep/states.hpp>

namespace gridalg::detail::tiling::sweep {

class back_pointers {
 public:
  /// A node, counted from 1; 0 before the first tagged move.
  using path = std::uint32_t;

  explicit back_pointers(budget& work) : tree_(work) {}

  /// Forgets every path and keeps the memory.
  void clear() {
    tree_.clear();
    crowded_ = least_crowd;
  }

  path extended(path before, index_t tag) {
    if (tag == untagged) return before;
    tree_.push_back({tag, before, 0});
    return static_cast<path>(tree_.size());
  }

  /// For weights that have a `path`.
  template <class Weight>
  void collect(const weighted_run<Weight>& states) {
    if (tree_.size() >= crowded_) compact(states);
  }

  /// Calls `visit` with the tag of each move on a path, from the last to the first.
  template <class Visit>
  void trace(path last, Visit visit) const {
    for (path at = last; at != 0; at = tree_[at - 1].parent) visit(tree_[at - 1].tag);
  }

 private:
  struct node {
    index_t tag;
    path parent;
    path new_number;  // while compacting; 0 if no path leads through here
  };

  static constexpr std::size_t least_crowd = 1 << 13;

  [[nodiscard]] path renumbered(path at) const { return at == 0 ? 0 : tree_[at - 1].new_number; }

  template <class Weight>
  GRIDALG_SHARED void compact(weighted_run<Weight> states) {
    budget& work = tree_.work();
    if (tree_.size() > highest<path>)
      budget::out_of_reach("the sweep has more paths than it can number");
    work.spend(tree_.size());
    for (std::size_t i = 0; i < states.size; ++i) {
      for (path at = states.weight(i).path; at != 0 && renumbered(at) == 0;
           at = tree_[at - 1].parent) {
        work.pace();
        tree_[at - 1].new_number = 1;
      }
    }
    path alive = 0;
    for (node& branch : tree_) {
      work.pace();
      if (branch.new_number != 0) branch = {branch.tag, renumbered(branch.parent), ++alive};
    }
    for (std::size_t i = 0; i < states.size; ++i) {
      work.pace();
      states.weight(i).path = renumbered(states.weight(i).path);
    }
    // A node moves only towards the front, onto one that has been read.
    for (const node branch : tree_) {
      work.pace();
      if (branch.new_number != 0) tree_[branch.new_number - 1] = {branch.tag, branch.parent, 0};
    }
    tree_.truncate(alive);
    crowded_ =
        (std::min<std::size_t>)(2 * (tree_.size() + states.size) + least_crowd, highest<path>);
  }

  metered_vector<node> tree_;
  std::size_t crowded_ = least_crowd;
};

}  // namespace gridalg::detail::tiling::sweep
