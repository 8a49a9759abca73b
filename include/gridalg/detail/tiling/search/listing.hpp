// Each tiling in turn.
#pragma once

#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/detail/tiling/search/depth_first.hpp>
#include <gridalg/detail/tiling/search/pairing.hpp>
#include <gridalg/detail/visit.hpp>

namespace gridalg::detail::tiling::search {

/// Returns false if the visitor stopped it.
template <class Visitor>
bool list_tilings(const problem& task, Visitor&& visit) {
  if (plainly_has_no_tiling(task) || pairing_rules_out(task)) return true;
  depth_first tilings(task);
  while (tilings.resume() == search_outcome::found) {
    if (!detail::visit_and_continue(visit, tilings.tiling())) return false;
    task.work.watch_clock();
  }
  return true;
}

}  // namespace gridalg::detail::tiling::search
