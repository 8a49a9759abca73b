// The tree of cuts of a given guillotine partition.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/partition/balance/cut_tree.hpp>
#include <gridalg/detail/partition/guillotine/cuts.hpp>

namespace gridalg::detail::partition::balance {

/// The most even cut right across a region whose parts come each cut's first side first. One lies
/// between two parts if the first ends at the region's far edge and the next begins at its near
/// one.
GRIDALG_SHARED inline region_cut middle_cut(const region& whole, const rect* parts) {
  for (index_t tried = 0;; ++tried) {
    const index_t before = guillotine::from_middle({1, whole.workers.size - 1}, tried);
    for (const axis along : {axis::rows, axis::cols}) {
      const auto edge = [&](const rect& area) {
        return start(area, other(along)) + extent(area, other(along));
      };
      const rect& next = parts[before];
      if (edge(parts[before - 1]) == edge(whole.area) &&
          start(next, other(along)) == start(whole.area, other(along)))
        return {start(next, along) - start(whole.area, along), before, along};
    }
  }
}

/// There must be a part for each of two workers or more.
GRIDALG_SHARED inline void grow_tree(cut_tree& tree, const rect* parts, const balance_loads& loads,
                                     const region_rules& rules, const worker_pool& pool) {
  const auto nodes = static_cast<std::size_t>(pool.everyone().size - 1);
  tree.resize(nodes);
  metered_vector<branch> branches(nodes, tree.work());
  branches[0] = {{rules.of_parts().whole(), pool.everyone()}, 0};
  for (const branch& at : branches) {
    tree[at.node].cut = middle_cut(at.whole, parts + at.whole.workers.first);
    for (const bool second : {false, true}) {
      const branch side = at.side(rules, tree[at.node].cut, second);
      if (side.whole.workers.size > 1) branches[side.node] = side;
    }
  }
  for (std::size_t node = nodes; node-- > 0;) {
    auto& [cut, result] = tree[node];
    result = {0, rules.length_of(branches[node].whole, cut)};
    for (const bool second : {false, true}) {
      const auto [side, its_node] = branches[node].side(rules, cut, second);
      result.add(side.workers.size > 1
                     ? tree[its_node].result
                     : outcome{pool.time(side.workers.first, loads.sum(side.area).load), 0});
    }
  }
}

}  // namespace gridalg::detail::partition::balance
