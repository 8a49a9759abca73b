// Shares a grid of loads among workers of different speeds.
#pragma once

#include <gridalg/detail/partition/balance/by_speed.hpp>
#include <gridalg/errors.hpp>
#include <gridalg/partition/balance_options.hpp>
#include <gridalg/partition/balance_result.hpp>
#include <gridalg/sums/sum_t.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <initializer_list>
#include <iterator>

namespace gridalg {

/// As balance, but part i is for a worker of `speeds[i]`; `speeds` is any range of numbers.
/// `max_load` is the largest sum over its worker's speed, which is the time until all are done, and
/// `lower_bound` bounds that.
///
/// Takes up to three times as long as balance.
/// @throws std::invalid_argument also for a speed that is not positive and finite.
template <grid_argument Grid, class Speeds = std::initializer_list<double>>
  requires requires(const Speeds& speeds) { static_cast<double>(*std::begin(speeds)); }
[[nodiscard]] auto balance_weighted(const Grid& load, const Speeds& speeds,
                                    const balance_options& options = {})
    -> balance_result<sum_t<Grid>, double> {
  namespace machinery = detail::partition::balance;
  detail::partition::require_number_cells<cell_t<Grid>>();
  detail::budget work(options.limits);
  return machinery::by_speed(detail::row_source(load), machinery::checked_speeds(speeds, work),
                             options, work);
}

}  // namespace gridalg
