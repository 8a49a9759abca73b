// Counts the guillotine partitions of every size of rectangle, smallest first.
//
// Such a partition is one part, or has a cut right across, or one right down. Those with a cut
// across are counted by their first, above which there is none, and likewise down. Those with both
// are then counted twice; their number comes by inclusion and exclusion over the sets of cuts down,
// which depends only on the widths of the strips and not on their order.
#pragma once

#include <gridalg/detail/partition/count/tally.hpp>
#include <gridalg/grid/grid.hpp>
#include <vector>

namespace gridalg::detail::cutting {

/// Numbers the lengths that a piece of an axis can have, from 1 to `last`, so that they subtract.
/// A cut takes off a multiple of `step`. If the last unit is short, odd lengths include it.
struct piece_lengths {
  index_t units;
  index_t step;
  index_t last;

  explicit piece_lengths(const ruler& line)
      : units(line.units),
        step(line.cells % line.step == 0 ? 1 : 2),
        last(step * (units - 1) + 1) {}

  [[nodiscard]] index_t extent(index_t length) const { return ceil_div(length, step); }
  [[nodiscard]] index_t start(index_t length) const {
    return length % step == 0 ? 0 : units - extent(length);
  }
};

class guillotine_counts {
 public:
  /// Leaves out the sizes whose rows and columns add up to more than `most_lines`. It is quickest
  /// if the grid has fewer columns than rows.
  guillotine_counts(const part_rules& rules, part_count parts, index_t most_lines, budget& work)
      : rules_(rules),
        parts_(parts),
        work_(work),
        heights_(rules.on(axis::rows)),
        widths_(rules.on(axis::cols)) {
    const auto sizes =
        (static_cast<double>(heights_.last) + 1) * (static_cast<double>(widths_.last) + 2);
    tally::reserve(4 * sizes,
                   static_cast<double>(heights_.units) * static_cast<double>(widths_.units), parts,
                   work);
    all_ = uncut_down_ = grid<tally>(widths_.last + 1, heights_.last + 1);
    for (index_t width = 1; width <= widths_.last; ++width) {
      work.status.fraction = static_cast<double>(width - 1) / static_cast<double>(widths_.last);
      count_width(width, (std::min)(heights_.last, most_lines - width));
    }
  }

  /// Without a short last unit, a length is a number of units.
  [[nodiscard]] natural of(index_t height, index_t width) const {
    return all_(width, height).of(parts_);
  }
  [[nodiscard]] natural of_whole() const { return of(heights_.last, widths_.last); }

 private:
  using by_height = buffer<tally>;

  // Strips from the left edge, each no wider than the one before, that stand for all their orders.
  struct strip_set {
    by_height partitions;
    natural orders;
    index_t width;
    index_t narrowest;
    index_t narrowest_count;
    index_t next;  // the width of the next strip to try adding
  };

  // Those of this height with a cut across, given all and those without of each lesser height.
  tally cut_across(const tally* all, const tally* uncut, index_t height) {
    tally cut;
    for (index_t first = heights_.step; first < height; first += heights_.step)
      cut.add_pairs(uncut[first], all[height - first], parts_, work_);
    return cut;
  }

  by_height beside(const by_height& left, index_t width) {
    by_height both(left.size());
    for (index_t height = 1; height < left.size(); ++height)
      both[height].add_pairs(left[height], all_(width, height), parts_, work_);
    return both;
  }

  // Adds the partitions that have the set's cuts down, in any order, and some cut across.
  void add_crossed(const strip_set& strips, index_t width, by_height& sum) {
    const by_height all = beside(strips.partitions, width - strips.width);
    by_height uncut = all;
    for (index_t height = 1; height < all.size(); ++height) {
      tally cut = cut_across(all.data(), uncut.data(), height);
      uncut[height] -= cut;
      sum[height] += cut *= strips.orders;
    }
  }

  // The partitions with a cut each way. Each cut down then makes two more parts.
  by_height cut_both_ways(index_t width, index_t tallest) {
    std::array<by_height, 2> by_parity{by_height(tallest + 1), by_height(tallest + 1)};
    std::vector<strip_set> sets{
        {by_height(tallest + 1, tally::one()), 1, 0, width, 0, widths_.step}};
    while (!sets.empty() && tallest > 1) {
      strip_set& set = sets.back();
      const index_t strip = std::exchange(set.next, set.next + widths_.step);
      const index_t cuts = std::ssize(sets);
      if (strip > set.narrowest || set.width + strip >= width ||
          (parts_.fixed() && 2 * (cuts + 1) > parts_.value())) {
        sets.pop_back();
        continue;
      }
      const index_t alike = strip == set.narrowest ? set.narrowest_count + 1 : 1;
      natural orders = set.orders * static_cast<std::uint64_t>(cuts);
      orders.divide(static_cast<std::uint32_t>(alike));
      sets.push_back(
          {beside(set.partitions, strip), orders, set.width + strip, strip, alike, widths_.step});
      add_crossed(sets.back(), width, by_parity[static_cast<std::size_t>(cuts % 2)]);
    }
    for (index_t height = 1; height <= tallest; ++height)
      by_parity[1][height] -= by_parity[0][height];
    return by_parity[1];
  }

  void count_width(index_t width, index_t tallest) {
    const by_height crossed = cut_both_ways(width, tallest);
    by_height uncut_across(tallest + 1);
    for (index_t height = 1; height <= tallest; ++height) {
      tally& all = all_(width, height);
      if (rules_.may_hold({heights_.start(height), widths_.start(width), heights_.extent(height),
                           widths_.extent(width)},
                          1)) {
        all = tally::one();
        all.add_part(parts_);
      }
      const tally across = cut_across(&all_(width, 0), uncut_across.data(), height);
      tally down;
      for (index_t first = widths_.step; first < width; first += widths_.step)
        down.add_pairs(uncut_down_(first, height), all_(width - first, height), parts_, work_);
      ((all += across) += down) -= crossed[height];
      (uncut_across[height] = all) -= across;
      (uncut_down_(width, height) = all) -= down;
    }
  }

  const part_rules& rules_;
  part_count parts_;
  budget& work_;
  piece_lengths heights_;
  piece_lengths widths_;
  grid<tally> all_;  // by width, then height
  grid<tally> uncut_down_;
};

}  // namespace gridalg::detail::cutting
