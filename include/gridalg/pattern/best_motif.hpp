// The motif that a grid is closest to.
//
// Cells a whole period apart must end up alike, and are independent of all others, so each cell of
// the motif is the heaviest colour among its own.
#pragma once

#include <algorithm>
#include <gridalg/detail/pattern/ballot.hpp>
#include <gridalg/detail/pattern/cell_costs.hpp>
#include <gridalg/detail/threads.hpp>
#include <utility>

namespace gridalg {

/// As the fields of pattern_options.
template <cost_type Cost = std::int64_t>
struct motif_options {
  optional_grid<bool> ignore{};
  optional_grid<Cost> weights{};
  int threads{1};
};

/// pattern(motif) in phase {0, 0} costs this much over the whole grid.
template <class Cell, cost_type Cost = std::int64_t>
struct motif_cost {
  grid<Cell> motif;
  Cost cost;
};

namespace detail {

/// Decides one row of the motif, and returns its cost.
template <class Cell, class Cost>
cost_total<Cost> vote_on_row(const row_source<Cell>& cells, const motif_options<Cost>& options,
                             index_t motif_row, grid<Cell>& motif) {
  const auto [rows, cols] = cells.size();
  const auto* mask = options.ignore.rows(cells.size(), ".ignore");
  const auto* given_weights = options.weights.rows(cells.size(), ".weights");
  row_reader<Cell> read(cells);
  buffer<bool> ignored(cols);
  buffer<Cost> weights(cols, 1);
  buffer<ballot<Cell, Cost>> ballots(motif.cols());
  for (index_t row = motif_row; row < rows; row += motif.rows()) {
    if (given_weights != nullptr || mask != nullptr) {
      if (given_weights == nullptr) std::fill_n(weights.data(), cols, Cost{1});
      screen(given_weights != nullptr ? given_weights->read({row, 0}, cols, weights.data())
                                      : weights.data(),
             mask != nullptr ? mask->read({row, 0}, cols, ignored.data()) : nullptr, {row, 0}, cols,
             weights.data(), "weight");
    }
    const Cell* colours = read(row);
    for (index_t first = 0; first < motif.cols(); ++first) {
      ballots[first].add(colours, weights.data(), first, cols, motif.cols());
    }
  }
  cost_total<Cost> cost{};
  for (index_t col = 0; col < motif.cols(); ++col) {
    auto [colour, lost] = ballots[col].result();
    motif(motif_row, col) = std::move(colour);
    cost = add_costs<Cost>(cost, lost);
  }
  return cost;
}

}  // namespace detail

/// The motif of this size that needs the fewest repaints, or the least weight of them, over the
/// whole grid. On a tie a cell of the motif takes the colour that comes first in row order.
///
/// Takes O(rows * cols) time, times the number of colours if the cells have no std::hash.
/// @throws std::invalid_argument if the period is empty or larger than the grid, or as
/// pattern_options says.
/// @throws std::overflow_error if the cost does not fit.
template <cost_type Cost = std::int64_t, grid_like Grid>
  requires comparable_grid<Grid, cell_t<Grid>>
[[nodiscard]] auto best_motif(const Grid& cells, shape period,
                              const motif_options<Cost>& options = {})
    -> motif_cost<cell_t<Grid>, Cost> {
  const detail::row_source source(cells);
  const auto [rows, cols] = source.size();
  if (period.rows < 1 || period.cols < 1 || period.rows > rows || period.cols > cols) {
    detail::fail<std::invalid_argument>("the ", period, " period is empty or larger than the ",
                                        source.size(), " grid");
  }
  grid<cell_t<Grid>> motif(gridalg::subgrid(cells, {0, 0, period.rows, period.cols}));
  detail::buffer<detail::cost_total<Cost>> costs(period.rows);
  const index_t bands = detail::band_count(options.threads, period.rows, rows / period.rows * cols);
  detail::for_each_band(bands, period.rows, [&](detail::band part) {
    for (index_t row = part.begin; row < part.end; ++row)
      costs[row] = detail::vote_on_row(source, options, row, motif);
  });
  detail::cost_total<Cost> total{};
  for (index_t row = 0; row < period.rows; ++row)
    total = detail::add_costs<Cost>(total, costs[row]);
  return {std::move(motif), detail::to_cost<Cost>(total, {0, 0, rows, cols})};
}

}  // namespace gridalg
