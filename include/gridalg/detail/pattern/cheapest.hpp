// The searches for a window under options.
#pragma once

#include <algorithm>
#include <gridalg/detail/pattern/cost_grid.hpp>
#include <gridalg/detail/pattern/fewest_mismatches.hpp>
#include <gridalg/detail/pattern/slide_costs.hpp>
#include <gridalg/sums/min_window.hpp>
#include <stdexcept>

namespace gridalg::detail::patterns {

/// For fractions in windows too large to slide.
template <class Model>
window_cost<double> least_by_phases(const Model& model, shape window, int threads) {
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

/// Lowers `best` to some rows of a tile's windows.
template <class Sum, class Total>
void keep_first_least(const tile& part, const window_rows<Sum>& found, cell phase,
                      window_cost<Total>& best) {
  const Total cost = to_total(found.least);
  const bool may_win = cost < best.cost || (cost == best.cost && found.top <= best.where.row);
  if (best.where.rows != 0 && !may_win) return;
  index_t at = 0;
  while (found.costs[at] != found.least) ++at;
  const rect where{found.top + at / part.area.cols, part.area.col + at % part.area.cols,
                   part.window.rows, part.window.cols};
  keep_cheaper(best, {where, cost, phase});
}

template <class Cell, class Wanted, class Cost>
window_cost<cost_total<Cost>> cheapest(const cost_model<Cell, Wanted, Cost>& model, shape window,
                                       int threads) {
  using total = cost_total<Cost>;
  const auto as_total = [](const window_cost<>& found) {
    return window_cost<total>{found.where, static_cast<total>(found.cost), found.phase};
  };
  if (model.only_counts())
    return as_total(patterns::fewest_mismatches(model.counted(), window, threads));
  const window_tops tops(model.size(), window, threads);
  if (is_tiny(model.size()) && model.only_small_weights()) {
    const auto found =
        patterns::search_tiny(model.counted(), model.weights.small_and_whole(), window);
    if (found.where.rows != 0) return as_total(found);
  }
  const tile_plan plan = patterns::cost_tiles(model, window);
  if constexpr (std::is_floating_point_v<Cost>) {
    if (!suits_fractions(window, plan.cols(), model.phases.size()))
      return patterns::least_by_phases(model, window, threads);
  }
  const auto mark = model.prepare(model.wanted, model.all_strips(plan.cols()));
  return search_tiles<total>(plan, tops, [&](const tile& part, window_cost<total>& best) {
    patterns::slide_costs(model, mark, part, [&](const auto& found) {
      keep_first_least(part, found, model.phases[found.phase], best);
    });
  });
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
