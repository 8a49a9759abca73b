// Counts partitions without visiting them.
#pragma once

#include <cstdint>
#include <gridalg/count_like.hpp>
#include <gridalg/detail/partition/count/count_as.hpp>
#include <gridalg/partition/part_count.hpp>
#include <gridalg/partition/partition_options.hpp>

namespace gridalg {

/// The number of partitions of a grid into `parts` rectangles, or into `any_number`.
///
/// A few parts take no time on any size of grid, unless `.max_aspect` or `.max_size` is set. Many
/// take time and memory in 2^W, where W is the narrow side or half the number of parts, whichever
/// is less.
/// @throws std::overflow_error if the count does not fit a bounded integer type.
/// @throws std::invalid_argument for a negative size or number of parts, or a malformed option.
/// @throws limit_exceeded at a limit.
template <count_like Count = std::uint64_t>
[[nodiscard]] Count count_partitions(shape size, part_count parts,
                                     const partition_options& options = {}) {
  return detail::partition::count::count_as<Count>(size, parts, options);
}

}  // namespace gridalg
