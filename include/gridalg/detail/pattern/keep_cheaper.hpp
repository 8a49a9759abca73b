// The order of the results of a search.
#pragma once

#include <gridalg/detail/compiler.hpp>
#include <gridalg/pattern/window_cost.hpp>

namespace gridalg::detail::patterns {

/// Ties go to the first place in row order, then to the first phase. An empty `best` is none.
template <class Cost>
GRIDALG_SHARED void keep_cheaper(window_cost<Cost>& best, const window_cost<Cost>& other) {
  const auto is_earlier = [](cell a, cell b) {
    return a.row != b.row ? a.row < b.row : a.col < b.col;
  };
  const cell place{other.where.row, other.where.col};
  const cell best_place{best.where.row, best.where.col};
  const bool wins_tie =
      place != best_place ? is_earlier(place, best_place) : is_earlier(other.phase, best.phase);
  if (best.where.rows == 0 || other.cost < best.cost || (other.cost == best.cost && wins_tie))
    best = other;
}

}  // namespace gridalg::detail::patterns
