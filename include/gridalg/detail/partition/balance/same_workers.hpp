// Hands new parts to the workers who already hold the most of their load: a matching of the most
// gain.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/graph/bipartite_matching.hpp>
#include <gridalg/detail/partition/balance/balance_loads.hpp>
#include <gridalg/detail/partition/common/part_index.hpp>
#include <span>
#include <utility>
#include <vector>

namespace gridalg::detail::partition::balance {

/// The matching takes a pass for each distinct gain, so for many parts, or in haste, it tells only
/// so many levels of load apart.
inline std::int64_t levels_of_load(std::int64_t parts, bool in_haste) {
  return in_haste ? 2 : (std::max)((std::int64_t{1} << 24) / parts / parts, std::int64_t{32});
}

/// The new parts in the order of the earlier ones. No limit stops it.
GRIDALG_SHARED inline std::vector<rect> with_same_workers(const balance_loads& loads,
                                                          std::span<const rect> earlier,
                                                          const std::vector<rect>& parts,
                                                          bool in_haste) {
  const limits none{.memory = highest<std::size_t>};
  budget work(none);
  const graph::id count = graph::to_id(2 * parts.size()) / 2;
  const std::int64_t level = loads.heaviest(parts) / levels_of_load(count, in_haste) + 1;
  metered_vector<graph::edge> edges(work);
  const part_index index(earlier, work);
  for (graph::id part = 0; part < count; ++part) {
    index.for_each_meeting(parts[part], [&](std::size_t worker) {
      // A part that has not changed keeps its worker even if it has no load.
      const std::int64_t kept =
          ceil_div(loads.sum(intersection(earlier[worker], parts[part])).load, level);
      edges.push_back(
          {static_cast<graph::id>(worker), count + part,
           static_cast<std::uint64_t>(earlier[worker] == parts[part] ? kept + 1 : kept)});
    });
  }
  graph::bipartite_matching pairs(2 * count, std::move(edges));
  pairs.colour();
  pairs.grow(std::ssize(parts));
  std::vector<rect> handed(count);
  for (graph::id worker = 0, spare = count; worker < count; ++worker) {
    graph::id mate = pairs.mate_of(worker);
    if (mate == graph::none) {
      while (pairs.mate_of(spare) != graph::none) ++spare;
      mate = spare++;
    }
    handed[worker] = parts[mate - count];
  }
  return handed;
}

}  // namespace gridalg::detail::partition::balance
