// Searches for windows under options.
#pragma once

#include <algorithm>
#include <gridalg/detail/pattern/cell_costs.hpp>
#include <gridalg/pattern/cheapest_window.hpp>
#include <gridalg/pattern/window_costs.hpp>
#include <gridalg/sums/window_search.hpp>
#include <optional>
#include <stdexcept>

namespace gridalg {
namespace detail {

template <class Costs>
auto least_window(const Costs& costs, shape window, int threads) -> window_sum<cell_t<Costs>> {
  try {
    return gridalg::min_window(costs, window, {.threads = threads});
  } catch (const std::overflow_error&) {  // another phase may yet fit
    const auto sums = detail::capped_window_sums(costs, window, threads);
    const index_t least = std::min_element(sums.begin(), sums.end()) - sums.begin();
    return {{least / sums.cols(), least % sums.cols(), window.rows, window.cols},
            sums.data()[least]};
  }
}

template <class Cell, class Wanted, class Cost>
window_cost<cost_total<Cost>> cheapest(const cost_model<Cell, Wanted, Cost>& model, shape window,
                                       int threads) {
  if (model.only_counts()) {
    const auto [where, count, phase] = fewest_mismatches(model.counted, window, threads);
    return {where, static_cast<cost_total<Cost>>(count), phase};
  }
  require_window_fits(model.size(), window);
  std::optional<window_cost<cost_total<Cost>>> best;
  for_each_phase(model, [&](const auto& costs) {
    const auto [where, sum] = detail::least_window(costs, window, threads);
    keep_cheaper(best, {where, sum, costs.phase});
  });
  return *best;
}

}  // namespace detail

/// cheapest_window under options. With .weights or .cost it takes the memory of min_window.
/// @throws std::invalid_argument if the window is empty or does not fit, or as pattern_options
/// says.
/// @throws std::overflow_error if the cheapest cost does not fit.
template <cost_type Cost = std::int64_t, class Wanted, comparable_grid<Wanted> Grid>
[[nodiscard]] window_cost<Cost> cheapest_window(
    const Grid& cells, const pattern<Wanted>& wanted, shape window,
    const detail::options_for<Grid, Wanted, Cost>& options) {
  const auto [where, total, phase] =
      detail::cheapest(detail::cost_model(cells, wanted, options), window, options.threads);
  return {where, detail::to_cost<Cost>(total, where), phase};
}

/// The cheapest of the largest squares that cost at most the budget; an empty rect if no cell does.
///
/// Bisects on the side, so it takes O(log min(rows, cols)) times as long as cheapest_window.
/// @throws std::invalid_argument if the budget is negative or NaN, or as pattern_options says.
template <cost_type Cost = std::int64_t, class Wanted, comparable_grid<Wanted> Grid>
[[nodiscard]] window_cost<Cost> largest_window(
    const Grid& cells, const pattern<Wanted>& wanted, std::type_identity_t<Cost> budget,
    const detail::options_for<Grid, Wanted, Cost>& options = {}) {
  if (!(budget >= 0))
    detail::fail<std::invalid_argument>("the budget is ", budget,
                                        ", but must be a number from 0 up");
  const detail::cost_model model(cells, wanted, options);
  window_cost<Cost> best{.phase = model.counted.phases[0]};
  // No cost is negative, so a square within the budget holds smaller ones that are.
  for (index_t most = (std::min)(model.size().rows, model.size().cols); best.where.rows < most;) {
    const index_t side = most - (most - best.where.rows) / 2;
    const auto [where, total, phase] = detail::cheapest(model, {side, side}, options.threads);
    if (total <= static_cast<detail::cost_total<Cost>>(budget)) {
      best = {where, static_cast<Cost>(total), phase};
    } else {
      most = side - 1;
    }
  }
  return best;
}

}  // namespace gridalg
