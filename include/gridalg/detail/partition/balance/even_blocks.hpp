// The partition that needs no look at the loads: bands across the grid, each cut into equal blocks.
// It is what a balance returns when its search has found none.
#pragma once

#include <algorithm>
#include <cmath>
#include <gridalg/detail/partition/common/rules.hpp>
#include <vector>

namespace gridalg::detail::partition::balance {

/// The line nearest to a fraction of an axis, for the end of a piece that begins at `first` and has
/// `pieces_after` after it.
GRIDALG_SHARED inline index_t even_line(const axis_units& line, index_t first, index_t pieces_after,
                                        index_t numerator, index_t denominator) {
  if (pieces_after == 0) return line.units;
  const index_t nearest =
      line.units / denominator * numerator +
      static_cast<index_t>((std::int64_t{line.units % denominator} * numerator + denominator / 2) /
                           denominator);
  return std::clamp(nearest, first + line.least, line.usable - pieces_after * line.least);
}

/// Lays the blocks in so many bands of rows, or of columns. Returns whether they meet the rules.
GRIDALG_SHARED inline bool lay_bands(const part_rules& rules, axis along, index_t bands,
                                     rect* blocks, index_t parts) {
  for (index_t band = 0, laid = 0, top = 0; band < bands; ++band) {
    const index_t count = (parts - laid) / (bands - band);
    const index_t bottom = even_line(rules.on(along), top, bands - band - 1, laid + count, parts);
    for (index_t i = 1, left = 0; i <= count; ++i) {
      const index_t right = even_line(rules.on(other(along)), left, count - i, i, count);
      blocks[laid] = along == axis::rows ? rect{top, left, bottom - top, right - left}
                                         : rect{left, top, right - left, bottom - top};
      if (!rules.may_hold(blocks[laid++], 1)) return false;
      left = right;
    }
    top = bottom;
  }
  return true;
}

/// Writes the blocks, in units, and returns whether they meet the rules. If the grid has room for
/// so many parts, only `.max_aspect` can make it fail.
GRIDALG_SHARED inline bool even_blocks(const part_rules& rules, rect* blocks, index_t parts) {
  const rect cells = rules.in_cells(rules.whole());
  for (const index_t more : {0, 1, -1}) {
    for (const axis along : {axis::rows, axis::cols}) {
      const double for_squares =
          std::sqrt(static_cast<double>(parts) * static_cast<double>(extent(cells, along)) /
                    static_cast<double>(extent(cells, other(along))));
      const index_t bands = std::clamp(static_cast<index_t>(std::round(for_squares)) + more,
                                       ceil_div(parts, rules.capacity(rules.whole(), other(along))),
                                       (std::min)(parts, rules.capacity(rules.whole(), along)));
      if (lay_bands(rules, along, bands, blocks, parts)) return true;
    }
  }
  return false;
}

}  // namespace gridalg::detail::partition::balance
