// Counts the guillotine partitions of every size of rectangle, smallest first.
//
// Such a partition is one part, or has a cut right across, or one right down. Those with a cut
// across are counted by their first, above which there is none, and likewise down. Those with both
// are then counted twice; their number comes by inclusion and exclusion over the sets of cuts down,
// which depends only on the widths of the strips and not on their order.
#pragma once

#include <algorithm>
#include <gridalg/detail/partition/count/count_polynomials.hpp>
#include <utility>

namespace gridalg::detail::partition::count {

/// Numbers the lengths that a piece of an axis can have, from 1 to `last`, so that they subtract.
/// A cut takes off a multiple of `step`. If the last unit is short, odd lengths include it.
struct piece_lengths {
  index_t units;
  index_t step;
  index_t last;

  explicit piece_lengths(const axis_units& line)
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
  GRIDALG_SHARED guillotine_counts(const part_rules& rules, part_count parts, index_t most_lines,
                                   budget& work)
      : rules_(rules),
        heights_(rules.on(axis::rows)),
        widths_(rules.on(axis::cols)),
        // Each cut down of a partition with a cut across makes two more parts.
        most_cuts_(
            (std::min)(parts.fixed() ? parts.value() / 2 - 1 : highest<index_t>, widths_.units)),
        counts_((static_cast<double>(heights_.last) + 1) *
                    (scratch_columns + 2 * static_cast<double>(widths_.last) +
                     static_cast<double>(most_cuts_) + 2),
                most_bits(rules, parts), parts, work),
        sets_(work),
        orders_(work),
        next_orders_(work) {
    for (index_t width = 1; width <= widths_.last; ++width) {
      work.status.fraction = static_cast<double>(width - 1) / static_cast<double>(widths_.last);
      tallest_ = (std::min)(heights_.last, most_lines - width);
      count_crossed(width);
      for (index_t height = 1; height <= tallest_; ++height) count_size(height, width);
    }
  }

  /// Without a short last unit, a length is a number of units.
  [[nodiscard]] natural_view of(index_t height, index_t width) {
    return counts_.wanted(all(width) + height);
  }
  [[nodiscard]] natural_view of_whole() { return of(heights_.last, widths_.last); }

 private:
  // The polynomials stand in columns, with one for each height. These are the scratch columns.
  enum scratch { even_sets, odd_sets, joined, uncut_across, across, down };
  static constexpr int scratch_columns = down + 1;

  // Strips from the left edge, each no wider than the one before, that stand for all their orders.
  struct strip_set {
    index_t width;
    index_t narrowest;
    index_t narrowest_count;
    index_t next;  // the width of the next strip to try adding
  };

  [[nodiscard]] index_t column(index_t number) const { return number * (heights_.last + 1); }
  [[nodiscard]] index_t all(index_t width) const { return column(scratch_columns + width - 1); }
  [[nodiscard]] index_t uncut_down(index_t width) const { return all(widths_.last + width); }
  [[nodiscard]] index_t of_strips(index_t strips) const {
    return all(2 * widths_.last + strips + 1);
  }

  // Given a column's lesser heights, and those of them without a cut across: returns the partitions
  // of this height with one.
  GRIDALG_SHARED index_t cut_across(index_t whole, index_t height) {
    const index_t cut = column(across);
    counts_.clear(cut);
    for (index_t first = heights_.step; first < height; first += heights_.step)
      counts_.add_product(cut, column(uncut_across) + first, whole + height - first);
    return cut;
  }

  GRIDALG_SHARED void set_difference(index_t to, index_t whole, index_t part) {
    counts_.assign(to, whole);
    counts_.subtract(to, part);
  }

  // Puts one more strip of this width beside the partitions of a column.
  GRIDALG_SHARED void add_strip(index_t to, index_t left, index_t width) {
    for (index_t height = 1; height <= tallest_; ++height) {
      counts_.clear(to + height);
      counts_.add_product(to + height, left + height, all(width) + height);
    }
  }

  // Adds the partitions that have the top set's cuts down, in any order, and some cut across.
  GRIDALG_SHARED void add_crossed(index_t cuts, index_t width) {
    add_strip(column(joined), of_strips(cuts), width - sets_.back().width);
    for (index_t height = 1; height <= tallest_; ++height) {
      const index_t cut = cut_across(column(joined), height);
      set_difference(column(uncut_across) + height, column(joined) + height, cut);
      counts_.add(column(cuts % 2 == 0 ? even_sets : odd_sets) + height, cut, next_orders_);
    }
  }

  // The partitions with a cut each way are those of the odd sets less those of the even.
  GRIDALG_SHARED void count_crossed(index_t width) {
    for (index_t height = 1; height <= tallest_; ++height) {
      counts_.clear(column(even_sets) + height);
      counts_.clear(column(odd_sets) + height);
      counts_.set_to_one(of_strips(0) + height, false);
    }
    if (tallest_ < 2) return;
    orders_.set(0, natural_one);
    sets_.push_back({0, width, 0, widths_.step});
    while (!sets_.empty()) {
      strip_set& set = sets_.back();
      const index_t strip = std::exchange(set.next, set.next + widths_.step);
      const auto cuts = static_cast<index_t>(sets_.size());
      if (strip > set.narrowest || set.width + strip >= width || cuts > most_cuts_) {
        sets_.pop_back();
        continue;
      }
      const index_t alike = strip == set.narrowest ? set.narrowest_count + 1 : 1;
      next_orders_.assign(orders_[sets_.size() - 1]);
      next_orders_ *= static_cast<std::uint64_t>(cuts);
      next_orders_ /= static_cast<std::uint64_t>(alike);
      orders_.set(sets_.size(), next_orders_);
      sets_.push_back({set.width + strip, strip, alike, widths_.step});
      add_strip(of_strips(cuts), of_strips(cuts - 1), strip);
      add_crossed(cuts, width);
    }
  }

  GRIDALG_SHARED void count_size(index_t height, index_t width) {
    const index_t whole = all(width) + height;
    const rect area{heights_.start(height), widths_.start(width), heights_.extent(height),
                    widths_.extent(width)};
    if (rules_.may_hold(area, 1)) counts_.set_to_one(whole, true);
    const index_t with_cut_across = cut_across(all(width), height);
    const index_t with_cut_down = column(down);
    counts_.clear(with_cut_down);
    for (index_t first = widths_.step; first < width; first += widths_.step)
      counts_.add_product(with_cut_down, uncut_down(first) + height, all(width - first) + height);
    const index_t crossed = column(odd_sets) + height;
    counts_.subtract(crossed, column(even_sets) + height);
    counts_.add(whole, with_cut_across);
    counts_.add(whole, with_cut_down);
    counts_.subtract(whole, crossed);
    set_difference(column(uncut_across) + height, whole, with_cut_across);
    set_difference(uncut_down(width) + height, whole, with_cut_down);
  }

  const part_rules& rules_;
  piece_lengths heights_;
  piece_lengths widths_;
  index_t most_cuts_;
  index_t tallest_ = 0;  // of the width that is being counted
  count_polynomials counts_;
  metered_vector<strip_set> sets_;  // each is the one before with one more strip
  natural_list orders_;             // of each set's strips
  natural next_orders_;
};

}  // namespace gridalg::detail::partition::count
