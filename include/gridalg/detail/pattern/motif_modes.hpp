// The motif that a grid is closest to.
//
// Cells a whole period apart must end up alike, and are independent of all others, so each cell of
// the motif is the weighted mode of its own.
#pragma once

#include <algorithm>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/pattern/histogram.hpp>
#include <gridalg/detail/pattern/internals.hpp>
#include <gridalg/detail/pattern/screen.hpp>
#include <gridalg/detail/threads.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/pattern/optional_grid.hpp>
#include <utility>

namespace gridalg::detail::patterns {

/// The weights of a row's cells: 0 where they are ignored, and by default 1.
template <class Cost>
class weight_reader {
 public:
  weight_reader(const optional_grid<bool>& ignore, const optional_grid<Cost>& weights, shape size)
      : mask_(pattern_internals::rows(ignore, size, ".ignore")),
        given_(pattern_internals::rows(weights, size, ".weights")),
        from_unsigned_(pattern_internals::from_unsigned(weights)),
        ignored_(size.cols),
        weights_(size.cols, 1) {}

  const Cost* operator()(index_t row) {
    const index_t cols = weights_.size();
    Cost* const to = weights_.data();
    if (given_ == nullptr && mask_ == nullptr) return to;
    if (given_ == nullptr) std::fill_n(to, cols, Cost{1});
    const Cost* const from = given_ != nullptr ? given_->read({row, 0}, cols, to) : to;
    const bool* const ignored =
        mask_ != nullptr ? mask_->read({row, 0}, cols, ignored_.data()) : nullptr;
    screen(from, ignored, {row, 0}, cols, to, "weight", from_unsigned_);
    return to;
  }

 private:
  const row_source<bool>* mask_;
  const row_source<Cost>* given_;
  bool from_unsigned_;
  buffer<bool> ignored_;
  buffer<Cost> weights_;
};

/// Sets one row of the motif, and returns its cost.
template <class Cell, class Cost>
cost_total<Cost> set_row_to_modes(grid<Cell>& motif, index_t motif_row,
                                  const row_source<Cell>& cells,
                                  weight_reader<Cost>& read_weights) {
  const auto [rows, cols] = cells.size();
  row_reader<Cell> read(cells);
  buffer<histogram<Cell, Cost>> histograms(motif.cols());
  for (index_t row = motif_row; row < rows; row += motif.rows()) {
    const Cost* weights = read_weights(row);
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

/// Sets every cell of a motif that is not empty and no larger than the grid, and returns its cost.
template <class Cell, class Cost>
Cost set_to_modes(grid<Cell>& motif, const row_source<Cell>& cells,
                  const optional_grid<bool>& ignore, const optional_grid<Cost>& weights,
                  int threads) {
  require_ieee_arithmetic<Cell>();
  require_ieee_arithmetic<Cost>();
  const auto [rows, cols] = cells.size();
  buffer<cost_total<Cost>> costs(motif.rows());
  const index_t bands = band_count(threads, motif.rows(), rows / motif.rows() * cols);
  for_each_band(bands, motif.rows(), [&](band part) {
    weight_reader<Cost> read_weights(ignore, weights, cells.size());
    for (index_t row = part.begin; row < part.end; ++row) {
      costs[row] = patterns::set_row_to_modes(motif, row, cells, read_weights);
    }
  });
  cost_sum<Cost> sum;
  for (index_t row = 0; row < motif.rows(); ++row) sum.add(costs[row]);
  return to_cost(sum.total(), {0, 0, rows, cols});
}

}  // namespace gridalg::detail::patterns
