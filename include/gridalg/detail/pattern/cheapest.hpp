// The searches for a window under options.
#pragma once

#include <algorithm>
#include <gridalg/detail/pattern/cost_grid.hpp>
#include <gridalg/detail/pattern/cost_model.hpp>
#include <gridalg/detail/pattern/fewest_mismatches.hpp>
#include <gridalg/detail/pattern/keep_cheaper.hpp>
#include <gridalg/detail/sums/windows/search.hpp>
#include <stdexcept>

namespace gridalg::detail::patterns {

template <class Cell, class Wanted, class Cost>
window_cost<cost_total<Cost>> cheapest(const cost_model<Cell, Wanted, Cost>& model, shape window,
                                       int threads) {
  const mismatches<Cell, Wanted>& counted = model.counted;
  if (model.only_counts()) {
    const auto [where, count, phase] = patterns::fewest_mismatches(counted, window, threads);
    return {where, static_cast<cost_total<Cost>>(count), phase};
  }
  const windows::window_plan plan(model.size(), window, border::valid, {}, threads);
  windows::require_a_place(plan.size(), model.size(), window);
  cost_grid costs(model, counted.wanted, {}, model.size().cols);
  const windows::window_cells<cost_cell<Cost>> rows{row_source(costs)};
  window_cost<cost_total<Cost>> best;
  for (index_t i = 0; i < counted.phases.size(); ++i) {
    costs.phase = counted.phases[i];
    const auto [where, sum] = windows::best_window<false>(rows, plan, false);
    keep_cheaper(best, {where, to_total(sum), costs.phase});
  }
  return best;
}

template <class Cell, class Wanted, class Cost>
window_cost<Cost> largest_square(const cost_model<Cell, Wanted, Cost>& model, Cost budget,
                                 int threads) {
  if (!(budget >= 0)) {
    fail<std::invalid_argument>("the budget is ", budget, ", but must be a number from 0 up");
  }
  window_cost<Cost> best{.phase = model.counted.phases[0]};
  // No cost is negative, so a square within the budget holds smaller ones that are.
  for (index_t most = (std::min)(model.size().rows, model.size().cols); best.where.rows < most;) {
    const index_t side = most - (most - best.where.rows) / 2;
    const auto [where, total, phase] = patterns::cheapest(model, {side, side}, threads);
    if (total <= static_cast<cost_total<Cost>>(budget)) {
      best = {where, to_cost(total, where), phase};
    } else {
      most = side - 1;
    }
  }
  return best;
}

}  // namespace gridalg::detail::patterns
