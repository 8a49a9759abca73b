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
#include <gridalg/detail/pattern/count_extremes.hpp>
#include <gridalg/detail/pattern/keep_cheaper.hpp>
#include <gridalg/detail/pattern/mismatch_columns.hpp>
#include <gridalg/detail/pattern/tiny_grid.hpp>
#include <gridalg/detail/sums/windows/places.hpp>
#include <gridalg/detail/threads.hpp>

namespace gridalg::detail::patterns {

/// The first row of windows with the least cost so far, in each phase that has it there.
class best_row {
 public:
  best_row(index_t phases, index_t cols, shape window)
      : window_(window), holders_(phases), saved_(phases, cols, window) {}

  [[nodiscard]] index_t cost() const { return cost_; }

  /// In this phase, the windows have this cost whose columns in row i of `counts` add up to `sum`.
  void offer(index_t row, index_t cost, cell phase, const count_rows& counts, index_t i,
             index_t sum) {
    if (cost > cost_ || (cost == cost_ && row > row_)) return;
    if (cost < cost_) held_ = 0;
    cost_ = cost;
    row_ = row;
    saved_.copy(held_, counts, i);
    holders_[held_++] = {phase, sum};
  }

  template <class Result>
  void locate(Result& best) {
    for (index_t i = 0; i < held_; ++i) {
      const index_t col = saved_.with(
          i, [&](auto columns) { return columns.find_window(window_.cols, holders_[i].sum); });
      keep_cheaper(best, Result{{row_, col, window_.rows, window_.cols}, cost_, holders_[i].phase});
    }
  }

 private:
  struct holder {
    cell phase;
    index_t sum;
  };

  shape window_;
  index_t cost_ = highest<index_t>;
  index_t row_ = 0;
  index_t held_ = 0;
  buffer<holder> holders_;
  count_rows saved_;
};

/// Searches the windows whose top rows are in the band. With `mirror` the batch's one phase stands
/// for its opposite too, and a third colour makes it return false.
template <class Cell, class Wanted>
GRIDALG_SHARED bool search_phases(const mismatches<Cell, Wanted>& problem, shape window, band tops,
                                  phase_batch batch, bool mirror, window_cost<>& best) {
  const index_t cols = problem.size().cols;
  mismatch_columns<Cell, Wanted> columns(problem, batch, tops.begin, window);
  best_row found(batch.count + (mirror ? 1 : 0), cols, window);
  buffer<index_t> next_hopeful(batch.count, tops.begin);
  const cell opposite_phase = problem.phases[1];
  while (columns.top() + 1 < tops.end && found.cost() > 0) {
    if (!columns.advance(mirror ? &opposite_phase : nullptr)) return false;
    const index_t row = columns.top();
    for (index_t i = 0; i < batch.count; ++i) {
      if (row < next_hopeful[i]) continue;
      const auto [least, greatest] = columns.counts().with(
          i, [&](auto counts) { return count_extremes(counts, window, cols - window.cols + 1); });
      index_t cost = least;
      found.offer(row, cost, columns.phase(i), columns.counts(), i, least);
      if (mirror) {
        const index_t opposite = window.rows * window.cols - greatest;
        found.offer(row, opposite, opposite_phase, columns.counts(), i, greatest);
        cost = (std::min)(cost, opposite);
      }
      next_hopeful[i] = row + 1 + (cost - found.cost()) / window.cols;
    }
  }
  found.locate(best);
  return true;
}

template <class Cell, class Wanted>
window_cost<> search_band(const mismatches<Cell, Wanted>& problem, shape window, band tops) {
  window_cost<> best;
  const bool mirror = problem.phases.size() == 2 && problem.ignored == nullptr;
  if (mirror && patterns::search_phases(problem, window, tops, {0, 1}, true, best)) return best;
  patterns::for_each_batch(problem, window, [&](phase_batch batch) {
    patterns::search_phases(problem, window, tops, batch, false, best);
  });
  return best;
}

template <class Cell, class Wanted>
window_cost<> fewest_mismatches(const mismatches<Cell, Wanted>& problem, shape window,
                                int threads) {
  const shape places = windows::places_of(problem.size(), window);
  windows::require_a_place(places, problem.size(), window);
  const index_t bands = band_count(threads, places.rows, problem.size().cols);
  if (patterns::is_tiny(problem)) return patterns::search_tiny(problem, window);
  buffer<window_cost<>> bests(bands);
  for_each_band(bands, places.rows, [&](band tops) {
    bests[tops.index] = patterns::search_band(problem, window, tops);
  });
  for (index_t i = 1; i < bands; ++i) keep_cheaper(bests[0], bests[i]);
  return bests[0];
}

}  // namespace gridalg::detail::patterns
