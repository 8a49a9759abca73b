// Where a grid is closest to a pattern. The form that takes options is in search.hpp.
#pragma once

#include <gridalg/detail/pattern/fewest_mismatches.hpp>
#include <gridalg/pattern/makers.hpp>

namespace gridalg {

/// The window with the fewest cells that differ from the pattern, over all places and phases; on a
/// tie the first place in row order, then the first phase.
///
/// Takes O(rows * cols) time for each distinct phase, whatever the window's size, and O(cols)
/// memory.
/// @throws std::invalid_argument if the window is empty or does not fit.
template <class Wanted, comparable_grid<Wanted> Grid>
[[nodiscard]] window_cost<> cheapest_window(const Grid& cells, const pattern<Wanted>& wanted,
                                            shape window) {
  const detail::mismatches<cell_t<Grid>, Wanted> problem{detail::row_source(cells), wanted,
                                                         wanted.symmetry().phases};
  return detail::fewest_mismatches(problem, window, 1);
}

}  // namespace gridalg
