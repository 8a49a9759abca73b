// Some guillotine partition that meets the rules, whatever the loads.
#pragma once

#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/common/even_blocks.hpp>
#include <gridalg/detail/partition/guillotine/search.hpp>

namespace gridalg::detail::partition::guillotine {

/// Returns false only if there is none. The parts are in units, each cut's first side first.
GRIDALG_SHARED inline bool any_partition(const part_rules& rules, index_t parts,
                                         metered_vector<rect>& found) {
  if (!rules.may_hold(rules.whole(), parts)) return false;
  found.resize(static_cast<std::size_t>(parts));
  if (even_blocks(rules, found.data(), parts)) return true;
  found.clear();
  return guillotine_search(nullptr, true, rules, found.work()).find(parts, harder::unknown, found);
}

}  // namespace gridalg::detail::partition::guillotine
