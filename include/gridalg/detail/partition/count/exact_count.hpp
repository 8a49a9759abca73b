// Counts partitions by whichever method suits the options.
#pragma once

#include <algorithm>
#include <gridalg/detail/numeric/natural.hpp>
#include <gridalg/detail/partition/count/binomial.hpp>
#include <gridalg/detail/partition/count/by_guillotine_cuts.hpp>
#include <gridalg/detail/partition/count/by_layouts.hpp>
#include <gridalg/detail/partition/count/by_lines.hpp>
#include <gridalg/detail/partition/count/by_skylines.hpp>
#include <gridalg/detail/partition/count/by_walls.hpp>
#include <gridalg/partition/partition_options.hpp>

namespace gridalg::detail::partition::count {

/// The number factor * 2^doublings.
struct scaled_count {
  natural factor;
  index_t doublings = 0;
};

/// Each inner line of a strip is cut or not.
inline void count_in_strip(index_t length, part_count parts, scaled_count& count, budget& work) {
  count.factor.assign(natural_one);
  if (parts.fixed()) return multiply_by_binomial(count.factor, length - 1, parts.value() - 1, work);
  count.doublings = length - 1;
  // A type of any size would otherwise take all the memory that there is.
  work.reserve(static_cast<std::size_t>(count.doublings / 8));
}

/// The grid has no more columns than rows, as far as parts fit in them, and has room for the parts.
inline void count_upright(const part_rules& rules, part_count parts, cuts allowed, natural& count,
                          budget& work) {
  const shape units = rules.units();
  const bool guillotine = allowed == cuts::guillotine && enumerate::pinwheels_fit(units, parts);
  const bool free = rules.allows_all();
  if (free && parts.fixed() && parts.value() - units.rows < units.cols - 1)
    return line_counter(units, parts.value(), work).run(guillotine, count);
  if (!rules.limits_length() && parts.fixed() && parts.value() <= most_layout_parts)
    return layout_counter(rules, parts.value(), guillotine, count, work).run();

  // If nearly every unit is a part, there are few skylines, and too few larger parts for a
  // pinwheel, which has four.
  const index_t area = checked_area(units);
  const bool crowded = parts.fixed() && area - parts.value() < 4;
  if (guillotine && !crowded)
    return count.assign(guillotine_counts(rules, parts, highest<index_t>, work).of_whole());
  if (!free || crowded) return skyline_counter(parts, count, work).run(rules);
  wall_sweep sweep(units, parts, work);
  while (sweep.add_row()) {
  }
  sweep.write_count(count);
}

/// The count without options is at least 2 to this power. One family cuts along any of the lines,
/// those down only as far as the first across; another cuts all rows apart and then each anywhere.
inline double least_bits(shape size, part_count parts) {
  const auto rows = static_cast<double>(size.rows);
  const auto cols = static_cast<double>(size.cols);
  if (!parts.fixed()) return (std::max)(rows * (cols - 1), rows + cols - 2);
  // Past this, the difference of two counts of lines may be rounding alone.
  constexpr double exact_enough = 0x1p50;
  const auto bits = [](double all, double chosen) {
    return all < exact_enough ? least_bits_to_choose(all, chosen) : 0;
  };
  const auto count = static_cast<double>(parts.value());
  return (std::max)(bits(rows + cols - 2, count - 1), bits(rows * (cols - 1), count - rows));
}

/// The count must start as zero. One that is plainly over 2^ceiling is given as that.
GRIDALG_SHARED inline void exact_count(shape size, part_count parts,
                                       const partition_options& options, double ceiling,
                                       scaled_count& count, budget& work) {
  const part_rules given(size, options);
  if (is_empty(size)) {
    if (!parts.fixed() || parts.value() == 0) count.factor.assign(natural_one);
    return;
  }
  const index_t down = given.capacity(given.whole(), axis::rows);
  const index_t across = given.capacity(given.whole(), axis::cols);
  if (down == 0 || across == 0 ||
      (parts.fixed() && (parts.value() == 0 || ceil_div(parts.value(), across) > down)))
    return;
  const part_rules rules = across > down ? given.transposed() : given;
  if (rules.allows_all() && least_bits(given.units(), parts) > ceiling) {
    count.factor.assign(natural_one);
    count.doublings = static_cast<index_t>(ceiling);
  } else if (rules.allows_all() && rules.units().cols == 1) {
    count_in_strip(rules.units().rows, parts, count, work);
  } else {
    count_upright(rules, parts, options.cuts, count.factor, work);
  }
}

}  // namespace gridalg::detail::partition::count
