// The contest solutions, on flat arrays. Each is handed all the memory that it needs. A
// checkerboard's colours are 0 and 1, and a table has one more row and column than its grid.
#pragma once

#include <cstdint>
#include <gridalg/grid.hpp>
#include <span>

namespace plain {

using gridalg::grid;
using gridalg::index_t;
using gridalg::shape;
using board = grid<std::uint8_t>;

template <class Sum = int>
grid<Sum> table_for(shape size) {
  return grid<Sum>(size.rows + 1, size.cols + 1);
}

/// The prefix table of the cells that differ from a checkerboard in phase 0 or 1.
void count_mismatches(const board& cells, int phase, grid<int>& table);

// The cheapest window of a checkerboard. Without options one table serves both phases, since the
// board is taken to hold no third colour.
int cheapest(const board& cells, shape window, grid<int>& table);
int cheapest_ignoring(const board& cells, const grid<bool>& ignored, shape window,
                      grid<int>& table);
template <class Weight, class Sum>
Sum cheapest_weighted(const board& cells, const grid<Weight>& weights, shape window,
                      grid<Sum>& table);
/// A cell costs its distance from 0 or 255.
int cheapest_grey(const board& cells, shape window, grid<int>& table);

/// The same for any motif, with a table for each phase in turn.
template <class T>
int cheapest_motif(const grid<T>& cells, const grid<T>& motif, shape window, grid<int>& table);

void window_costs(const board& cells, shape window, grid<int>& table, grid<std::int64_t>& out);
index_t largest_side(const board& cells, int budget, grid<int>& table);
/// Returns how many it listed.
index_t wrong_cells(const board& cells, std::span<gridalg::cell> out);
void repaint(const board& cells, board& out);
/// The sum of the rectangles' costs, each in its cheaper phase.
std::int64_t total_cost(const grid<int>& first, const grid<int>& second,
                        std::span<const gridalg::rect> areas);

/// The fewest repaints, for colours from 0 to 255. `votes` has a row for each cell of the motif.
template <class T>
std::int64_t best_motif(const grid<T>& cells, shape period, grid<int>& votes);

}  // namespace plain
