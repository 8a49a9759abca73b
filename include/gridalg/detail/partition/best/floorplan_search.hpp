// Finds a partition into a few parts, with a pinwheel in it, whose sums all lie in an interval; or
// proves that there is none. No load may be negative.
//
// For each floorplan it holds a range of lines for every wall, and narrows them: the least
// rectangle that a block can have must not be too heavy, nor the greatest too light. When that
// stalls it halves a range (branch and prune). So its time grows with the logarithm of the grid's
// sides, where a walk that places whole parts tries every height for each.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/best/floorplans.hpp>
#include <gridalg/detail/partition/common/rules.hpp>

namespace gridalg::detail::partition::best {

/// Whether a rectangle's sum is above, or below, any that so many parts can have.
class block_filter {
 public:
  [[nodiscard]] virtual bool is_too_heavy(const rect& block, index_t parts) const = 0;
  [[nodiscard]] virtual bool is_too_light(const rect& block, index_t parts) const = 0;

 protected:
  ~block_filter() = default;
};

class floorplan_search {
 public:
  floorplan_search(const block_filter& filter, const part_rules& rules, index_t parts,
                   metered_vector<rect>& found)
      : filter_(filter), rules_(rules), parts_(static_cast<std::size_t>(parts)), found_(found) {}

  /// If it returns true, `found` holds the parts.
  GRIDALG_SHARED bool find() {
    const auto can_be_placed = [&](const floorplan& plan) {
      found_.work().spend(8 * parts_ * parts_);
      count_ =
          static_cast<std::size_t>(plan.blocks_unless_guillotine(blocks_.data()) - blocks_.data());
      if (count_ == 0) return false;
      --count_;  // the whole grid's sum is known to fit
      walls lines{};
      for (const std::size_t along : {0U, 1U}) {
        const index_t units = rules_.on(axis(along)).units;
        blocks_at_[along].fill(0);
        for (std::size_t i = 0; i < count_; ++i) {
          for (const std::size_t wall : {blocks_[i].first[along], blocks_[i].last[along]}) {
            blocks_at_[along][wall] |= block_set{1} << i;
            lines[along][wall] = {wall == parts_ ? units : 0, wall == 0 ? 0 : units};
          }
        }
      }
      return place(lines, (block_set{1} << count_) - 1);
    };
    return floorplan(parts_).find(can_be_placed);
  }

 private:
  template <class Item>
  using by_wall = std::array<std::array<Item, most_floorplan_parts + 1>, 2>;
  using walls = by_wall<index_range>;
  using block_set = std::uint64_t;

  static rect between(std::size_t along, index_t first, index_t last, index_range across) {
    return along == 0 ? rect{first, across.first, last - first, across.last - across.first}
                      : rect{across.first, first, across.last - across.first, last - first};
  }

  // `stale` has the blocks whose walls have changed.
  bool place(walls lines, block_set stale) {
    for (std::size_t next = 0; stale != 0; next = (next + 1) % count_) {
      if ((stale >> next & 1) == 0) continue;
      stale ^= block_set{1} << next;
      if (!narrow(blocks_[next], 0, lines, stale) || !narrow(blocks_[next], 1, lines, stale))
        return false;
    }
    index_t widest = 0;
    std::size_t along = 0;
    std::size_t wall = 0;
    for (std::size_t i = 1; i < parts_; ++i) {
      const std::size_t its_axis = blocks_at_[0][i] != 0 ? 0 : 1;
      const index_t width = lines[its_axis][i].last - lines[its_axis][i].first;
      if (width <= widest) continue;
      widest = width;
      along = its_axis;
      wall = i;
    }
    if (widest == 0) return take(lines);
    const auto [first, last] = lines[along][wall];
    for (const index_range half :
         {index_range{first, first + widest / 2}, {first + widest / 2 + 1, last}}) {
      lines[along][wall] = half;
      if (place(lines, blocks_at_[along][wall])) return true;
    }
    return false;
  }

  // Narrows a block's two walls of one axis, and returns whether both still have a line.
  bool narrow(const block& each, std::size_t along, walls& lines, block_set& stale) const {
    found_.work().spend(8);
    index_range first = lines[along][each.first[along]];
    index_range last = lines[along][each.last[along]];
    const index_range before = lines[1 - along][each.first[1 - along]];
    const index_range after = lines[1 - along][each.last[1 - along]];
    const index_range inner{before.last, after.first};
    const index_range outer{before.first, after.last};

    const index_range lengths = lengths_of(each, axis(along), inner, outer);
    last.raise_to(first.first + lengths.first);
    last.lower_to(first.last + lengths.last);
    first.raise_to(last.first - lengths.last);
    first.lower_to(last.last - lengths.first);
    if (first.empty() || last.empty()) return false;
    const auto heavy = [&](index_t from, index_t to) {
      return from < to && !inner.empty() &&
             filter_.is_too_heavy(between(along, from, to, inner), each.parts);
    };
    const auto light = [&](index_t from, index_t to) {
      return from >= to || filter_.is_too_light(between(along, from, to, outer), each.parts);
    };
    if (outer.empty() || heavy(first.last, last.first) || light(first.first, last.last))
      return false;
    last.last =
        first_around(last, last.last, [&](index_t to) { return heavy(first.last, to); }) - 1;
    first.first =
        first_around(first, first.first, [&](index_t from) { return !heavy(from, last.first); });
    if (light(first.first, last.last)) return false;
    last.first =
        first_around(last, last.first, [&](index_t to) { return !light(first.first, to); });
    first.last =
        first_around(first, first.last, [&](index_t from) { return light(from, last.last); }) - 1;

    const auto update = [&](std::size_t wall, index_range now) {
      index_range& held = lines[along][wall];
      if (now.first != held.first || now.last != held.last) stale |= blocks_at_[along][wall];
      held = now;
    };
    update(each.first[along], first);
    update(each.last[along], last);
    return true;
  }

  // Holds each extent that the rules allow a block whose other side lies between those two.
  [[nodiscard]] index_range lengths_of(const block& each, axis along, index_range inner,
                                       index_range outer) const {
    const axis_units& line = rules_.on(along);
    index_range lengths{line.least, line.span(each.parts, line.units)};
    if (!rules_.limits_aspect() || outer.empty()) return lengths;
    const auto extents = [&](index_range lines) {
      const axis_units& across = rules_.on(other(along));
      return rules_.extents(along, across.position(lines.last) - across.position(lines.first),
                            each.parts);
    };
    lengths.lower_to(extents(outer).last);
    if (!inner.empty()) lengths.raise_to(extents(inner).first);
    return lengths;
  }

  bool take(const walls& lines) {
    found_.clear();
    for (std::size_t i = 0; i < parts_; ++i) {
      const auto& [first, last, parts] = blocks_[i];
      found_.push_back(between(0, lines[0][first[0]].first, lines[0][last[0]].first,
                               {lines[1][first[1]].first, lines[1][last[1]].first}));
      if (!rules_.may_hold(found_.back(), 1)) return false;
    }
    return true;
  }

  const block_filter& filter_;
  const part_rules& rules_;
  std::size_t parts_;
  metered_vector<rect>& found_;
  std::array<block, most_floorplan_parts*(most_floorplan_parts + 1) / 2> blocks_{};
  std::size_t count_ = 0;
  by_wall<block_set> blocks_at_{};
};

}  // namespace gridalg::detail::partition::best
