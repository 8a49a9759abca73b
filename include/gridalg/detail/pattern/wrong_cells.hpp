// The cells of a window that have a cost.
#pragma once

#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/pattern/cost_grid.hpp>
#include <gridalg/detail/pattern/same_colour.hpp>
#include <gridalg/grid/grid.hpp>
#include <stdexcept>
#include <type_traits>
#include <vector>

namespace gridalg::detail::patterns {

/// Calls visit(cell) for each, in row order. Model is as in cost_grid.
template <class Model, class Wanted, class Visit>
void for_each_wrong_cell(const Model& model, const pattern<Wanted>& wanted, const rect& area,
                         cell phase, const Visit& visit) {
  require_inside(model.size(), area);
  require_phase(shape_of(wanted.motif()), phase);
  if (area.rows == 0 || area.cols == 0) return;
  const cost_grid costs(model, wanted, phase, area.cols);
  buffer<typename Model::value_type> run(area.cols);
  for (index_t row = area.row; row < area.row + area.rows; ++row) {
    costs.write_run({row, area.col}, area.cols, run.data());
    for (index_t i = 0; i < area.cols; ++i) {
      if (run[i] != 0) visit(cell{row, area.col + i});
    }
  }
}

template <class Model, class Wanted>
std::vector<cell> list_wrong_cells(const Model& model, const pattern<Wanted>& wanted,
                                   const rect& area, cell phase) {
  std::vector<cell> wrong;
  patterns::for_each_wrong_cell(model, wanted, area, phase,
                                [&](cell place) { wrong.push_back(place); });
  return wrong;
}

/// Sets the model's wrong cells in a copy of its grid.
template <class Cell, class Model, class Wanted>
grid<Cell> repaint(grid<Cell> copy, const Model& model, const pattern<Wanted>& wanted,
                   const rect& area, cell phase) {
  static_assert(!std::is_integral_v<Cell> || !std::is_floating_point_v<Wanted>,
                "gridalg: integer cells cannot be repainted to a motif of floats. Round the motif, "
                "or convert the grid");
  patterns::for_each_wrong_cell(model, wanted, area, phase, [&](cell place) {
    const Wanted& colour = wanted.at(place, phase);
    copy(place.row, place.col) = static_cast<Cell>(colour);
    if constexpr (std::is_integral_v<Cell> && std::is_integral_v<Wanted>) {
      if (!same_colour(static_cast<Cell>(colour), colour)) {
        fail<std::invalid_argument>("the colour ", +colour, " does not fit the grid's cell type");
      }
    }
  });
  return copy;
}

}  // namespace gridalg::detail::patterns
