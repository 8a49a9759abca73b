// The window with the fewest mismatches, by the search that suits the grid's shape.
#pragma once

#include <cstdint>
#include <gridalg/detail/pattern/narrow_grid.hpp>
#include <gridalg/detail/pattern/search_tiles.hpp>
#include <gridalg/detail/pattern/tiny_grid.hpp>
#include <gridalg/detail/pattern/wide_grid.hpp>

namespace gridalg::detail::patterns {

template <class Cell, class Wanted>
window_cost<> fewest_mismatches(const mismatches<Cell, Wanted>& problem, shape window,
                                int threads) {
  constexpr index_t tile_cols = 8192;  // of bytes, a few rows of which fit the first cache
  const shape size = problem.size();
  const window_tops tops(size, window, threads);
  if (is_tiny(size)) return patterns::search_tiny(problem, nullptr, window);
  const tile_plan plan(size, window, problem.phases.size(), tile_cols);
  const marker<Cell, Wanted> mark(problem.wanted, problem.all_strips(plan.cols()));
  return search_tiles<std::int64_t>(plan, tops, [&](const tile& part, window_cost<>& best) {
    if (mark.strip() > 1) return patterns::search_narrow(problem, mark, part, best);
    patterns::search_wide(problem, mark, part, best);
  });
}

}  // namespace gridalg::detail::patterns
