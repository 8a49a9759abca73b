// What balance cuts: rectangles, each with the workers who will share it.
#pragma once

#include <algorithm>
#include <gridalg/detail/partition/balance/balance_loads.hpp>
#include <gridalg/detail/partition/balance/workforce.hpp>
#include <gridalg/detail/partition/common/rules.hpp>

namespace gridalg::detail::cutting {

struct region {
  rect area;
  team workers;
};

struct team_cut {
  index_t offset = 0;
  index_t before = 0;  ///< the workers on the first side
  axis along = axis::rows;
  bool swapped = false;  ///< whether those are the team's last workers
};

/// Applies the rules to regions. With cover::nonzero a region may shrink to meet `.max_aspect`, or
/// fall apart into islands. That leaves it little room, so only a `thorough` search counts on it.
class region_rules {
 public:
  region_rules(const balance_loads& loads, const part_rules& rules, cover covered)
      : loads_(loads),
        rules_(rules),
        may_shrink_(covered == cover::nonzero && rules.limits_aspect()) {}

  [[nodiscard]] const part_rules& of_parts() const { return rules_; }

  /// The offsets of a cut that leave room for `before` workers and for the others.
  [[nodiscard]] index_range offsets(const region& whole, axis along, index_t before,
                                    bool thorough) const {
    const index_t after = whole.workers.size - before;
    index_range range = rules_.offsets(whole.area, along, before, after);
    if (!rules_.limits_aspect()) return range;
    // The ends are rounded outwards, and an end is often the only offset that gets tried.
    const auto fails = [&](index_t offset) {
      const auto sides = split(whole.area, along, offset);
      return !rules_.may_hold(sides[0], before) || !rules_.may_hold(sides[1], after);
    };
    while (!range.empty() && fails(range.first)) ++range.first;
    while (!range.empty() && fails(range.last)) --range.last;
    return may_shrink_ && thorough ? rules_.roomy_offsets(whole.area, along, before, after) : range;
  }

  /// For a fitted region that has room for its workers.
  [[nodiscard]] bool allows(const region& side, bool thorough) const {
    return !rules_.limits_aspect() || (may_shrink_ && thorough && side.workers.size > 1) ||
           rules_.may_hold(side.area, side.workers.size);
  }

  /// Shrunk to its load, if it may be and must be.
  [[nodiscard]] region fitted(region whole) const {
    if (may_shrink_ && !allows(whole, false)) whole.area = trimmed(whole.area, whole.workers.size);
    return whole;
  }

  [[nodiscard]] GRIDALG_INLINE region side(const region& whole, const team_cut& cut,
                                           bool second) const {
    return fitted({split(whole.area, cut.along, cut.offset)[second],
                   whole.workers.split(cut.before, cut.swapped)[second]});
  }

  /// The box around an area's load, grown within the area until it may hold that many parts.
  [[nodiscard]] rect trimmed(const rect& area, index_t parts) const {
    const index_range rows = loaded(area, axis::rows);
    const index_range cols = loaded(area, axis::cols);
    const auto grown = [&](index_t cells) {
      const index_range down = widened(rows, cells, area, axis::rows);
      const index_range across = widened(cols, cells, area, axis::cols);
      return rect{down.first, across.first, down.last - down.first + 1,
                  across.last - across.first + 1};
    };
    const rect whole = rules_.in_cells(area);
    const index_t longest = (std::max)(whole.rows, whole.cols);
    // The shorter side can outgrow the other, so the least size that fits is sought from below.
    const index_t cells = first_around(
        {1, longest}, 1, [&](index_t side) { return rules_.may_hold(grown(side), parts); });
    return cells <= longest ? grown(cells) : area;
  }

 private:
  // The rows or columns from the first with load to the last; just the first if none has any.
  [[nodiscard]] index_range loaded(const rect& area, axis along) const {
    const auto profile = loads_.along(area, along);
    const index_range offsets{1, extent(area, along)};
    const std::int64_t total = profile(offsets.last).load;
    const index_t last =
        first_where(offsets, [&](index_t offset) { return profile(offset).load == total; });
    const index_t first =
        first_where({1, last - 1}, [&](index_t offset) { return profile(offset).load > 0; });
    return {start(area, along) + first - 1, start(area, along) + last - 1};
  }

  // At least `cells` long and as long as a part must be, as far as the area allows.
  [[nodiscard]] index_range widened(index_range lines, index_t cells, const rect& area,
                                    axis along) const {
    const ruler& line = rules_.on(along);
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

}  // namespace gridalg::detail::cutting
