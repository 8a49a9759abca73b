// Visits every partition.
#pragma once

#include <concepts>
#include <gridalg/detail/partition/enumerate/visit_all.hpp>
#include <gridalg/partition/part_count.hpp>
#include <gridalg/partition/partition_options.hpp>
#include <span>

namespace gridalg {

/// Calls `visit(std::span<const rect>)` once for each partition of a grid into `parts` rectangles,
/// or into `any_number`. They come in row order of their corners, and last for that call. The
/// visitor may return false to stop; the result is whether the walk finished.
///
/// Takes O(1) time a partition for a given number of parts, and O(parts^2) memory at most.
/// @throws std::invalid_argument for a negative size or number of parts, or a malformed option.
/// @throws limit_exceeded at a limit.
template <std::invocable<std::span<const rect>> Visitor>
bool for_each_partition(shape size, part_count parts, Visitor&& visit,
                        const partition_options& options = {}) {
  return detail::partition::enumerate::visit_all(size, parts, visit, options);
}

}  // namespace gridalg
