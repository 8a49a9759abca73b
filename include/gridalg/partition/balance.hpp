// Shares a grid of loads among many workers, each of whom gets a rectangle.
#pragma once

#include <gridalg/detail/partition/balance/balancer.hpp>
#include <gridalg/errors.hpp>
#include <gridalg/partition/balance_options.hpp>
#include <gridalg/partition/balance_result.hpp>
#include <gridalg/sums/sum_t.hpp>
#include <gridalg/sums/sum_traits.hpp>

namespace gridalg {

/// Cuts a grid of loads into `parts` rectangles, in row order, whose largest sum is near the least
/// possible, and keeps the cuts short. `lower_bound` says how near. It is never heavier than plain
/// equal blocks.
///
/// If `.time`, `.steps` or `.on_progress` stops it, it returns the best partition found, or blocks
/// of nearly equal area if it has found none yet.
///
/// Takes O((rows * cols + parts) * log(parts)) time, 16 bytes a cell and 120 bytes a part.
/// @throws no_solution for more parts than cells, or if no guillotine cuts meet the options.
/// @throws std::invalid_argument for no parts, a malformed option, or a load that is negative or
///         not finite.
/// @throws std::overflow_error if a sum of the result does not fit its type.
/// @throws limit_exceeded at a limit, if it has no partition to return.
template <grid_argument Grid>
[[nodiscard]] auto balance(const Grid& load, index_t parts, const balance_options& options = {})
    -> balance_result<sum_t<Grid>> {
  detail::partition::require_number_cells<cell_t<Grid>>();
  return detail::partition::balance::among_equals(detail::row_source(load), parts, options);
}

}  // namespace gridalg
