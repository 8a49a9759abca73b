// Puts parts in row order of their corners, by a counting sort of their top rows.
//
// Parts with one top row must already come from left to right. The leaves of a tree of guillotine
// cuts do, since the cut that first parts two of them runs down between them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/grid/geometry.hpp>
#include <vector>

namespace gridalg::detail::partition {

/// Parts in one column of units come in order, so they need just one bucket.
constexpr index_t row_buckets(shape units) { return units.cols > 1 ? units.rows : 1; }

/// What in_row_order takes besides its result. The caller counts it beforehand, so that no limit
/// can stop the sort.
constexpr std::size_t bytes_to_order(shape units) {
  return sizeof(std::size_t) * (static_cast<std::size_t>(row_buckets(units)) + 1) + cache_line;
}

GRIDALG_SHARED inline std::vector<rect> in_row_order(const rect* parts, std::size_t count,
                                                     shape units) {
  const index_t last = row_buckets(units) - 1;
  buffer<std::size_t> starts(last + 2, 0);
  for (std::size_t i = 0; i < count; ++i) ++starts[(std::min)(parts[i].row, last) + 1];
  for (index_t row = 0; row < last; ++row) starts[row + 1] += starts[row];
  std::vector<rect> ordered(count);
  for (std::size_t i = 0; i < count; ++i)
    ordered[starts[(std::min)(parts[i].row, last)]++] = parts[i];
  return ordered;
}

}  // namespace gridalg::detail::partition
