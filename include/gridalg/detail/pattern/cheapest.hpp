// The searches for a window under options.
#pragma once

#include <algorithm>
#include <gridalg/detail/pattern/cost_grid.hpp>
#include <gridalg/detail/pattern/fewest_mismatches.hpp>
#include <gridalg/detail/pattern/slide_costs.hpp>
#include <gridalg/sums/min_window.hpp>
#include <stdexcept>

namespace gridalg::detail::patterns {

template <class Cell, class Wanted>
window_cost<whole_cost> least_cost(const cost_model<Cell, Wanted, std::int64_t>& model,
                                   shape window, int threads) {
  const shape size = model.size();
  const window_tops tops(size, window, threads);
  if (is_tiny(size) && model.only_small_weights()) {
    const auto [where, cost, phase] =
        patterns::search_tiny(model.counted(), model.weights.small, window);
    if (where.rows != 0) return {where, whole_cost(cost), phase};
  }
  const tile_plan plan(size, window, model.phases.size(), cost_tile_cols);
  const auto mark = model.prepare(
      model.wanted, model.strips_of({0, 0, size.rows, size.cols}, plan.cols(), model.phases));
  return search_tiles<whole_cost>(plan, tops, [&](const tile& part, window_cost<whole_cost>& best) {
    patterns::slide_costs(model, mark, part, [&](const auto& found) {
      const whole_cost cost = to_total(found.least);
      const bool may_win = cost < best.cost || (cost == best.cost && found.top <= best.where.row);
      if (best.where.rows != 0 && !may_win) return;
      index_t at = 0;
      while (found.costs[at] != found.least) ++at;
      const rect where{found.top + at / part.area.cols, part.area.col + at % part.area.cols,
                       window.rows, window.cols};
      keep_cheaper(best, {where, cost, model.phases[found.phase]});
    });
  });
}

/// Fractions cannot be subtracted from a running sum, which min_window knows how to avoid.
template <class Cell, class Wanted>
window_cost<double> least_cost(const cost_model<Cell, Wanted, double>& model, shape window,
                               int threads) {
  static_cast<void>(window_tops(model.size(), window, threads));
  window_cost<double> best;
  for (index_t i = 0; i < model.phases.size(); ++i) {
    const auto [where, sum] =
        patterns::with_cost_grid(model, model.wanted, model.phases[i], [&](const auto& costs) {
          return gridalg::min_window(costs, window, {.threads = threads});
        });
    keep_cheaper(best, {where, sum, model.phases[i]});
  }
  return best;
}

template <class Cell, class Wanted, class Cost>
window_cost<cost_total<Cost>> cheapest(const cost_model<Cell, Wanted, Cost>& model, shape window,
                                       int threads) {
  if (!model.only_counts()) return patterns::least_cost(model, window, threads);
  const auto [where, count, phase] = patterns::fewest_mismatches(model.counted(), window, threads);
  return {where, static_cast<cost_total<Cost>>(count), phase};
}

template <class Cell, class Wanted, class Cost>
window_cost<Cost> largest_square(const cost_model<Cell, Wanted, Cost>& model, Cost budget,
                                 int threads) {
  if (!(budget >= 0)) {
    fail<std::invalid_argument>("the budget is ", budget, ", but must be a number from 0 up");
  }
  window_cost<Cost> best{.phase = model.phases[0]};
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
