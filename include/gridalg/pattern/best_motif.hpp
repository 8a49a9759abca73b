// The motif that a grid is closest to.
#pragma once

#include <cstdint>
#include <gridalg/detail/pattern/motif_modes.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/grid/optional_grid.hpp>
#include <gridalg/grid/subgrid.hpp>
#include <gridalg/pattern/cost_type.hpp>
#include <gridalg/pattern/pattern.hpp>
#include <stdexcept>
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
  friend bool operator==(const motif_cost&, const motif_cost&) = default;
};

/// The motif of this size that needs the fewest repaints, or the least weight of them, over the
/// whole grid. On a tie a cell of the motif takes the colour that comes first in row order.
///
/// Takes O(rows * cols) time, times the number of colours if the cells have no std::hash.
/// @throws std::invalid_argument if the period is empty or larger than the grid, or as
/// pattern_options says.
/// @throws std::overflow_error if the cost does not fit.
template <cost_type Cost = std::int64_t, grid_argument Grid>
  requires comparable_grid<Grid, cell_t<Grid>>
[[nodiscard]] auto best_motif(const Grid& cells, shape period,
                              const motif_options<Cost>& options = {})
    -> motif_cost<cell_t<Grid>, Cost> {
  const auto& values = detail::evaluated(cells);
  const detail::row_source source(values);
  const auto [rows, cols] = source.size();
  if (period.rows < 1 || period.cols < 1 || period.rows > rows || period.cols > cols) {
    detail::fail<std::invalid_argument>("the ", period, " period is empty or larger than the ",
                                        source.size(), " grid");
  }
  grid<cell_t<Grid>> motif(gridalg::subgrid(values, {0, 0, period.rows, period.cols}));
  const Cost cost = detail::patterns::set_to_modes(motif, source, options.ignore, options.weights,
                                                   options.threads);
  return {std::move(motif), cost};
}

}  // namespace gridalg
