// Counts the partitions of any grid into a few parts of a least size.
//
// A partition is a layout, which is a partition of a small grid that uses all its lines, and a
// place for each of those lines. The places on the two axes are independent, and must only keep the
// two sides of each part `least` apart. Write a place as quotient * least + remainder. Two lines
// are then far enough apart if their quotients differ by two or more, or by one and their
// remainders do not fall. So it is enough to try steps of 0, 1 and "more" in the quotient, and to
// count the remainders that come in a fitting order.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/partition/count/binomial.hpp>
#include <gridalg/detail/partition/count/count_polynomials.hpp>
#include <gridalg/detail/partition/enumerate/guillotine_check.hpp>
#include <gridalg/detail/partition/enumerate/skyline_walk.hpp>
#include <gridalg/detail/state_table.hpp>
#include <span>
#include <utility>

namespace gridalg::detail::partition::count {

/// Each part more takes ten times as long, and eight take half a second.
inline constexpr index_t most_layout_parts = 8;

/// For each line from 1 on, the nearest earlier line that it must be `least` away from, or -1.
struct line_spacing {
  std::int8_t earlier[most_layout_parts];
};

/// Counts the remainders of lines 0 to n, given which must be below or at most which, by a DP over
/// the sets of lines that have the values so far. Sets of lines are bit masks.
class remainder_orders {
 public:
  GRIDALG_SHARED remainder_orders(index_t most_lines, index_t least, budget& work)
      : least_(least),
        most_sets_(index_t{2} << most_lines),
        counts_(3 * static_cast<double>(most_sets_),
                static_cast<double>(most_lines) * std::log2(static_cast<double>(least)) + 1,
                any_number, work),
        choices_(work),
        work_(work) {}

  /// Starts on lines 0 to `last_line`, in any order.
  void reset(index_t last_line) {
    last_ = index_t{1} << last_line;
    for (index_t line = 1; line <= last_; line *= 2) below_[line] = at_most_[line] = 0;
  }

  void require(index_t earlier, index_t later, bool strictly) {
    std::uint16_t* lines = strictly ? below_ : at_most_;
    lines[1 << later] |= static_cast<std::uint16_t>(1 << earlier);
  }

  /// The first line's remainder is 0, and the last one's is given.
  GRIDALG_SHARED natural_view count(index_t last_remainder) {
    for (index_t lines = 0; lines < 2 * last_; ++lines) {
      const index_t first = lines & -lines;
      below_[lines] = below_[first] | below_[lines - first];
      at_most_[lines] = at_most_[first] | at_most_[lines - first];
      counts_.clear(ways_ + lines);
    }
    counts_.set_to_one(ways_, false);
    add_value(last_remainder == 0 ? 1 | last_ : 1);
    if (last_remainder > 0) {
      add_values(last_remainder - 1);
      add_value(last_);
    }
    add_values(least_ - 1 - last_remainder);
    return counts_.wanted(ways_ + 2 * last_ - 1);
  }

 private:
  // Gives the next value to the `ends` and to any inner lines, but to one line at least.
  GRIDALG_SHARED void add_value(index_t ends) {
    work_.spend(static_cast<std::uint64_t>(last_));
    for (index_t done = 0; done < 2 * last_; ++done) counts_.clear(next_ + done);
    for (index_t done = 0; done < 2 * last_; ++done) {
      if (counts_.is_zero(ways_ + done)) continue;
      const index_t free = (last_ - 2) & ~done;
      index_t inner = 0;
      do {
        work_.spend();
        const index_t lines = inner | ends;
        if (lines != 0 && (below_[lines] & ~done) == 0 && (at_most_[lines] & ~(done | lines)) == 0)
          counts_.add(next_ + (done | lines), ways_ + done);
        inner = (inner - free) & free;
      } while (inner != 0);
    }
    std::swap(ways_, next_);
  }

  // Lets the inner lines use any of the next `values` values.
  GRIDALG_SHARED void add_values(index_t values) {
    for (index_t done = 0; done < 2 * last_; ++done) counts_.assign(all_ + done, ways_ + done);
    for (index_t used = 1; used <= values && last_ >> used > 1; ++used) {
      add_value(0);
      choices_.assign(natural_one);
      multiply_by_binomial(choices_, values, used, work_);
      for (index_t done = 0; done < 2 * last_; ++done) {
        if (!counts_.is_zero(ways_ + done)) counts_.add(all_ + done, ways_ + done, choices_);
      }
    }
    std::swap(ways_, all_);
  }

  index_t least_;
  index_t most_sets_;
  index_t last_ = 1;  // the set of the last line
  // For a set of lines, those that must be below one of them, and those that must not be above.
  std::uint16_t below_[2 << most_layout_parts]{};
  std::uint16_t at_most_[2 << most_layout_parts]{};
  count_polynomials counts_;
  // Where three runs of counts_ begin, each with the ways for every set.
  index_t ways_ = 0;
  index_t next_ = most_sets_;
  index_t all_ = 2 * most_sets_;
  natural choices_;
  budget& work_;
};

/// The ways to place a layout's lines on one axis.
class line_places {
 public:
  GRIDALG_SHARED line_places(const axis_units& line, index_t parts, budget& work)
      : length_(line.usable),
        least_(line.least),
        work_(work),
        orders_(parts, line.least, work),
        spacings_(work),
        known_(work),
        total_(work),
        ways_(work) {}

  GRIDALG_SHARED ~line_places() = default;

  /// It lasts until the next call.
  GRIDALG_SHARED natural_view of(const line_spacing& spacing, index_t lines) {
    const auto [number, is_new] = spacings_.insert({lines, &spacing, 1});
    if (is_new) {
      index_t step_choices = 1;
      for (index_t line = 0; line < lines; ++line) step_choices *= 3;
      total_.clear();
      for (index_t steps = 0; steps < step_choices; ++steps) add_ways(spacing, lines, steps);
      known_.set(number, total_);
    }
    return known_[number];
  }

 private:
  // The digits of `steps` in base 3 are the steps of the quotient, with 2 for two or more.
  void add_ways(const line_spacing& spacing, index_t lines, index_t steps) {
    work_.spend(static_cast<std::uint64_t>(lines));
    orders_.reset(lines);
    index_t quotients[most_layout_parts + 1]{};
    index_t long_steps = 0;
    for (index_t line = 1; line <= lines; ++line, steps /= 3) {
      quotients[line] = quotients[line - 1] + steps % 3;
      if (steps % 3 == 0) orders_.require(line - 1, line, true);
      if (steps % 3 == 2) ++long_steps;
      const index_t earlier = spacing.earlier[line - 1];
      if (earlier < 0) continue;
      if (quotients[line] == quotients[earlier]) return;
      if (quotients[line] == quotients[earlier] + 1) orders_.require(earlier, line, false);
    }
    const index_t spare = length_ / least_ - quotients[lines];
    if (spare < 0 || (spare > 0 && long_steps == 0)) return;
    ways_.assign(orders_.count(length_ % least_));
    if (long_steps > 0) multiply_by_binomial(ways_, spare + long_steps - 1, spare, work_);
    total_ += ways_;
  }

  index_t length_;
  index_t least_;
  budget& work_;
  remainder_orders orders_;
  state_table spacings_;
  natural_list known_;  // by the number of a spacing
  natural total_;
  natural ways_;
};

/// Returns false unless each line is the end of a part.
GRIDALG_SHARED inline bool find_spacing(std::span<const rect> layout, axis along, index_t lines,
                                        line_spacing& spacing) {
  for (std::int8_t& earlier : spacing.earlier) earlier = -1;
  for (const rect& part : layout) {
    std::int8_t& earlier = spacing.earlier[start(part, along) + extent(part, along) - 1];
    earlier = (std::max)(earlier, static_cast<std::int8_t>(start(part, along)));
  }
  std::int8_t nearest = -1;
  for (index_t line = 0; line < lines; ++line) {
    std::int8_t& earlier = spacing.earlier[line];
    if (earlier < 0) return false;
    // Dropping what an earlier line's spacing implies lets more layouts share a count.
    earlier = earlier > nearest ? nearest = earlier : std::int8_t{-1};
  }
  return true;
}

class layout_counter final : public enumerate::skyline_guide {
 public:
  /// The rules must not limit the aspect.
  layout_counter(const part_rules& rules, index_t parts, bool guillotine, natural& count,
                 budget& work)
      : units_(rules.units()),
        parts_(parts),
        guillotine_(guillotine),
        count_(count),
        work_(work),
        down_(rules.on(axis::rows), parts, work),
        across_(rules.on(axis::cols), parts, work),
        is_guillotine_(work) {}

  /// Adds the partitions to the count.
  void run() {
    for (size_.rows = 1; size_.rows <= (std::min)(parts_, units_.rows); ++size_.rows) {
      const index_t most_cols = (std::min)(parts_ + 1 - size_.rows, units_.cols);
      for (size_.cols = 1; size_.cols <= most_cols; ++size_.cols)
        enumerate::skyline_walk(part_rules(size_), parts_, work_).run(*this);
    }
  }

  bool complete(std::span<const rect> layout) override {
    work_.spend(2 * layout.size());
    line_spacing of_rows;
    line_spacing of_cols;
    if (find_spacing(layout, axis::rows, size_.rows, of_rows) &&
        find_spacing(layout, axis::cols, size_.cols, of_cols) &&
        (!guillotine_ || is_guillotine_(layout)))
      count_.add_product(down_.of(of_rows, size_.rows), across_.of(of_cols, size_.cols));
    return true;
  }

 private:
  shape units_;
  index_t parts_;
  bool guillotine_;
  natural& count_;
  budget& work_;
  shape size_;  // of the layouts that are being walked
  line_places down_;
  line_places across_;
  enumerate::guillotine_check is_guillotine_;
};

}  // namespace gridalg::detail::partition::count
