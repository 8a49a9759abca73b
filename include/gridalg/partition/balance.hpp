// Shares a grid of loads among many workers, each of whom gets a rectangle.
#pragma once

#include <algorithm>
#include <gridalg/detail/partition/balance/load_sharer.hpp>
#include <gridalg/partition/options.hpp>
#include <type_traits>
#include <utility>
#include <vector>

namespace gridalg {
namespace detail::cutting {

/// The mean, rounded up for integers. The total need not fit.
template <class Sum>
Sum mean_of(const std::vector<Sum>& sums) {
  const auto count = static_cast<Sum>(sums.size());
  Sum mean = 0;
  Sum rest = 0;
  for (const Sum sum : sums) {
    mean += sum / count;
    if constexpr (std::is_integral_v<Sum>) rest += sum % count;
  }
  if constexpr (std::is_integral_v<Sum>) mean += ceil_div(rest, count);
  return mean;
}

}  // namespace detail::cutting

/// Cuts a grid of loads into `parts` rectangles, in row order, whose largest sum is near the least
/// possible, and keeps the cuts short. `lower_bound` says how near.
///
/// Takes O((rows * cols + parts) * log(parts)) time, 16 bytes a cell and 120 bytes a part.
/// @throws std::invalid_argument for a load that is negative or not finite, or if no partition was
///         found that meets the options.
/// @throws std::overflow_error if a sum of the result does not fit its type.
/// @throws limit_exceeded at the memory limit; at the others it returns the best found.
template <grid_like Grid>
[[nodiscard]] auto balance(const Grid& load, index_t parts, const balance_options& options = {})
    -> balance_result<sum_t<Grid>> {
  detail::budget work(options.limits);
  const detail::row_source cells(load);
  const detail::cutting::load_sharer sharer(cells, parts, options, work);
  auto [areas, sums] = sharer.share({});
  const auto max_load = *std::max_element(sums.begin(), sums.end());
  const auto lower_bound = (std::max)(detail::cutting::mean_of(sums), sharer.heaviest_unit());
  // Floats can round the bound past the load.
  return {std::move(areas), std::move(sums), max_load, (std::min)(lower_bound, max_load)};
}

}  // namespace gridalg
