// A grid with one window set to a pattern.
#pragma once

#include <cstdint>
#include <gridalg/detail/pattern/cost_model.hpp>
#include <gridalg/detail/pattern/mismatches.hpp>
#include <gridalg/detail/pattern/wrong_cells.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/pattern/cost_type.hpp>
#include <gridalg/pattern/pattern.hpp>
#include <gridalg/pattern/pattern_options.hpp>
#include <type_traits>

namespace gridalg {

/// A copy of the grid with the wrong_cells set to the pattern. Takes O(rows * cols) time.
/// @throws std::out_of_range if the window is not in the grid or the phase is not in the motif.
/// @throws std::invalid_argument if a colour that is needed is no value of the grid's cell type.
template <cost_type Cost = std::int64_t, class Wanted, comparable_grid<Wanted> Grid>
[[nodiscard]] grid<cell_t<Grid>> repainted(
    const Grid& cells, const pattern<Wanted>& wanted, const rect& where, cell phase,
    const pattern_options<cell_t<Grid>, std::type_identity_t<Wanted>, Cost>& options) {
  const auto& values = detail::evaluated(cells);
  return detail::patterns::repaint(grid<cell_t<Grid>>(values),
                                   detail::patterns::cost_model(values, wanted, options), wanted,
                                   where, phase);
}

template <cost_type Cost = std::int64_t, class Wanted, comparable_grid<Wanted> Grid>
[[nodiscard]] grid<cell_t<Grid>> repainted(const Grid& cells, const pattern<Wanted>& wanted,
                                           const rect& where, cell phase) {
  const auto& values = detail::evaluated(cells);
  return detail::patterns::repaint(grid<cell_t<Grid>>(values),
                                   detail::patterns::mismatches(values, wanted), wanted, where,
                                   phase);
}

}  // namespace gridalg
