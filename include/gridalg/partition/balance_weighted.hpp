// Shares a grid of loads among workers of different speeds.
//
// The search gives each region a run of workers, so their order matters. Fastest first suits most
// loads. Heavy cells that lie far apart each need a fast worker, so if that order falls short, the
// workers are mixed, and then treated as equals. Each time the largest part goes to the fastest
// worker, and so on down, which is the best way to hand out given parts.
#pragma once

#include <algorithm>
#include <cmath>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/balance/load_sharer.hpp>
#include <gridalg/partition/options.hpp>
#include <initializer_list>
#include <iterator>
#include <numeric>
#include <span>
#include <stdexcept>

namespace gridalg {
namespace detail::cutting {

/// The indices of the values, largest first, and in their own order on a tie.
template <class Value>
metered_vector<std::size_t> largest_first(std::span<const Value> values, budget& work) {
  metered_vector<std::size_t> order(values.size(), 0, work);
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return values[a] != values[b] ? values[a] > values[b] : a < b;
  });
  return order;
}

/// The speeds at every stride-th place of an order, round and round until all are taken.
inline metered_vector<double> in_order(std::span<const double> speeds,
                                       std::span<const std::size_t> order, std::size_t stride,
                                       budget& work) {
  while (std::gcd(stride, order.size()) != 1) ++stride;
  metered_vector<double> ordered(order.size(), 0, work);
  std::size_t place = 0;
  for (double& speed : ordered) {
    speed = speeds[order[place]];
    place = (place + stride) % order.size();
  }
  return ordered;
}

/// `workers` lists them fastest first.
template <class Sum>
balance_result<Sum, double> hand_out(const partition_result<Sum>& shared, Sum heaviest_unit,
                                     std::span<const double> speeds,
                                     std::span<const std::size_t> workers, budget& work) {
  const auto parts = cutting::largest_first<Sum>(shared.sums, work);
  const double fastest = speeds[workers[0]];
  double all_speeds = 0;  // relative to the fastest, so that it cannot overflow
  for (const double speed : speeds) all_speeds += speed / fastest;

  balance_result<Sum, double> plan{shared.parts, shared.sums};
  double fair_share = 0;
  for (std::size_t i = 0; i < workers.size(); ++i) {
    plan.parts[workers[i]] = shared.parts[parts[i]];
    const auto sum = static_cast<double>(plan.sums[workers[i]] = shared.sums[parts[i]]);
    plan.max_load = (std::max)(plan.max_load, sum / speeds[workers[i]]);
    fair_share += sum / all_speeds;
  }
  plan.lower_bound = (std::min)(
      (std::max)(fair_share, static_cast<double>(heaviest_unit)) / fastest, plan.max_load);
  return plan;
}

template <class T>
balance_result<sum_of<T>, double> balance_by_speed(const row_source<T>& cells,
                                                   std::span<const double> speeds,
                                                   const balance_options& options, budget& work) {
  for (std::size_t i = 0; i < speeds.size(); ++i) {
    if (speeds[i] > 0 && std::isfinite(speeds[i])) continue;
    fail<std::invalid_argument>("speed ", i, " is ", speeds[i], "; it must be positive and finite");
  }
  const load_sharer<T> sharer(cells, std::ssize(speeds), options, work);
  work.reserve(2 * speeds.size(), sizeof(rect) + sizeof(sum_of<T>));
  const auto workers = largest_first(speeds, work);
  const auto plan_from = [&](const partition_result<sum_of<T>>& shared) {
    return cutting::hand_out(shared, sharer.heaviest_unit(), speeds, workers, work);
  };
  auto best = plan_from(sharer.share(in_order(speeds, workers, 1, work)));

  const auto try_also = [&](std::span<const double> ordered) {
    if (best.max_load <= 1.05 * best.lower_bound ||
        speeds[workers.front()] == speeds[workers.back()])
      return;
    const auto shared = sharer.try_to_share(ordered);
    if (shared.parts.empty()) return;
    auto plan = plan_from(shared);
    if (plan.max_load < best.max_load) best = std::move(plan);
  };
  // A stride in the golden ratio gives every run a fair sample of the speeds.
  try_also(in_order(speeds, workers, speeds.size() * 377 / 610, work));
  try_also({});
  return best;
}

}  // namespace detail::cutting

/// As balance, but part i is for a worker of `speeds[i]`; `speeds` is any range of numbers.
/// `max_load` is the largest sum over its worker's speed, which is the time until all are done, and
/// `lower_bound` bounds that.
///
/// Takes up to three times as long as balance.
/// @throws std::invalid_argument also for a speed that is not positive and finite.
template <grid_like Grid, class Speeds = std::initializer_list<double>>
  requires requires(const Speeds& speeds) { static_cast<double>(*std::begin(speeds)); }
[[nodiscard]] auto balance_weighted(const Grid& load, const Speeds& speeds,
                                    const balance_options& options = {})
    -> balance_result<sum_t<Grid>, double> {
  detail::budget work(options.limits);
  detail::metered_vector<double> given(work);
  for (const auto& speed : speeds) given.push_back(static_cast<double>(speed));
  return detail::cutting::balance_by_speed(detail::row_source(load), given, options, work);
}

}  // namespace gridalg
