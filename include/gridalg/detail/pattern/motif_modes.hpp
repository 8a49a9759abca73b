// The motif that a grid is closest to.
//
// Cells a whole period apart must end up alike, and are independent of all others, so each cell of
// the motif is the weighted mode of its own.
#pragma once

#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/pattern/direct_bins.hpp>
#include <gridalg/detail/pattern/histogram.hpp>
#include <gridalg/detail/threads.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/grid/optional_grid.hpp>
#include <utility>

namespace gridalg::detail::patterns {

/// Sets one row of the motif from cells of any type, and returns its cost.
template <class Cell, class Cost>
cost_total<Cost> set_row_by_histograms(grid<Cell>& motif, index_t motif_row,
                                       const motif_votes<Cell, Cost>& votes) {
  const auto [rows, cols] = votes.cells.size();
  row_reader<Cell> read(votes.cells);
  vote_weights<Cost> read_weights(votes);
  buffer<histogram<Cell, Cost>> histograms(motif.cols());
  for (index_t row = motif_row; row < rows; row += motif.rows()) {
    const cost_cell<Cost>* weights = read_weights(row);
    const Cell* colours = read(row);
    for (index_t first = 0; first < motif.cols(); ++first) {
      histograms[first].add(colours, weights, first, cols, motif.cols());
    }
  }
  cost_sum<Cost> cost;
  for (index_t col = 0; col < motif.cols(); ++col) {
    auto [colour, lost] = histograms[col].result();
    motif(motif_row, col) = std::move(colour);
    cost.add(lost);
  }
  return cost.total();
}

/// Sets a band of the motif's rows, each by direct bins where they serve, and their costs.
template <class Bin, class Cell, class Cost>
void set_rows(grid<Cell>& motif, band part, const motif_votes<Cell, Cost>& votes,
              cost_total<Cost>* costs) {
  index_t row = part.begin;
  if constexpr (std::is_integral_v<Cell>) {
    if (direct_bins<Cell, Cost, Bin>::suit(votes.cells.size(), shape_of(motif))) {
      direct_bins<Cell, Cost, Bin> bins(votes, shape_of(motif));
      for (; row < part.end; ++row) {
        const auto cost = bins.set_row(motif, row);
        costs[row] = cost ? *cost : patterns::set_row_by_histograms(motif, row, votes);
      }
    }
  }
  for (; row < part.end; ++row) costs[row] = patterns::set_row_by_histograms(motif, row, votes);
}

/// Takes the grid's top-left corner, which must not be empty. Sets it to the motif, and returns its
/// cost.
template <class Cell, class Cost>
Cost set_to_modes(grid<Cell>& motif, const row_source<Cell>& cells,
                  const optional_grid<bool>& ignore, const optional_grid<Cost>& weights,
                  int threads) {
  require_ieee_arithmetic<Cell>();
  require_ieee_arithmetic<Cost>();
  const auto [rows, cols] = cells.size();
  const index_t bands = band_count(threads, motif.rows(), rows / motif.rows() * cols);
  const motif_votes<Cell, Cost> votes{
      cells, {weights, cells.size()}, pattern_internals::rows(ignore, cells.size(), ".ignore")};
  buffer<cost_total<Cost>> costs(motif.rows());
  for_each_band(bands, motif.rows(), [&](band part) {
    if (votes.all_equal()) return set_rows<std::uint32_t>(motif, part, votes, costs.data());
    set_rows<cost_cell<Cost>>(motif, part, votes, costs.data());
  });
  cost_sum<Cost> sum;
  for (index_t row = 0; row < motif.rows(); ++row) sum.add(costs[row]);
  return to_cost(sum.total(), {0, 0, rows, cols});
}

}  // namespace gridalg::detail::patterns
