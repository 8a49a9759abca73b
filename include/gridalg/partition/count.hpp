// Counts partitions without visiting them, by whichever method suits the options.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridalg/count_like.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/count.hpp>
#include <gridalg/detail/partition/count/count_guillotine.hpp>
#include <gridalg/detail/partition/count/count_layouts.hpp>
#include <gridalg/detail/partition/count/count_skylines.hpp>
#include <gridalg/detail/partition/count/count_walls.hpp>
#include <limits>
#include <optional>

namespace gridalg {
namespace detail::cutting {

/// Entry (r, c) is the count for r + 1 rows and c + 1 columns, if r + c is below `parts`.
inline grid<natural> counts_of_small_grids(shape size, index_t parts, bool guillotine,
                                           budget& work) {
  const auto area = static_cast<double>(size.rows) * static_cast<double>(size.cols);
  tally::reserve(area / static_cast<double>(parts), area, parts, work);
  grid<natural> counts(size);
  if (guillotine) {
    const part_rules free(size, partition_options{});
    const guillotine_counts table(free, parts, parts + 1, work);
    for (index_t row = 0; row < size.rows; ++row) {
      for (index_t col = 0; col < size.cols; ++col) counts(row, col) = table.of(row + 1, col + 1);
    }
    return counts;
  }
  // The widest goes first, to refuse at once what does not fit.
  for (index_t cols = (std::min)(size.cols, (parts + 1) / 2); cols > 0; --cols) {
    wall_sweep sweep({(std::min)(size.rows, parts + 1 - cols), cols}, parts, work);
    sweep.run([&](index_t rows) {
      counts(rows - 1, cols - 1) = sweep.count();
      if (rows <= size.cols) counts(cols - 1, rows - 1) = counts(rows - 1, cols - 1);
    });
  }
  return counts;
}

/// A partition into k parts uses fewer than k inner lines. Differences of the counts for small
/// grids give the layouts that use exactly so many each way, and binomials choose those lines.
inline natural count_by_lines(shape size, index_t parts, bool guillotine, budget& work) {
  grid<natural> layouts = counts_of_small_grids(
      {(std::min)(size.rows, parts), (std::min)(size.cols, parts)}, parts, guillotine, work);
  const auto take_differences = [&](index_t count, auto entry) {
    for (index_t order = 1; order < count; ++order) {
      work.spend(static_cast<std::uint64_t>(4 * count));
      for (index_t i = count - 1; i >= order; --i) entry(i) -= entry(i - 1);
    }
  };
  for (index_t row = 0; row < layouts.rows(); ++row) {
    take_differences((std::min)(layouts.cols(), parts - row),
                     [&](index_t col) -> natural& { return layouts(row, col); });
  }
  natural count;
  for (index_t col = 0; col < layouts.cols(); ++col) {
    const index_t rows = (std::min)(layouts.rows(), parts - col);
    take_differences(rows, [&](index_t row) -> natural& { return layouts(row, col); });
    natural placed;
    for (index_t row = 0; row < rows; ++row)
      placed.add_product(layouts(row, col), binomial(size.rows - 1, row, work));
    count.add_product(placed, binomial(size.cols - 1, col, work));
  }
  return count;
}

inline natural count_in_strip(index_t length, part_count parts, budget& work) {
  if (parts.fixed()) return binomial(length - 1, parts.value() - 1, work);
  const auto bits = static_cast<std::size_t>(length - 1);
  work.reserve(bits / 8);
  metered_vector<std::uint64_t> words(bits / 64 + 1, 0, work);
  words.back() = std::uint64_t{1} << bits % 64;
  return natural(words);
}

/// The grid has no more columns than rows, as far as parts fit in them, and has room for the parts.
inline natural count_upright(const part_rules& rules, part_count parts, cuts allowed,
                             budget& work) {
  const shape units = rules.units();
  const bool guillotine = allowed == cuts::guillotine && pinwheels_fit(units, parts);
  const bool free = rules.allows_all();
  if (free && units.cols == 1) return count_in_strip(units.rows, parts, work);
  if (free && parts.fixed() && parts.value() - units.rows < units.cols - 1)
    return count_by_lines(units, parts.value(), guillotine, work);
  if (!rules.limits_aspect() && parts.fixed() && parts.value() <= most_layout_parts)
    return count_by_layouts(rules, parts.value(), allowed, work);

  // If nearly every unit is a part, there are few skylines, and too few larger parts for a
  // pinwheel.
  const index_t area = checked_area(units);
  const bool crowded = parts.fixed() && area - parts.value() < 4;
  if (guillotine && !crowded)
    return guillotine_counts(rules, parts, highest<index_t>, work).of_whole();
  if (!free || crowded) return skyline_counter(parts, work).run(rules);
  wall_sweep sweep(units, parts, work);
  sweep.run([](index_t /*rows*/) {});
  return sweep.count();
}

/// The count without options is at least 2 to this power. One family cuts along any of the lines,
/// those down only as far as the first across; another cuts all rows apart and then each anywhere.
inline double least_bits(shape size, part_count parts) {
  const auto rows = static_cast<double>(size.rows);
  const auto cols = static_cast<double>(size.cols);
  if (!parts.fixed()) return (std::max)(rows * (cols - 1), rows + cols - 2);
  const auto bits_to_choose = [](double all, double chosen) {
    chosen = (std::min)(chosen, all - chosen);
    return chosen > 0 && all < 0x1p50 ? chosen * std::log2(all / chosen) : 0;
  };
  const auto count = static_cast<double>(parts.value());
  return (std::max)(bits_to_choose(rows + cols - 2, count - 1),
                    bits_to_choose(rows * (cols - 1), count - rows));
}

/// Gives nothing if the count is plainly more than `most_bits` long.
inline std::optional<natural> exact_count(shape size, part_count parts,
                                          const partition_options& options, double most_bits) {
  const part_rules given(size, options);
  budget work(options.limits);
  if (is_empty(size)) return natural(parts.fixed() && parts.value() > 0 ? 0 : 1);
  const index_t down = given.capacity(given.whole(), axis::rows);
  const index_t across = given.capacity(given.whole(), axis::cols);
  if (down == 0 || across == 0 ||
      (parts.fixed() && (parts.value() == 0 || ceil_div(parts.value(), across) > down)))
    return natural();
  if (given.allows_all() && least_bits(given.units(), parts) > most_bits) return std::nullopt;
  return count_upright(across > down ? given.transposed() : given, parts, options.cuts, work);
}

/// Halving the digits keeps a huge count quick in a type with fast multiplication.
template <class Work>
Work from_digits(std::span<const std::uint32_t> digits) {
  while (!digits.empty() && digits.back() == 0) digits = digits.first(digits.size() - 1);
  if (digits.size() <= 1) return detail::count_from<Work>(digits.empty() ? 0 : digits[0]);
  const std::size_t half = digits.size() / 2;
  const Work place =
      power(detail::count_from<Work>(std::uint64_t{1} << 32), static_cast<index_t>(half));
  return Work(Work(cutting::from_digits<Work>(digits.subspan(half)) * place) +
              cutting::from_digits<Work>(digits.first(half)));
}

}  // namespace detail::cutting

/// The number of partitions of a grid into `parts` rectangles, or into `any_number`.
///
/// A few parts take no time on any size of grid, unless `.max_aspect` is set. Many take time and
/// memory in 2^W, where W is the narrow side or half the number of parts, whichever is less.
/// @throws std::overflow_error if the count does not fit a bounded integer type.
/// @throws std::invalid_argument for a negative size or number of parts, or a malformed option.
/// @throws limit_exceeded at a limit.
template <count_like Count = std::uint64_t>
[[nodiscard]] Count count_partitions(shape size, part_count parts,
                                     const partition_options& options = {}) {
  using Work = detail::working_count<Count>;
  const int bits = std::numeric_limits<Count>::digits;
  const auto count = detail::cutting::exact_count(
      size, parts, options, detail::bounded_integer<Count> ? bits + 1 : detail::highest<double>);
  return detail::finish_count<Count>(
      count ? detail::cutting::from_digits<Work>(count->digits()) : detail::power(Work(2), bits),
      "partitions");
}

}  // namespace gridalg
