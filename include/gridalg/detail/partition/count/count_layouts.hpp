// Counts the partitions of any grid into a few parts of a least size.
//
// A partition is a layout, which is a partition of a small grid that uses all its lines, and a
// place for each of those lines. The places on the two axes are independent, and must only keep the
// two sides of each part `least` apart. Write a place as quotient * least + remainder. Two lines
// are then far enough apart if their quotients differ by two or more, or by one and their
// remainders do not fall. So it is enough to try steps of 0, 1 and "more" in the quotient, and to
// count the remainders that come in a fitting order.
#pragma once

#include <array>
#include <gridalg/detail/partition/count/tally.hpp>
#include <gridalg/partition/enumerate.hpp>
#include <map>
#include <vector>

namespace gridalg::detail::cutting {

inline constexpr index_t most_layout_parts = 8;

/// For each line from 1 on, the nearest earlier line that it must be `least` away from, or -1.
using line_spacing = std::vector<index_t>;

/// Counts the remainders of lines 0 to n, given which must be below or at most which. Sets of
/// lines are bit masks.
class remainder_orders {
 public:
  remainder_orders(std::size_t last_line, budget& work)
      : last_(std::size_t{1} << last_line), below_(2 * last_), at_most_(2 * last_), work_(work) {}

  void require(std::size_t earlier, std::size_t later, bool strictly) {
    for (std::size_t lines = 0; lines < below_.size(); ++lines) {
      if ((lines >> later & 1) != 0)
        (strictly ? below_ : at_most_)[lines] |= std::size_t{1} << earlier;
    }
  }

  /// The first line's remainder is 0, and the last one's is given.
  natural count(index_t last_remainder, index_t least) {
    by_lines ways(below_.size());
    ways[0] = 1;
    ways = add_value(ways, last_remainder == 0 ? 1 | last_ : 1);
    if (last_remainder > 0) ways = add_value(add_values(ways, last_remainder - 1), last_);
    return add_values(ways, least - 1 - last_remainder).back();
  }

 private:
  // For each set of lines, the ways to give just those the values so far.
  using by_lines = std::vector<natural>;

  // Gives the next value to the `ends` and to any inner lines, but to one line at least.
  by_lines add_value(const by_lines& ways, std::size_t ends) {
    by_lines next(ways.size());
    for (std::size_t done = 0; done < ways.size(); ++done) {
      if (ways[done].is_zero()) continue;
      const std::size_t free = (last_ - 2) & ~done;
      std::size_t inner = 0;
      do {
        work_.spend();
        const std::size_t lines = inner | ends;
        if (lines != 0 && (below_[lines] & ~done) == 0 && (at_most_[lines] & ~(done | lines)) == 0)
          next[done | lines] += ways[done];
        inner = (inner - free) & free;
      } while (inner != 0);
    }
    return next;
  }

  // Lets the inner lines use any of the next `values` values.
  by_lines add_values(by_lines ways, index_t values) {
    by_lines all = ways;
    for (index_t used = 1; used <= values && last_ >> used > 1; ++used) {
      ways = add_value(ways, 0);
      const natural choices = binomial(values, used, work_);
      for (std::size_t done = 0; done < all.size(); ++done)
        all[done].add_product(ways[done], choices);
    }
    return all;
  }

  std::size_t last_;
  std::vector<std::size_t> below_;  // for a set of lines, those that must be below one of them
  std::vector<std::size_t> at_most_;
  budget& work_;
};

/// The ways to place a layout's lines on one axis.
class line_places {
 public:
  line_places(const ruler& line, budget& work)
      : length_(line.usable), least_(line.least), work_(work) {}

  const natural& of(const line_spacing& spacing) {
    const auto [known, is_new] = known_.try_emplace(spacing);
    const index_t step_choices = is_new ? power<index_t>(3, std::ssize(spacing)) : 0;
    for (index_t steps = 0; steps < step_choices; ++steps)
      known->second += with_steps(spacing, steps);
    return known->second;
  }

 private:
  // The digits of `steps` in base 3 are the steps of the quotient, with 2 for two or more.
  natural with_steps(const line_spacing& spacing, index_t steps) {
    remainder_orders orders(spacing.size(), work_);
    std::vector<index_t> quotients{0};
    index_t long_steps = 0;
    for (std::size_t line = 1; line <= spacing.size(); ++line, steps /= 3) {
      quotients.push_back(quotients.back() + steps % 3);
      if (steps % 3 == 0) orders.require(line - 1, line, true);
      if (steps % 3 == 2) ++long_steps;
      if (spacing[line - 1] < 0) continue;
      const auto earlier = static_cast<std::size_t>(spacing[line - 1]);
      if (quotients[line] == quotients[earlier]) return 0;
      if (quotients[line] == quotients[earlier] + 1) orders.require(earlier, line, false);
    }
    const index_t spare = length_ / least_ - quotients.back();
    if (spare < 0 || (spare > 0 && long_steps == 0)) return 0;
    const natural lengthened = long_steps == 0 ? 1 : binomial(spare + long_steps - 1, spare, work_);
    return lengthened * orders.count(length_ % least_, least_);
  }

  index_t length_;
  index_t least_;
  budget& work_;
  std::map<line_spacing, natural> known_;
};

/// Empty unless each line is the end of a part.
inline line_spacing spacing_of(std::span<const rect> layout, axis along, index_t lines) {
  line_spacing spacing(static_cast<std::size_t>(lines), -1);
  for (const rect& part : layout) {
    index_t& earlier =
        spacing[static_cast<std::size_t>(start(part, along) + extent(part, along) - 1)];
    earlier = (std::max)(earlier, start(part, along));
  }
  if (std::find(spacing.begin(), spacing.end(), -1) != spacing.end()) return {};
  // Dropping what an earlier line's spacing implies lets more layouts share a count.
  index_t nearest = -1;
  for (index_t& earlier : spacing) earlier = earlier > nearest ? nearest = earlier : -1;
  return spacing;
}

/// The rules must not limit the aspect.
inline natural count_by_layouts(const part_rules& rules, index_t parts, cuts allowed,
                                budget& work) {
  line_places down(rules.on(axis::rows), work);
  line_places across(rules.on(axis::cols), work);
  natural count;
  for (index_t rows = 1; rows <= (std::min)(parts, rules.units().rows); ++rows) {
    for (index_t cols = 1; cols <= (std::min)(parts + 1 - rows, rules.units().cols); ++cols) {
      const auto add = [&](std::span<const rect> layout) {
        work.spend(32);
        const line_spacing of_rows = spacing_of(layout, axis::rows, rows);
        const line_spacing of_cols = spacing_of(layout, axis::cols, cols);
        if (!of_rows.empty() && !of_cols.empty())
          count.add_product(down.of(of_rows), across.of(of_cols));
      };
      for_each_partition({rows, cols}, parts, add, {.cuts = allowed});
    }
  }
  return count;
}

}  // namespace gridalg::detail::cutting
