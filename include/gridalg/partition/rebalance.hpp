// Mends a partition after its loads have changed, moving little.
#pragma once

#include <gridalg/detail/partition/balance/rebalancer.hpp>
#include <gridalg/errors.hpp>
#include <gridalg/partition/rebalance_options.hpp>
#include <gridalg/partition/rebalance_result.hpp>
#include <gridalg/sums/sum_t.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <span>

namespace gridalg {

/// Brings `max_load` within `.tolerance` of `lower_bound`, or as near as it can, and moves as
/// little load to other workers as it can. Part i stays worker i's. Parts that already meet the
/// tolerance and the other options come back as they were. They may be any partition, with gaps
/// where there is no load.
///
/// At a limit it does as balance does, but returns the earlier parts if it has none better.
///
/// Takes about three times as long as balance plus up to half a second, and 20 bytes a cell.
/// @throws std::out_of_range if an earlier part lies outside the grid.
/// @throws std::invalid_argument if they overlap or leave load uncovered, for a negative tolerance,
///         and as balance does.
template <grid_argument Grid>
[[nodiscard]] auto rebalance(const Grid& load, std::span<const rect> earlier,
                             const rebalance_options& options = {})
    -> rebalance_result<sum_t<Grid>> {
  detail::partition::require_number_cells<cell_t<Grid>>();
  return detail::partition::balance::rebalanced(detail::row_source(load), earlier, options);
}

}  // namespace gridalg
