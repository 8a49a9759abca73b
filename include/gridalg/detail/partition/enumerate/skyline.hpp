// The outline of the parts placed so far, and the parts that can come next.
//
// The next part always starts at the first uncovered unit in row order, so what is covered hangs
// from the top edge. Its outline is a list of level segments, each given by the first uncovered
// unit of its run of columns. The fewest rectangles that finish the grid, its `need`, is the number
// of its levels, where equal levels are one unless a segment between them hangs lower.
#pragma once

#include <algorithm>
#include <gridalg/detail/partition/common/rules.hpp>
#include <span>

namespace gridalg::detail::partition::enumerate {

/// The rectangles that start at one corner and have these heights and widths.
struct part_choices {
  cell corner;
  index_range rows;
  index_range cols;

  [[nodiscard]] bool empty() const { return rows.empty() || cols.empty(); }
};

struct skyline {
  std::span<const cell> segments;
  std::size_t open;  ///< the first of the highest segments, where the next part starts
  const part_rules& rules;

  /// Calls offer(choices, the need that they leave) for all parts that leave a need of at most
  /// `most`, and no gap below `.min_size` under them or to their right.
  ///
  /// It lowers the part's bottom past each wall, the nearest segment on either side that hangs as
  /// low. Ending level with a wall adds no level; passing two equal walls makes theirs count twice.
  template <class Offer>
  void for_each_choice(index_t need, index_t most, Offer offer) const {
    const index_t floor = rules.units().rows;
    std::size_t left = open;
    std::size_t right = open + 1;
    for (index_t bottom = segments[open].row + 1; need - 1 <= most;) {
      while (left > 0 && segments[left - 1].row < bottom) --left;
      while (right < segments.size() && segments[right].row < bottom) ++right;
      const index_t left_wall = left > 0 ? segments[left - 1].row : floor;
      const index_t right_wall = right < segments.size() ? segments[right].row : floor;
      const index_t wall = (std::min)(left_wall, right_wall);
      if (need <= most) offer_bottoms({bottom, wall - 1}, need, most, offer);
      offer_bottoms({wall, wall}, need - 1, most, offer);
      if (wall == floor) return;
      if (left_wall == right_wall) ++need;
      bottom = wall + 1;
    }
  }

  /// Writes the segments with the part added, at most one more than now, and returns their number.
  std::size_t add(const rect& part, cell* next) const {
    std::size_t count = 0;
    for_each_segment_with(part, [&](cell segment, index_t /*end*/) {
      if (count == 0 || segment.row != next[count - 1].row) next[count++] = segment;
    });
    return count;
  }

  /// What the part leaves uncovered, if it leaves a need of 1.
  [[nodiscard]] GRIDALG_INLINE rect remainder(const rect& part) const {
    const index_t floor = rules.units().rows;
    cell corner{floor, 0};
    index_t right = 0;
    for_each_segment_with(part, [&](cell segment, index_t end) {
      if (segment.row < corner.row) corner = segment;
      if (segment.row < floor) right = end;
    });
    return {corner.row, corner.col, floor - corner.row, right - corner.col};
  }

 private:
  [[nodiscard]] index_t end_of(std::size_t segment) const {
    return segment + 1 < segments.size() ? segments[segment + 1].col : rules.units().cols;
  }

  // `need` is what a part as wide as the segment leaves; a narrower one leaves one more.
  template <class Offer>
  GRIDALG_INLINE void offer_bottoms(index_range bottoms, index_t need, index_t most,
                                    Offer& offer) const {
    const axis_units& down = rules.on(axis::rows);
    const axis_units& across = rules.on(axis::cols);
    const cell corner = segments[open];
    const index_t last_bottom = bottoms.last < down.units
                                    ? (std::min)(bottoms.last, down.usable - down.least)
                                    : bottoms.last;
    const index_range rows{(std::max)(bottoms.first - corner.row, down.least),
                           last_bottom - corner.row};
    if (rows.empty()) return;
    const index_t end = end_of(open);
    offer(part_choices{corner, rows, {end - corner.col, end - corner.col}}, need);
    const index_range narrower{across.least,
                               (std::min)(end, across.usable) - across.least - corner.col};
    if (need < most && !narrower.empty()) offer(part_choices{corner, rows, narrower}, need + 1);
  }

  // Calls use(segment, its end), and does not merge the segments that the part makes equal.
  template <class Use>
  GRIDALG_INLINE void for_each_segment_with(const rect& part, Use use) const {
    for (std::size_t i = 0; i < segments.size(); ++i) {
      cell segment = segments[i];
      if (i == open) {
        segment.col += part.cols;
        use(cell{part.row + part.rows, part.col}, segment.col);
      }
      if (segment.col < end_of(i)) use(segment, end_of(i));
    }
  }
};

/// The parts that `.max_size` calls for under these segments: no part meets two columns that are a
/// whole part's width apart.
GRIDALG_SHARED inline index_t fewest_to_finish(std::span<const cell> segments,
                                               const part_rules& rules) {
  const axis_units& across = rules.on(axis::cols);
  const index_t floor = rules.units().rows;
  index_t parts = 0;
  index_t end = across.units;  // of the columns that are still to be counted
  for (std::size_t i = segments.size(); i-- > 0;) {
    const auto [row, col] = segments[i];
    if (row == floor) {
      end = (std::min)(end, col);
    } else if (end > col) {
      const rect below{row, col, floor - row, end - col};
      const index_t columns = rules.fewest(below, axis::cols);
      parts += columns * rules.fewest(below, axis::rows);
      end -= across.span(columns, end);
    }
  }
  return parts;
}

}  // namespace gridalg::detail::partition::enumerate
