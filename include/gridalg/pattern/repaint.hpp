// What must change in a window.
#pragma once

#include <gridalg/detail/pattern/cell_costs.hpp>
#include <vector>

namespace gridalg {
namespace detail {

/// Calls visit(cell) in row order for each cell of the window that has a cost.
template <class Cell, class Wanted, class Cost, class Visit>
void for_each_wrong_cell(const cost_model<Cell, Wanted, Cost>& model, const rect& area, cell phase,
                         const Visit& visit) {
  require_inside(model.size(), area);
  require_phase(shape_of(model.counted.wanted.motif()), phase);
  if (area.rows == 0 || area.cols == 0) return;
  const tiled_motif<Wanted> motif(model.counted.wanted, area.cols);
  buffer<cost_total<Cost>> costs(area.cols);
  for (index_t row = area.row; row < area.row + area.rows; ++row) {
    model.write(motif, phase, {row, area.col}, area.cols, costs.data());
    for (index_t i = 0; i < area.cols; ++i) {
      if (costs[i] != 0) visit(cell{row, area.col + i});
    }
  }
}

}  // namespace detail

/// The cells of the window whose cost in this phase is not 0, in row order. Takes O(window) time.
/// @throws std::out_of_range if the window is not in the grid or the phase is not in the motif.
template <cost_type Cost = std::int64_t, class Wanted, comparable_grid<Wanted> Grid>
[[nodiscard]] std::vector<cell> wrong_cells(
    const Grid& cells, const pattern<Wanted>& wanted, const rect& where, cell phase,
    const detail::options_for<Grid, Wanted, Cost>& options = {}) {
  std::vector<cell> wrong;
  detail::for_each_wrong_cell(detail::cost_model(cells, wanted, options), where, phase,
                              [&](cell place) { wrong.push_back(place); });
  return wrong;
}

/// A copy of the grid with the wrong_cells set to the pattern. Takes O(rows * cols) time.
/// @throws std::out_of_range if the window is not in the grid or the phase is not in the motif.
/// @throws std::invalid_argument if a colour that is needed is no value of the grid's cell type.
template <cost_type Cost = std::int64_t, class Wanted, comparable_grid<Wanted> Grid>
[[nodiscard]] auto repainted(const Grid& cells, const pattern<Wanted>& wanted, const rect& where,
                             cell phase,
                             const detail::options_for<Grid, Wanted, Cost>& options = {})
    -> grid<cell_t<Grid>> {
  using Cell = cell_t<Grid>;
  static_assert(!std::is_integral_v<Cell> || !std::is_floating_point_v<Wanted>,
                "gridalg: integer cells cannot be repainted to a motif of floats. Round the motif, "
                "or convert the grid");
  grid<Cell> result(cells);
  detail::for_each_wrong_cell(
      detail::cost_model(cells, wanted, options), where, phase, [&](cell place) {
        const Wanted& colour = wanted.at(place, phase);
        result(place.row, place.col) = static_cast<Cell>(colour);
        if constexpr (std::is_integral_v<Cell> && std::is_integral_v<Wanted>) {
          if (!detail::same_colour(result(place.row, place.col), colour)) {
            detail::fail<std::invalid_argument>("the colour ", +colour,
                                                " does not fit the grid's cell type");
          }
        }
      });
  return result;
}

}  // namespace gridalg
