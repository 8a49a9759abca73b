// The partition that needs no look at the loads: bands across the grid, each cut into equal blocks.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/partition/common/rules.hpp>

namespace gridalg::detail::partition {

/// The line at or before a fraction of an axis, as far as the sizes allow, for the end of a piece
/// that begins at `first` and has `pieces_after` after it.
GRIDALG_SHARED inline index_t even_line(const axis_units& line, index_t first, index_t pieces_after,
                                        index_t numerator, index_t denominator) {
  if (pieces_after == 0) return line.units;
  const index_t even =
      line.units / denominator * numerator +
      static_cast<index_t>(std::int64_t{line.units % denominator} * numerator / denominator);
  return std::clamp(
      even, (std::max)(first + line.least, line.units - line.span(pieces_after, line.units)),
      (std::min)(first + line.most, line.usable - pieces_after * line.least));
}

/// The numbers of bands of rows, or of columns, whose blocks can meet `.min_size` and `.max_size`.
/// The grid must have room for a part.
GRIDALG_SHARED inline index_range band_counts(const part_rules& rules, axis along, index_t parts) {
  const rect all = rules.whole();
  return {(std::max)(rules.fewest(all, along), ceil_div(parts, rules.capacity(all, other(along)))),
          (std::min)(rules.capacity(all, along), parts / rules.fewest(all, other(along)))};
}

/// One of those numbers of bands. Where some have a block more, either the blocks have equal areas
/// or the bands equal depths.
struct banding {
  axis along;
  index_t bands;
  bool equal_depths = false;
};

/// Shows `accepts` each block, in units, until it returns false or a block fails `.max_aspect`.
/// Returns whether neither happened.
template <class Accepts>
bool for_each_block(const part_rules& rules, banding layout, index_t parts, Accepts accepts) {
  const auto [along, bands, equal_depths] = layout;
  for (index_t band = 0, laid = 0, top = 0; band < bands; ++band) {
    const index_t count = (parts - laid) / (bands - band);
    laid += count;
    const index_t bottom = even_line(rules.on(along), top, bands - band - 1,
                                     equal_depths ? band + 1 : laid, equal_depths ? bands : parts);
    for (index_t i = 1, left = 0; i <= count; ++i) {
      const index_t right = even_line(rules.on(other(along)), left, count - i, i, count);
      const rect block = along == axis::rows ? rect{top, left, bottom - top, right - left}
                                             : rect{left, top, right - left, bottom - top};
      if (!rules.is_short_enough(block) || !accepts(block)) return false;
      left = right;
    }
    top = bottom;
  }
  return true;
}

GRIDALG_SHARED inline bool lay_bands(const part_rules& rules, banding layout, rect* blocks,
                                     index_t parts) {
  return for_each_block(rules, layout, parts, [&](const rect& block) {
    *blocks++ = block;
    return true;
  });
}

/// Writes nearly square blocks, and returns whether they meet the rules. If the grid may hold so
/// many parts, only `.max_aspect` can make it fail.
GRIDALG_SHARED inline bool even_blocks(const part_rules& rules, rect* blocks, index_t parts) {
  if (!rules.may_hold(rules.whole(), parts)) return false;
  const rect cells = rules.in_cells(rules.whole());
  for (const index_t more : {0, 1, -1}) {
    for (const axis along : {axis::rows, axis::cols}) {
      const index_range allowed = band_counts(rules, along, parts);
      if (allowed.empty()) continue;
      const double for_squares =
          std::sqrt(static_cast<double>(parts) * static_cast<double>(extent(cells, along)) /
                    static_cast<double>(extent(cells, other(along))));
      const index_t bands = std::clamp(static_cast<index_t>(std::round(for_squares)) + more,
                                       allowed.first, allowed.last);
      if (lay_bands(rules, {along, bands}, blocks, parts) ||
          lay_bands(rules, {along, bands, true}, blocks, parts))
        return true;
    }
  }
  return false;
}

}  // namespace gridalg::detail::partition
