// Where a grid is closest to a pattern.
#pragma once

#include <cstdint>
#include <gridalg/detail/pattern/cheapest.hpp>
#include <gridalg/detail/pattern/fewest_mismatches.hpp>
#include <gridalg/pattern/checkerboard.hpp>
#include <gridalg/pattern/cost_type.hpp>
#include <gridalg/pattern/pattern.hpp>
#include <gridalg/pattern/pattern_options.hpp>
#include <gridalg/pattern/stripes.hpp>
#include <gridalg/pattern/window_cost.hpp>
#include <type_traits>

namespace gridalg {

/// The window with the fewest cells that differ from the pattern, over all places and phases; on a
/// tie the first place in row order, then the first phase.
///
/// Takes O(rows * cols) time for each distinct phase, whatever the window's size, and O(cols)
/// memory.
/// @throws std::invalid_argument if the window is empty or does not fit.
template <cost_type Cost = std::int64_t, class Wanted, comparable_grid<Wanted> Grid>
[[nodiscard]] window_cost<Cost> cheapest_window(const Grid& cells, const pattern<Wanted>& wanted,
                                                shape window) {
  const auto [where, count, phase] =
      detail::patterns::fewest_mismatches(detail::patterns::mismatches(cells, wanted), window, 1);
  return {where, static_cast<Cost>(count), phase};
}

/// The same under options. Costs in double may take 4 MB, or the memory of min_window.
/// @throws std::invalid_argument if the window is empty or does not fit, or as pattern_options
/// says.
/// @throws std::overflow_error if the cheapest cost does not fit.
template <cost_type Cost = std::int64_t, class Wanted, comparable_grid<Wanted> Grid>
[[nodiscard]] window_cost<Cost> cheapest_window(
    const Grid& cells, const pattern<Wanted>& wanted, shape window,
    const pattern_options<cell_t<Grid>, std::type_identity_t<Wanted>, Cost>& options) {
  const auto [where, total, phase] = detail::patterns::cheapest(
      detail::patterns::cost_model(cells, wanted, options), window, options.threads);
  return {where, detail::patterns::to_cost(total, where), phase};
}

}  // namespace gridalg
