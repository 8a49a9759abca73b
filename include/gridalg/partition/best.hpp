// The best partition, proven.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/partition/best/optimiser.hpp>
#include <gridalg/detail/partition/enumerate/three_parts.hpp>
#include <gridalg/partition/options.hpp>
#include <limits>
#include <vector>

namespace gridalg {
namespace detail::cutting {

/// Trying every partition into three is quickest on a small grid, and with negative cells, which
/// leave the search little to go by. Gives no parts where it does not apply.
inline std::vector<rect> best_of_three(const exact_loads<std::int64_t>& loads,
                                       const part_rules& rules, objective goal, budget& work) {
  const shape size = rules.units();
  const bool product_fits = loads.reach < 6'000'000;
  if (!rules.allows_all() || (loads.monotone && size.rows + size.cols > 60) ||
      (goal == objective::max_product && !product_fits))
    return {};
  std::int64_t best_merit = lowest<std::int64_t>;
  std::array<rect, 3> best{};
  const auto keep_if_better = [&](std::span<const rect> parts) {
    const std::int64_t a = loads.sum(parts[0]);
    const std::int64_t b = loads.sum(parts[1]);
    const std::int64_t c = loads.sum(parts[2]);
    const std::int64_t merit =
        goal == objective::max_product
            ? a * b * c
            : -cost_of<std::int64_t>({(std::min)({a, b, c}), (std::max)({a, b, c})}, goal);
    if (merit <= best_merit) return;
    best_merit = merit;
    best = {parts[0], parts[1], parts[2]};
  };
  for (partition_batch batch{batch_kind::stacked}; next_of_three(batch, size, work);)
    visit_batch(keep_if_better, size, batch);
  return best_merit == lowest<std::int64_t> ? std::vector<rect>()
                                            : std::vector<rect>(best.begin(), best.end());
}

/// Sum is what exact_loads needs for these cells, on this scale.
template <class Sum, class T>
partition_result<sum_of<T>> best_in(const row_source<T>& cells, int scale, const part_rules& rules,
                                    index_t parts, objective goal, cuts allowed, budget& work) {
  const exact_loads<Sum> loads(cells, scale, rules, work);
  partition_result<sum_of<T>> best;
  if constexpr (std::is_integral_v<Sum>) {
    if (parts == 3) best.parts = best_of_three(loads, rules, goal, work);
  }
  if (best.parts.empty()) best.parts = optimiser<Sum>(loads, rules, parts, goal, work).run(allowed);
  if (best.parts.empty()) fail_options_not_met(cells.size(), parts);
  best.sums.reserve(best.parts.size());
  for (rect& part : best.parts) {
    const Sum sum = loads.sum(part);
    part = rules.in_cells(part);
    if constexpr (std::is_integral_v<T>) {
      best.sums.push_back(cutting::checked_sum<sum_of<T>>(sum, part));
    } else {
      best.sums.push_back(cutting::sum_of_cells(cells, part));
    }
  }
  return best;
}

/// Picks the narrowest type that holds every sum exactly.
template <class T>
partition_result<sum_of<T>> best_of(const row_source<T>& cells, index_t parts, objective goal,
                                    const partition_options& options) {
  const part_rules rules(cells.size(), options);

  budget work(options.limits);
  work.reserve(static_cast<std::size_t>(checked_parts(rules, parts)),
               sizeof(rect) + sizeof(sum_of<T>));
  // Refuses before reading a grid whose table cannot fit.
  if (static_cast<std::size_t>(rules.units().rows * rules.units().cols) > work.bytes_left() / 8)
    work.out_of_memory(0);

  const auto area = static_cast<double>(cells.size().rows * cells.size().cols);
  double largest = static_cast<double>(highest<T>) + 1;
  int scale = std::is_integral_v<T> ? 0 : std::numeric_limits<double>::max_exponent;
  if (largest * area >= 0x1p59) {
    largest = 0;
    cutting::for_each_finite_cell(cells, [&](T value, cell /*where*/) {
      largest = (std::max)(largest, std::abs(static_cast<double>(value)));
      if constexpr (std::is_floating_point_v<T>)
        scale = (std::min)(scale, binary_float(value).exponent);
    });
    largest = std::ldexp(largest, -scale);
  }
  if constexpr (std::is_integral_v<T>) {
    if (largest * area < 0x1p59)
      return best_in<std::int64_t>(cells, scale, rules, parts, goal, options.cuts, work);
  } else {
    if (largest * area >= 0x1p123)
      return best_in<any_float_sum>(cells, scale, rules, parts, goal, options.cuts, work);
  }
  return best_in<int128>(cells, scale, rules, parts, goal, options.cuts, work);
}

}  // namespace detail::cutting

/// The partition of a grid into `parts` rectangles whose sums are best for the objective. It is the
/// true optimum, with negative cells, floats and products of any size.
///
/// Takes O(rows * cols) time and memory for a table, then a search that grows quickly with `parts`.
/// @throws std::invalid_argument if no partition meets the options, or a cell is not finite.
/// @throws std::overflow_error if a sum of the result does not fit its type.
/// @throws limit_exceeded at a limit.
template <grid_like Grid>
[[nodiscard]] auto best_partition(const Grid& cells, index_t parts, objective goal,
                                  const partition_options& options = {})
    -> partition_result<sum_t<Grid>> {
  detail::cutting::require_number_cells<cell_t<Grid>>();
  return detail::cutting::best_of(detail::row_source(cells), parts, goal, options);
}

}  // namespace gridalg
