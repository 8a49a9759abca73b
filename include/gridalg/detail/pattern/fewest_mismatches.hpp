// The window with the fewest mismatches.
//
// Each row of windows is reduced to its least count, and the place is looked for only at the end,
// in the counts that were saved from the best row. Two things spare most of the work:
// - Moving down a row changes a count by at most the window's width, so a phase that is far above
//   the best can pass over some rows.
// - A pattern with two phases has two colours, which the phases swap. While each cell matches just
//   one of them, one phase's count is the window's area less the other's.
#pragma once

#include <algorithm>
#include <array>
#include <gridalg/detail/pattern/mismatch_columns.hpp>
#include <gridalg/detail/threads.hpp>
#include <gridalg/pattern/window_cost.hpp>
#include <optional>
#include <vector>

namespace gridalg::detail {

/// The first row of windows with the least cost so far, in each phase that has it there.
template <class Column, class Sum>
class best_row {
 public:
  best_row(index_t cols, shape window) : cols_(cols), window_(window) {}

  [[nodiscard]] index_t cost() const { return cost_; }

  /// In this phase, the windows whose columns add up to `sum` have this cost.
  void offer(index_t row, index_t cost, cell phase, column_counts<Column> columns, Sum sum) {
    if (cost > cost_ || (cost == cost_ && row > row_)) return;
    if (cost < cost_) {
      holders_.clear();
      saved_.clear();
    }
    cost_ = cost;
    row_ = row;
    holders_.push_back({phase, sum});
    saved_.insert(saved_.end(), columns.memory, columns.memory + columns.size);
  }

  void locate(std::optional<window_cost<>>& best, Column* scratch) {
    const index_t places = cols_ - window_.cols + 1;
    buffer<Sum> sums(places + row_padding);
    column_counts<Column> columns{saved_.data(), std::ssize(saved_) / std::ssize(holders_)};
    for (const auto& [phase, sum] : holders_) {
      sum_windows(columns.in_order(scratch), window_.cols, places, sums.data());
      const index_t col = std::find(sums.data(), sums.data() + places, sum) - sums.data();
      keep_cheaper(best, {{row_, col, window_.rows, window_.cols}, cost_, phase});
      columns.memory += columns.size;
    }
  }

 private:
  struct holder {
    cell phase;
    Sum sum;
  };

  index_t cols_;
  shape window_;
  index_t cost_ = highest<index_t>;
  index_t row_ = 0;
  std::vector<holder> holders_;
  std::vector<Column> saved_;
};

/// Searches the windows whose top rows are in the band, in `count` phases from `first` on. With
/// `mirror` the one phase stands for its opposite too, and a third colour makes it return false.
template <class Column, class Sum, class Cell, class Wanted>
bool search_phases(const mismatches<Cell, Wanted>& problem, shape window, band tops, index_t first,
                   index_t count, bool mirror, std::optional<window_cost<>>& best) {
  const index_t cols = problem.cells.size().cols;
  mismatch_columns<Column, Cell, Wanted> columns(problem, first, count, tops.begin, window.rows);
  best_row<Column, Sum> found(cols, window);
  buffer<index_t> next_hopeful(count, tops.begin);
  const cell opposite_phase = problem.phases[1];
  while (columns.top() + 1 < tops.end && found.cost() > 0) {
    if (columns.advance(mirror ? &opposite_phase : nullptr)) return false;
    const index_t row = columns.top();
    for (index_t i = 0; i < count; ++i) {
      if (row < next_hopeful[i]) continue;
      const auto [least, greatest] =
          count_extremes<Sum>(columns[i], window, cols - window.cols + 1, columns.scratch());
      auto cost = static_cast<index_t>(least);
      found.offer(row, cost, columns.phase(i), columns[i], least);
      if (mirror) {
        const index_t opposite = window.rows * window.cols - static_cast<index_t>(greatest);
        found.offer(row, opposite, opposite_phase, columns[i], greatest);
        cost = (std::min)(cost, opposite);
      }
      next_hopeful[i] = row + 1 + (cost - found.cost()) / window.cols;
    }
  }
  found.locate(best, columns.scratch());
  return true;
}

inline constexpr index_t tiny_side = 16;

/// On a tiny grid, a table on the stack is done before the kernels would be set up.
template <class Cell, class Wanted>
window_cost<> search_tiny(const mismatches<Cell, Wanted>& problem, shape window) {
  const auto [rows, cols] = problem.cells.size();
  const shape period = problem.wanted.period();
  row_reader<Cell> read(problem.cells);
  std::array<std::array<int, tiny_side + 1>, tiny_side + 1> table;
  const auto corners = [&](index_t row) { return table.data()[row].data(); };
  table[0].fill(0);
  std::optional<window_cost<>> best;
  for (index_t i = 0; i < problem.phases.size(); ++i) {
    const cell phase = problem.phases[i];
    const index_t first_col = phase.col % period.cols;
    window_cost<> found{{}, highest<int>, phase};
    for (index_t row = 0; row < rows; ++row) {
      const Cell* cells = read(row);
      const Wanted* wanted = &problem.wanted.motif()((row + phase.row) % period.rows, 0);
      int* below = corners(row + 1);
      int running = below[0] = 0;
      for (index_t col = 0, at = first_col; col < cols;
           ++col, at = at + 1 == period.cols ? 0 : at + 1) {
        running += detail::same_colour(cells[col], wanted[at]) ? 0 : 1;
        below[col + 1] = corners(row)[col + 1] + running;
      }
      const index_t top = row + 1 - window.rows;
      for (index_t col = 0, end = window.cols; top >= 0 && end <= cols; ++col, ++end) {
        const int cost = below[end] - below[col] - corners(top)[end] + corners(top)[col];
        if (cost < found.cost) found = {{top, col, window.rows, window.cols}, cost, phase};
      }
    }
    keep_cheaper(best, found);
  }
  return *best;
}

template <class Cell, class Wanted>
window_cost<> fewest_mismatches(const mismatches<Cell, Wanted>& problem, shape window,
                                int threads) {
  const shape size = problem.cells.size();
  require_window_fits(size, window);
  const index_t rows = size.rows - window.rows + 1;
  const index_t phases = problem.phases.size();
  const index_t bands = band_count(threads, rows, size.cols);
  if (size.rows <= tiny_side && size.cols <= tiny_side && problem.ignored == nullptr)
    return search_tiny(problem, window);
  buffer<std::optional<window_cost<>>> bests(bands);
  for_each_band(bands, rows, [&](band tops) {
    with_counters(window, [&]<class Column, class Sum>() {
      const auto search = [&](index_t first, index_t count, bool mirror) {
        return search_phases<Column, Sum>(problem, window, tops, first, count, mirror,
                                          bests[tops.index]);
      };
      if (phases == 2 && problem.ignored == nullptr && search(0, 1, true)) return;
      for_each_batch<Column>(phases, size.cols,
                             [&](index_t first, index_t count) { search(first, count, false); });
    });
  });
  for (index_t i = 1; i < bands; ++i) keep_cheaper(bests[0], *bests[i]);
  return *bests[0];
}

}  // namespace gridalg::detail
