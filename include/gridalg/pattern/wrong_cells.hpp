// What must change in a window.
#pragma once

#include <cstdint>
#include <gridalg/detail/pattern/cost_model.hpp>
#include <gridalg/detail/pattern/mismatches.hpp>
#include <gridalg/detail/pattern/wrong_cells.hpp>
#include <gridalg/pattern/cost_type.hpp>
#include <gridalg/pattern/pattern.hpp>
#include <gridalg/pattern/pattern_options.hpp>
#include <type_traits>
#include <vector>

namespace gridalg {

/// The cells of the window whose cost in this phase is not 0, in row order. Takes O(window) time.
/// @throws std::out_of_range if the window is not in the grid or the phase is not in the motif.
template <cost_type Cost = std::int64_t, class Wanted, comparable_grid<Wanted> Grid>
[[nodiscard]] std::vector<cell> wrong_cells(
    const Grid& cells, const pattern<Wanted>& wanted, const rect& where, cell phase,
    const pattern_options<cell_t<Grid>, std::type_identity_t<Wanted>, Cost>& options) {
  return detail::patterns::list_wrong_cells(detail::patterns::cost_model(cells, wanted, options),
                                            where, phase);
}

template <cost_type Cost = std::int64_t, class Wanted, comparable_grid<Wanted> Grid>
[[nodiscard]] std::vector<cell> wrong_cells(const Grid& cells, const pattern<Wanted>& wanted,
                                            const rect& where, cell phase) {
  return detail::patterns::list_wrong_cells(detail::patterns::mismatches(cells, wanted), where,
                                            phase);
}

}  // namespace gridalg
