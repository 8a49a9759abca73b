// The cheapest cost at each place for a window.
#pragma once

#include <algorithm>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/pattern/cell_costs.hpp>
#include <gridalg/detail/sums/tables/summed_area_table.hpp>
#include <gridalg/detail/threads.hpp>
#include <gridalg/sums/windows.hpp>
#include <stdexcept>

namespace gridalg {
namespace detail {

template <class Column, class Sum, class Cell, class Wanted, class Cost>
void count_windows(const mismatches<Cell, Wanted>& problem, shape window, band tops,
                   grid<Cost>& out) {
  const index_t places = out.cols();
  buffer<Sum> least(places + row_padding);
  for_each_batch<Column>(
      problem.phases.size(), problem.cells.size().cols, [&](index_t first, index_t count) {
        mismatch_columns<Column, Cell, Wanted> columns(problem, first, count, tops.begin,
                                                       window.rows);
        while (columns.top() + 1 < tops.end) {
          columns.advance();
          if (columns.top() < tops.begin) continue;
          const auto counts_of = [&](index_t i) { return columns[i].in_order(columns.scratch()); };
          sum_windows(counts_of(0), window.cols, places, least.data());
          for (index_t i = 1; i < count; ++i)
            lower_to_windows(counts_of(i), window.cols, places, least.data());
          Cost* row = &out(columns.top(), 0);
          const auto cost = [counts = least.data()](index_t i) {
            return static_cast<Cost>(counts[i]);
          };
          if (first == 0) {
            fill_run(row, places, cost);
          } else {
            fill_run(row, places, [=](index_t i) { return (std::min)(Cost(row[i]), cost(i)); });
          }
        }
      });
}

/// window_sums, but too_dear where a whole sum does not fit.
template <class Costs>
auto capped_window_sums(const Costs& costs, shape window, int threads) -> grid<cell_t<Costs>> {
  if constexpr (std::is_integral_v<cell_t<Costs>>) {
    try {
      return gridalg::window_sums(costs, window, {.threads = threads});
    } catch (const std::overflow_error&) {  // one from the caller's function is thrown again below
      tables::summed_area_table<int128> table;
      table.assign(row_source(costs), threads);
      grid<std::uint64_t> sums(places_of(table.size(), window));
      for (index_t row = 0; row < sums.rows(); ++row) {
        for (index_t col = 0; col < sums.cols(); ++col) {
          sums(row, col) = capped(table.sum({row, col, window.rows, window.cols}));
        }
      }
      return sums;
    }
  } else {
    return gridalg::window_sums(costs, window, {.threads = threads});
  }
}

template <class Cell, class Wanted, class Cost>
void weigh_windows(const cost_model<Cell, Wanted, Cost>& model, shape window, int threads,
                   grid<Cost>& out) {
  grid<cost_total<Cost>> least;
  for_each_phase(model, [&](const auto& costs) {
    grid<cost_total<Cost>> sums = detail::capped_window_sums(costs, window, threads);
    if (!least.empty()) {
      fill_run(
          sums.data(), sums.rows() * sums.cols(),
          [a = sums.data(), b = least.data()](index_t i) { return b[i] < a[i] ? +b[i] : +a[i]; });
    }
    least = std::move(sums);
  });
  for (index_t row = 0; row < out.rows(); ++row) {
    for (index_t col = 0; col < out.cols(); ++col) {
      out(row, col) = to_cost<Cost>(least(row, col), {row, col, window.rows, window.cols});
    }
  }
}

}  // namespace detail

/// The cost of the window at each place where it fits, in the phase that is cheapest there.
///
/// Takes O(rows * cols) time for each distinct phase. Beyond its output it takes O(cols) memory, or
/// twice the output's with .weights or .cost.
/// @throws std::invalid_argument for a window side below 1, or as pattern_options says.
/// @throws std::overflow_error if one of the costs does not fit.
template <cost_type Cost = std::int64_t, class Wanted, comparable_grid<Wanted> Grid>
[[nodiscard]] grid<Cost> window_costs(const Grid& cells, const pattern<Wanted>& wanted,
                                      shape window,
                                      const detail::options_for<Grid, Wanted, Cost>& options = {}) {
  const detail::cost_model model(cells, wanted, options);
  grid<Cost> out = detail::grid_for_overwrite<Cost>(gridalg::window_output_shape(cells, window));
  const index_t bands = detail::band_count(options.threads, out.rows(), model.size().cols);
  if (out.empty()) return out;
  if (!model.only_counts()) {
    detail::weigh_windows(model, window, options.threads, out);
    return out;
  }
  detail::for_each_band(bands, out.rows(), [&](detail::band tops) {
    detail::with_counters(window, [&]<class Column, class Sum>() {
      detail::count_windows<Column, Sum>(model.counted, window, tops, out);
    });
  });
  return out;
}

}  // namespace gridalg
