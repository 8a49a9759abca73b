// The cheapest cost at each place for a window, under .weights or .cost.
#pragma once

#include <algorithm>
#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/pattern/cost_grid.hpp>
#include <gridalg/detail/pattern/cost_model.hpp>
#include <gridalg/detail/sums/windows/sum_strips.hpp>
#include <gridalg/grid/grid.hpp>
#include <type_traits>

namespace gridalg::detail::patterns {

/// Lowers a run to the sums where they are less.
template <class Cell, class Sum>
void keep_least(Cell* least, const Sum* sums, index_t count) {
  if constexpr (std::is_arithmetic_v<Sum>) {
    fill_run(least, count, [=](index_t i) {
      const auto sum = static_cast<Cell>(sums[i]);
      return least[i] < sum ? +least[i] : sum;
    });
  } else {
    for (index_t i = 0; i < count; ++i) {
      const Cell sum = to_cell(to_total(sums[i]));
      if (sum < least[i]) least[i] = sum;
    }
  }
}

/// The output must not be empty.
template <class Cell, class Wanted, class Cost>
void weigh_windows(const cost_model<Cell, Wanted, Cost>& model, shape window, int threads,
                   grid<Cost>& out) {
  const windows::window_plan plan(model.size(), window, border::valid, {}, threads);
  cost_grid costs(model, model.counted.wanted, {}, model.size().cols);
  const windows::window_cells<cost_cell<Cost>> rows{row_source(costs)};
  const auto least_at = [&](index_t row, index_t col) {
    return reinterpret_cast<cost_cell<Cost>*>(&out(row, col));
  };
  std::fill_n(least_at(0, 0), out.rows() * out.cols(), dearest_cell<Cost>);
  for (index_t i = 0; i < model.counted.phases.size(); ++i) {
    costs.phase = model.counted.phases[i];
    const auto lower = [&](auto& sums, const windows::window_plan& strip, band part, index_t col) {
      for (index_t row = part.begin; row < part.end; ++row) {
        keep_least(least_at(row, col), sums.next(), strip.cols.count);
      }
    };
    windows::for_each_sum_engine(rows, plan, lower);
  }
  for (index_t row = 0; row < out.rows(); ++row) {
    for (index_t col = 0; col < out.cols(); ++col) {
      out(row, col) = to_cost(to_total(*least_at(row, col)), {row, col, window.rows, window.cols});
    }
  }
}

}  // namespace gridalg::detail::patterns
