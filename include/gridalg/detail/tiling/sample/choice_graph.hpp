// The semiring of the sampler, which keeps the whole sweep as a graph: a product is a node that
// places a piece, and a sum is a node that forks.
//
// Exact counts would need numbers as long as the board is large. Instead each node has a short
// floating-point bound, rounded up, so that a fork's bound is at least the sum of its branches'.
// A walk from the root takes a branch with probability exactly (its bound) / (the fork's bound),
// and starts again in the sliver that is left. The quotients cancel along any path, so every tiling
// comes out with the same probability, 1 / (the root's bound).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/sweep/tiling_sweep.hpp>
#include <gridalg/tiling/placement.hpp>
#include <memory>
#include <utility>
#include <vector>

namespace gridalg::detail::tiling::sample {

/// A list that outlives the budget which it grows under. It lies in blocks, and so is never copied.
template <class Item>
class block_list {
 public:
  const Item& operator[](std::uint32_t index) const {
    return blocks_[index / block][index % block];
  }

  /// Returns the item's index, which is below 2^31.
  std::uint32_t append(const Item& item, budget& work) {
    if (size_ % block == 0) [[unlikely]]
      add_block(work);
    blocks_.back()[size_ % block] = item;
    return size_++;
  }

 private:
  static constexpr std::uint32_t block = 256;

  GRIDALG_SHARED void add_block(budget& work) {
    if (size_ >> 31 != 0) budget::out_of_reach("the sampler has more choices than it can number");
    work.reserve(block * sizeof(Item) +
                 3 * sizeof(blocks_[0]));  // with the list of blocks as it doubles
    blocks_.push_back(std::make_unique<Item[]>(block));
  }

  std::vector<std::unique_ptr<Item[]>> blocks_;
  std::uint32_t size_ = 0;
};

/// With `Digits` binary digits in a bound, a walk starts again at a fork once in 2^(Digits - 2)
/// times at the most.
template <int Digits = 32>
struct choice_graph {
  using node_id = std::uint32_t;
  static constexpr node_id start = 0;
  /// In `second`, marks the index of a placement.
  static constexpr node_id places = node_id{1} << 31;

  struct node {
    std::uint32_t mantissa;  // the bound is mantissa * 2^exponent
    std::uint32_t exponent;
    node_id first;  // the node before the placement, or the branch with the larger exponent
    node_id second;
  };

  block_list<node> nodes;
  block_list<placement> placements;
  node_id root = start;

  [[nodiscard]] node fork(node_id first, node_id second) const {
    if (nodes[first].exponent < nodes[second].exponent) std::swap(first, second);
    const node& larger = nodes[first];
    const node& lesser = nodes[second];
    const std::uint32_t gap = (std::min)(larger.exponent - lesser.exponent, std::uint32_t{32});
    const std::uint64_t sum = larger.mantissa + ((lesser.mantissa - std::uint64_t{1}) >> gap) + 1;
    const auto carry = static_cast<std::uint32_t>(sum >> Digits);
    return {static_cast<std::uint32_t>((sum + carry) >> carry), larger.exponent + carry, first,
            second};
  }

  template <class Bits>
  [[nodiscard]] std::vector<placement> sample(Bits& random) const {
    std::vector<placement> placed;
    for (node_id at = root; at != start;) {
      const node& here = nodes[at];
      if (here.second >= places) {
        placed.push_back(placements[here.second - places]);
        at = here.first;
      } else if (!take_branch(here, random, at)) {
        placed.clear();
        at = root;
      }
    }
    std::reverse(placed.begin(), placed.end());
    return placed;
  }

 private:
  /// Draws a real number below the fork's bound, to as many digits as it takes to place it.
  template <class Bits>
  bool take_branch(const node& here, Bits& random, node_id& branch) const {
    const node& larger = nodes[here.first];
    const node& lesser = nodes[here.second];
    std::uint64_t point =
        random.below(std::uint64_t{here.mantissa} << (here.exponent - larger.exponent));
    branch = point < larger.mantissa ? here.first : here.second;
    if (point < larger.mantissa) return true;
    point -= larger.mantissa;
    for (std::uint32_t gap = larger.exponent - lesser.exponent; gap > 0 && point < lesser.mantissa;
         --gap) {
      point = 2 * point + random.take(1);
    }
    return point < lesser.mantissa;
  }
};

template <class Graph>
class recording_choices {
 public:
  using weight = typename Graph::node_id;

  recording_choices(Graph& graph, const problem& task) : graph_(graph), task_(task) {
    graph.nodes.append({1, 0, Graph::start, Graph::start}, task.work);
  }

  static weight one() { return Graph::start; }
  static index_t factor_of(index_t tag) { return tag; }

  bool extend(weight& path, index_t tag) {
    if (tag == sweep::untagged) return true;
    if (tag != last_tag_) [[unlikely]]
      record(tag);
    const auto& before = graph_.nodes[path];
    path = graph_.nodes.append(
        {before.mantissa, before.exponent, path, Graph::places + last_placed_}, task_.work);
    return true;
  }

  void merge(weight& sum, weight other) {
    sum = graph_.nodes.append(graph_.fork(sum, other), task_.work);
  }
  static void collect(const sweep::run& /*states*/) {}

 private:
  GRIDALG_SHARED void record(index_t tag) {
    last_placed_ = graph_.placements.append(task_.placement_of(tag), task_.work);
    last_tag_ = tag;
  }

  Graph& graph_;
  const problem& task_;
  index_t last_tag_ = sweep::untagged;
  std::uint32_t last_placed_ = 0;
};

/// Returns whether there is a tiling.
template <class Graph>
bool record_tilings(Graph& graph, const problem& task) {
  recording_choices<Graph> recorder(graph, task);
  const auto root = sweep::sum_over_tilings(task, recorder, 0, [](const auto&) { return false; });
  graph.root = root.value_or(Graph::start);
  return root.has_value();
}

}  // namespace gridalg::detail::tiling::sample
