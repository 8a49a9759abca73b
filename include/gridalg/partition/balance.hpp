// Shares a grid of loads among many workers, each of whom gets a rectangle.
#pragma once

#include <algorithm>
#include <cmath>
#include <gridalg/partition/balance_search.hpp>
#include <gridalg/partition/options.hpp>
#include <span>
#include <vector>

namespace gridalg {
namespace detail::cutting {

/// Part i is for worker i of the workforce.
template <class Sum>
struct shared_load {
  std::vector<rect> parts;
  std::vector<Sum> sums;
  Sum heaviest_unit{};
};

/// `speeds` is as for a workforce. If the workers are equal, the parts come in row order.
template <class T>
shared_load<sum_of<T>> share_load(const row_source<T>& cells, index_t parts,
                                  std::span<const double> speeds, const balance_options& options,
                                  budget& work) {
  using Sum = sum_of<T>;
  require_number_cells<T>();
  const part_rules rules(cells.size(), options);
  require_room(rules, parts);
  const auto count = static_cast<std::size_t>(parts);
  work.reserve(count, sizeof(rect) + sizeof(Sum));
  const balance_loads loads(cells, rules, parts, work);
  const region_rules regions(loads, rules, options.cover);
  workforce crew(speeds, parts, work);
  balance_search search(loads, regions, crew, work);
  if (!search.run()) fail_options_not_met(cells.size(), parts);

  const auto sum_of_units = [&](const rect& area) {
    return loads.exact ? static_cast<Sum>(loads.sum(area).load)
                       : cutting::sum_of_cells(cells, rules.in_cells(area));
  };
  shared_load<Sum> shared{std::vector<rect>(count), {}, sum_of_units(loads.heaviest_unit)};
  search.for_each_part([&](index_t worker, const rect& area) {
    shared.parts[static_cast<std::size_t>(worker)] =
        options.cover == cover::nonzero ? regions.trimmed(area, 1) : area;
  });
  if (crew.equal()) std::sort(shared.parts.begin(), shared.parts.end(), in_row_order);
  shared.sums.reserve(count);
  for (rect& part : shared.parts) {
    shared.sums.push_back(sum_of_units(part));
    part = rules.in_cells(part);
  }
  return shared;
}

/// The mean, rounded up for integers. The total need not fit.
template <class Sum>
Sum mean_of(const std::vector<Sum>& sums) {
  const auto count = static_cast<Sum>(sums.size());
  Sum mean = 0;
  if constexpr (std::is_integral_v<Sum>) {
    Sum rest = 0;
    for (const Sum sum : sums) {
      mean += sum / count;
      rest += sum % count;
    }
    return mean + ceil_div(rest, count);
  } else {
    for (const Sum sum : sums) mean += sum / count;
    return mean;
  }
}

/// The workers' indices, fastest first.
inline metered_vector<std::size_t> by_speed(std::span<const double> speeds, budget& work) {
  metered_vector<std::size_t> order(speeds.size(), 0, work);
  for (std::size_t i = 0; i < speeds.size(); ++i) {
    if (!(speeds[i] > 0 && std::isfinite(speeds[i]))) {
      fail<std::invalid_argument>("speed ", i, " is ", speeds[i],
                                  "; it must be positive and finite");
    }
    order[i] = i;
  }
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return speeds[a] != speeds[b] ? speeds[a] > speeds[b] : a < b;
  });
  return order;
}

}  // namespace detail::cutting

/// Cuts a grid of loads into `parts` rectangles, in row order, whose largest sum is near the least
/// possible, and keeps the cuts short. `lower_bound` says how near.
///
/// Takes O(rows * cols + parts * log(parts)) time, 16 bytes a cell and about 120 bytes a part.
/// @throws std::invalid_argument for a load that is negative or not finite, or if no partition was
///         found that meets the options.
/// @throws std::overflow_error if a sum of the result does not fit its type.
/// @throws limit_exceeded at the memory limit; at the others it returns the best found.
template <grid_like Grid>
[[nodiscard]] auto balance(const Grid& load, index_t parts, const balance_options& options = {})
    -> balance_result<sum_t<Grid>> {
  detail::budget work(options.limits);
  auto [areas, sums, heaviest] =
      detail::cutting::share_load(detail::row_source(load), parts, {}, options, work);
  const auto max_load = *std::max_element(sums.begin(), sums.end());
  const auto lower_bound =
      (std::min)((std::max)(detail::cutting::mean_of(sums), heaviest), max_load);
  return {std::move(areas), std::move(sums), max_load, lower_bound};
}

/// As balance, but part i is for a worker of `speeds[i]`. `max_load` is the largest sum over its
/// worker's speed, which is the time until all are done, and `lower_bound` bounds that.
///
/// @throws std::invalid_argument also for a speed that is not positive and finite.
template <grid_like Grid, class Speeds = std::initializer_list<double>>
  requires requires(const Speeds& speeds) { static_cast<double>(*std::begin(speeds)); }
[[nodiscard]] auto balance_weighted(const Grid& load, const Speeds& speeds,
                                    const balance_options& options = {})
    -> balance_result<sum_t<Grid>, double> {
  detail::budget work(options.limits);
  detail::metered_vector<double> given(work);
  for (const auto& speed : speeds) given.push_back(static_cast<double>(speed));
  const auto order = detail::cutting::by_speed(given, work);
  detail::metered_vector<double> falling(work);
  for (const std::size_t worker : order) falling.push_back(given[worker]);
  const auto shared = detail::cutting::share_load(detail::row_source(load), std::ssize(order),
                                                  falling, options, work);

  work.reserve(order.size(), sizeof(rect) + sizeof(sum_t<Grid>));
  balance_result<sum_t<Grid>, double> plan{shared.parts, shared.sums};
  double all_speeds = 0;  // relative to the fastest, so that it cannot overflow
  for (const double speed : falling) all_speeds += speed / falling[0];
  double even = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const auto sum = static_cast<double>(shared.sums[i]);
    plan.parts[order[i]] = shared.parts[i];
    plan.sums[order[i]] = shared.sums[i];
    plan.max_load = (std::max)(plan.max_load, sum / given[order[i]]);
    even += sum / all_speeds;
  }
  plan.lower_bound = (std::min)(
      (std::max)(even, static_cast<double>(shared.heaviest_unit)) / falling[0], plan.max_load);
  return plan;
}

}  // namespace gridalg
