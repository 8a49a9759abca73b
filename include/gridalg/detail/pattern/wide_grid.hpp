// The window with the fewest mismatches, a row at a time.
//
// Each row of windows is reduced to its least count, and the place is looked for only at the end,
// in the counts that were kept from the best row. Two things spare most of the work:
// - Moving down a row changes a count by at most the window's width, so a phase that is far above
//   the best can pass over some rows.
// - A pattern with two phases has two colours, which the phases swap. While each cell matches just
//   one of them, one phase's count is the window's area less the other's.
#pragma once

#include <algorithm>
#include <gridalg/detail/pattern/column_counts.hpp>
#include <gridalg/detail/pattern/keep_cheaper.hpp>
#include <gridalg/detail/pattern/slide_mismatches.hpp>

namespace gridalg::detail::patterns {

/// The first row of windows with the least cost so far, in each phase that has it there.
template <class Columns>
class best_row {
 public:
  /// Takes only what may be better than `best`.
  best_row(index_t phases, const window_cost<>& best)
      : cost_(best.where.rows == 0 ? highest<index_t> : static_cast<index_t>(best.cost)),
        row_(best.where.row),
        holders_(phases) {}

  [[nodiscard]] bool takes(index_t row, index_t cost) const {
    return cost < cost_ || (cost == cost_ && row <= row_);
  }

  /// In this phase, the windows have this cost whose `columns` add up to `count`.
  void offer(index_t row, index_t cost, cell phase, Columns& columns, index_t count) {
    if (!takes(row, cost)) return;
    if (cost < cost_ || row < row_) held_ = 0;
    cost_ = cost;
    row_ = row;
    columns.keep();
    holders_[held_++] = {phase, &columns, count};
  }

  GRIDALG_SHARED void locate(const tile& part, window_cost<>& best) const {
    for (index_t i = 0; i < held_; ++i) {
      const auto [phase, columns, count] = holders_[i];
      const index_t col = part.area.col + columns->find_kept(count);
      keep_cheaper(best, {{row_, col, part.window.rows, part.window.cols}, cost_, phase});
    }
  }

 private:
  struct holder {
    cell phase;
    const Columns* columns;
    index_t count;
  };

  index_t cost_;
  index_t row_;
  index_t held_ = 0;
  buffer<holder> holders_;
};

/// Lowers `best` to the tile's windows. With `mirror` the first of two phases stands for both, and
/// a third colour makes it return false.
template <class Cell, class Wanted>
GRIDALG_SHARED bool search_rows(const mismatches<Cell, Wanted>& problem,
                                const marker<Cell, Wanted>& mark, const tile& part, bool mirror,
                                window_cost<>& best) {
  struct phase_counts {
    cell phase;
    column_counts<> columns;
  };
  auto counted = buffer<phase_counts>::generate(
      mirror ? 1 : part.phases, [&, number = part.first_phase]() mutable {
        return phase_counts{problem.phases[number++], column_counts<>(part)};
      });
  const cell opposite = problem.phases[1];
  const index_t area = part.window.rows * part.window.cols;
  compared_strip entering(problem, mark, part.area);
  compared_strip leaving(problem, mark, part.area);
  best_row<column_counts<>> found(part.phases, best);
  bool opposed = true;
  patterns::slide_down(part, 1, entering, leaving, [&](step_down step) {
    for (index_t i = 0; i < counted.size(); ++i) {
      const cell phase = counted[i].phase;
      column_counts<>& columns = counted[i].columns;
      const compared_bytes in = entering.in_phase(phase);
      const compared_bytes out =
          step.filling ? compared_bytes{in.wanted, in.wanted} : leaving.in_phase(phase);
      columns.move_down([&](const std::uint8_t* from, std::uint8_t* to) {
        if (!mirror) return slide_mismatches({in, out, from, to}, part.area.cols);
        opposed =
            slide_opposed({in, out, from, to}, entering.in_phase(opposite, 1), part.area.cols);
      });
      const auto [least, most] = columns.bounds();
      if (step.top < part.area.row ||
          !found.takes(step.top, mirror ? (std::min)(least, area - most) : least)) {
        continue;
      }
      const count_range counts = columns.extremes();
      found.offer(step.top, counts.least, phase, columns, counts.least);
      if (mirror) found.offer(step.top, area - counts.greatest, opposite, columns, counts.greatest);
    }
    return opposed && found.takes(step.top + 1, 0);
  });
  if (opposed) found.locate(part, best);
  return opposed;
}

template <class Cell, class Wanted>
void search_wide(const mismatches<Cell, Wanted>& problem, const marker<Cell, Wanted>& mark,
                 const tile& part, window_cost<>& best) {
  const bool mirror =
      problem.phases.size() == 2 && problem.ignored == nullptr && part.area.cols >= simd::baseline;
  if (mirror && patterns::search_rows(problem, mark, part, true, best)) return;
  patterns::search_rows(problem, mark, part, false, best);
}

}  // namespace gridalg::detail::patterns
