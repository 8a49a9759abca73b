// The window with the fewest mismatches on a tiny grid, where a table on the stack is done before
// the kernels would be set up.
#pragma once

#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/pattern/keep_cheaper.hpp>
#include <gridalg/detail/pattern/mismatches.hpp>

namespace gridalg::detail::patterns {

inline constexpr index_t tiny_side = 16;

template <class Cell, class Wanted>
bool is_tiny(const mismatches<Cell, Wanted>& problem) {
  const auto [rows, cols] = problem.size();
  return rows <= tiny_side && cols <= tiny_side && problem.ignored == nullptr;
}

template <class Cell, class Wanted>
window_cost<> search_tiny(const mismatches<Cell, Wanted>& problem, shape window) {
  const auto [rows, cols] = problem.cells.size();
  const shape period = problem.wanted.period();
  row_reader<Cell> read(problem.cells);
  int table[tiny_side + 1][tiny_side + 1];
  for (int& entry : table[0]) entry = 0;
  window_cost<> best;
  for (index_t i = 0; i < problem.phases.size(); ++i) {
    const cell phase = problem.phases[i];
    const index_t first_col = phase.col % period.cols;
    window_cost<> found{{}, highest<int>, phase};
    for (index_t row = 0; row < rows; ++row) {
      const Cell* cells = read(row);
      const Wanted* wanted = &problem.wanted.motif()((row + phase.row) % period.rows, 0);
      int* below = table[row + 1];
      int running = below[0] = 0;
      for (index_t col = 0, at = first_col; col < cols;
           ++col, at = at + 1 == period.cols ? 0 : at + 1) {
        running += patterns::same_colour(cells[col], wanted[at]) ? 0 : 1;
        below[col + 1] = table[row][col + 1] + running;
      }
      const index_t top = row + 1 - window.rows;
      for (index_t col = 0, end = window.cols; top >= 0 && end <= cols; ++col, ++end) {
        const int cost = below[end] - below[col] - table[top][end] + table[top][col];
        if (cost < found.cost) found = {{top, col, window.rows, window.cols}, cost, phase};
      }
    }
    keep_cheaper(best, found);
  }
  return best;
}

}  // namespace gridalg::detail::patterns
