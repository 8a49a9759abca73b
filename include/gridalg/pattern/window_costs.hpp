// The cheapest cost at each place for a window.
#pragma once

#include <cstdint>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/pattern/least_costs.hpp>
#include <gridalg/detail/sums/windows/places.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/pattern/cost_type.hpp>
#include <gridalg/pattern/pattern.hpp>
#include <gridalg/pattern/pattern_options.hpp>
#include <type_traits>

namespace gridalg {

/// The cost of the window at each place where it fits, in the phase that is cheapest there.
///
/// Takes O(rows * cols) time for each distinct phase. Beyond its output it takes O(cols) memory, or
/// for .weights or .cost in double O(window rows * cols).
/// @throws std::invalid_argument for a window side below 1, or as pattern_options says.
/// @throws std::overflow_error if one of the costs does not fit.
template <cost_type Cost = std::int64_t, class Wanted, comparable_grid<Wanted> Grid>
[[nodiscard]] grid<Cost> window_costs(
    const Grid& cells, const pattern<Wanted>& wanted, shape window,
    const pattern_options<cell_t<Grid>, std::type_identity_t<Wanted>, Cost>& options = {}) {
  const detail::patterns::cost_model model(cells, wanted, options);
  auto out = detail::grid_for_overwrite<Cost>(detail::windows::places_of(model.size(), window));
  detail::patterns::write_least_costs(model, window, options.threads, out);
  return out;
}

}  // namespace gridalg
