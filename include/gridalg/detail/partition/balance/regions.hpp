// What balance cuts: rectangles, each with the workers who will share it.
#pragma once

#include <algorithm>
#include <gridalg/detail/partition/balance/balance_loads.hpp>
#include <gridalg/detail/partition/balance/workers.hpp>
#include <gridalg/detail/partition/common/rules.hpp>
#include <gridalg/partition/balance_options.hpp>

namespace gridalg::detail::partition::balance {

struct region {
  rect area;
  worker_range workers;
};

struct region_cut {
  index_t offset = 0;
  index_t before = 0;  ///< the workers on the first side
  axis along = axis::rows;
  bool swapped = false;  ///< whether those are the region's last workers
};

/// Applies the rules to regions. With cover::nonzero a region may shrink to meet `.max_aspect` or
/// `.max_size`, or fall apart into islands. That leaves it little room, so only a `thorough` search
/// counts on it.
class region_rules {
 public:
  region_rules(const balance_loads& loads, const part_rules& rules, cover covered)
      : loads_(loads),
        rules_(rules),
        may_shrink_(covered == cover::nonzero && rules.limits_length()) {}

  [[nodiscard]] const part_rules& of_parts() const { return rules_; }
  [[nodiscard]] bool may_shrink() const { return may_shrink_; }

  /// The offsets of a cut that leave room for `before` workers and for the others.
  [[nodiscard]] GRIDALG_SHARED index_range offsets(const region& whole, axis along, index_t before,
                                                   bool thorough) const {
    const index_t after = whole.workers.size - before;
    index_range range = rules_.offsets(whole.area, along, before, after);
    if (!rules_.limits_length()) return range;
    // The ends are rounded outwards, and an end is often the only offset that gets tried.
    const auto fails = [&](index_t offset) {
      return !rules_.may_hold(side_of(whole.area, along, offset, false), before) ||
             !rules_.may_hold(side_of(whole.area, along, offset, true), after);
    };
    while (!range.empty() && fails(range.first)) ++range.first;
    while (!range.empty() && fails(range.last)) --range.last;
    return may_shrink_ && thorough ? rules_.roomy_offsets(whole.area, along, before, after) : range;
  }

  /// For a fitted region that has room for its workers.
  [[nodiscard]] bool allows(const region& side, bool thorough) const {
    return !rules_.limits_length() || (may_shrink_ && thorough && side.workers.size > 1) ||
           rules_.may_hold(side.area, side.workers.size);
  }

  /// Shrunk to its load, if it may be and must be.
  [[nodiscard]] region fitted(region whole) const {
    if (may_shrink_ && !allows(whole, false)) whole.area = trimmed(whole.area, whole.workers.size);
    return whole;
  }

  [[nodiscard]] GRIDALG_SHARED region side(const region& whole, const region_cut& cut,
                                           bool second) const {
    return fitted({side_of(whole.area, cut.along, cut.offset, second),
                   whole.workers.side(cut.before, cut.swapped, second)});
  }

  /// In cells.
  [[nodiscard]] double length_of(const region& whole, const region_cut& cut) const {
    return static_cast<double>(extent(rules_.in_cells(whole.area), other(cut.along)));
  }

  /// The box around an area's load, grown within the area until it may hold that many parts.
  [[nodiscard]] GRIDALG_SHARED rect trimmed(const rect& area, index_t parts) const {
    const index_range rows = loaded(area, axis::rows);
    const index_range cols = loaded(area, axis::cols);
    const rect whole = rules_.in_cells(area);
    const index_t longest = (std::max)(whole.rows, whole.cols);
    // The shorter side can outgrow the other, so the least size that fits is sought from below.
    const index_t cells = first_around({1, longest}, 1, [&](index_t side) {
      return rules_.may_hold(grown(rows, cols, side, area), parts);
    });
    return cells <= longest ? grown(rows, cols, cells, area) : area;
  }

 private:
  // The rows or columns from the first with load to the last; just the first if none has any.
  [[nodiscard]] GRIDALG_SHARED index_range loaded(const rect& area, axis along) const {
    const prefix_sums<weight> sum_to(loads_.table, area, along);
    const index_range offsets{1, extent(area, along)};
    const std::int64_t total = sum_to(offsets.last).load;
    const index_t last =
        first_where(offsets, [&](index_t offset) { return sum_to(offset).load == total; });
    const index_t first =
        first_where({1, last - 1}, [&](index_t offset) { return sum_to(offset).load > 0; });
    return {start(area, along) + first - 1, start(area, along) + last - 1};
  }

  [[nodiscard]] GRIDALG_SHARED rect grown(index_range rows, index_range cols, index_t cells,
                                          const rect& area) const {
    const index_range down = widened(rows, cells, area, axis::rows);
    const index_range across = widened(cols, cells, area, axis::cols);
    return {down.first, across.first, down.last - down.first + 1, across.last - across.first + 1};
  }

  // At least `cells` long and as long as a part must be, as far as the area allows.
  [[nodiscard]] index_range widened(index_range lines, index_t cells, const rect& area,
                                    axis along) const {
    const axis_units& line = rules_.on(along);
    const index_t end = start(area, along) + extent(area, along);
    const index_t wanted = (std::max)(ceil_div(cells, line.step), line.least);
    lines.last = (std::min)((std::max)(lines.last, lines.first + wanted - 1), end - 1);
    lines.first =
        (std::max)((std::min)(lines.first, (std::min)(lines.last + 1, line.usable) - wanted),
                   start(area, along));
    return lines;
  }

  const balance_loads& loads_;
  const part_rules& rules_;
  bool may_shrink_;
};

}  // namespace gridalg::detail::partition::balance
