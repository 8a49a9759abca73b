// The largest square that can be repainted within a budget.
#pragma once

#include <cstdint>
#include <gridalg/detail/pattern/cheapest.hpp>
#include <gridalg/pattern/cost_type.hpp>
#include <gridalg/pattern/pattern.hpp>
#include <gridalg/pattern/pattern_options.hpp>
#include <gridalg/pattern/window_cost.hpp>
#include <type_traits>

namespace gridalg {

/// The cheapest of the largest squares that cost at most the budget; an empty rect if no cell does.
///
/// Bisects on the side, so it takes O(log min(rows, cols)) times as long as cheapest_window.
/// @throws std::invalid_argument if the budget is negative or NaN, or as pattern_options says.
template <cost_type Cost = std::int64_t, class Wanted, comparable_grid<Wanted> Grid>
[[nodiscard]] window_cost<Cost> largest_window(
    const Grid& cells, const pattern<Wanted>& wanted, std::type_identity_t<Cost> budget,
    const pattern_options<cell_t<Grid>, std::type_identity_t<Wanted>, Cost>& options = {}) {
  return detail::patterns::largest_square(detail::patterns::cost_model(cells, wanted, options),
                                          budget, options.threads);
}

}  // namespace gridalg
