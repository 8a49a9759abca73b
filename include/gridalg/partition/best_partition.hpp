// The best partition, proven.
#pragma once

#include <gridalg/detail/partition/best/solve.hpp>
#include <gridalg/errors.hpp>
#include <gridalg/partition/objective.hpp>
#include <gridalg/partition/partition_options.hpp>
#include <gridalg/partition/partition_result.hpp>
#include <gridalg/sums/sum_t.hpp>
#include <gridalg/sums/sum_traits.hpp>

namespace gridalg {

/// The partition of a grid into `parts` rectangles whose sums are best for the objective. It is the
/// true optimum, with negative cells, floats and products of any size.
///
/// Takes O(rows * cols) time and memory for a table, then a search that grows quickly with `parts`.
/// @throws no_solution if no partition has that many parts and meets the options.
/// @throws std::invalid_argument for no parts, a malformed option, or a cell that is not finite.
/// @throws std::overflow_error if a sum of the result does not fit its type.
/// @throws limit_exceeded at a limit.
template <grid_argument Grid>
[[nodiscard]] auto best_partition(const Grid& cells, index_t parts, objective goal,
                                  const partition_options& options = {})
    -> partition_result<sum_t<Grid>> {
  detail::partition::require_number_cells<cell_t<Grid>>();
  return detail::partition::best::solve(detail::row_source(cells), parts, goal, options);
}

}  // namespace gridalg
