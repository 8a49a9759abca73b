// Which cells each window covers.
//
// A border rule extends each axis to every integer position, and a window is a run of positions.
// A window much longer than the grid is cut down to a short run, plus runs that every window on the
// axis holds equally often: whole periods, or the far copies of the edge. So no work or memory
// grows with the window beyond the size of the grid.
#pragma once

#include <algorithm>
#include <array>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/sums/windows/pixel_cell.hpp>
#include <gridalg/detail/sums/windows/places.hpp>
#include <gridalg/detail/threads.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/sums/window_options.hpp>
#include <optional>
#include <stdexcept>
#include <utility>

namespace gridalg::detail::windows {

/// The positions [first, first + count), which every window holds `times` more times.
struct repeated_run {
  index_t first = 0;
  index_t count = 0;
  index_t times = 0;
};

struct window_axis {
  /// The source of a position that holds no cell of the grid.
  static constexpr index_t outside = -1;

  border rule;
  index_t length;  // of the grid
  index_t window;  // as the caller gave it
  index_t before;  // the run for output i starts at position i - before
  index_t width;   // of the run
  std::array<repeated_run, 2> repeats{};
  index_t begin = 0;  // the outputs wanted are [begin, begin + count)
  index_t count;

  GRIDALG_SHARED window_axis(border given, index_t cells, index_t side)
      : rule(given), length(cells), window(side), before(side / 2), width(side), count(cells) {
    if (rule == border::valid) {
      before = 0;
      count = places_along(length, window);
    } else if (length > 0 && before > length) {
      shorten();
    }
  }

  [[nodiscard]] bool has_repeats() const { return repeats[0].times > 0; }

  /// Where the run of the `output`th wanted output starts.
  [[nodiscard]] index_t start(index_t output) const { return begin + output - before; }

  /// The row or column of the grid that lies at a position.
  [[nodiscard]] index_t source(index_t position) const {
    if (position >= 0 && position < length) return position;
    if (rule == border::replicate) return position < 0 ? 0 : length - 1;
    if (period() == 0) return outside;
    const index_t phase = floor_mod(position, period());
    return phase < length ? phase : period() - phase - (rule == border::symmetric ? 1 : 0);
  }

  /// How many positions of an output's window count towards its mean.
  [[nodiscard]] index_t counted(index_t output) const {
    if (rule != border::shrink) return window;
    return (std::min)(start(output) + width, length) - (std::max)(start(output), index_t{0});
  }

  [[nodiscard]] index_t most_counted() const {
    return rule == border::shrink ? (std::min)(window, length) : window;
  }

 private:
  /// 0 for a rule that does not repeat.
  [[nodiscard]] index_t period() const {
    if (rule == border::symmetric) return 2 * length;
    if (rule == border::reflect_101) return (std::max)(2 * length - 2, index_t{1});
    return rule == border::wrap ? length : 0;
  }

  void shorten() {
    if (period() > 0) {
      width = (window - 1) % period() + 1;
      repeats[0] = {0, period(), (window - width) / period()};
      before %= period();
      return;
    }
    if (rule != border::shrink) {
      repeats = {{{-1, 1, before - length}, {length, 1, window - 1 - before - length}}};
    }
    before = length;
    width = 2 * length + 1;
  }
};

/// The total of an axis's repeated runs, by additions alone: add_cell(total, position) adds one
/// position, and add(total, other) another total, which may be the same one.
template <class Total, class AddCell, class Add>
GRIDALG_COLD Total total_of_repeats(const window_axis& axis, const Total& zero, AddCell add_cell,
                                    Add add) {
  Total total = zero;
  for (const repeated_run& run : axis.repeats) {
    Total doubled = zero;
    for (index_t done = 0; done < run.count; done += longest_chain) {
      Total batch = zero;
      const index_t end = (std::min)(run.count, done + longest_chain);
      for (index_t i = done; i < end; ++i) add_cell(batch, run.first + i);
      add(doubled, batch);
    }
    for (index_t times = run.times; times > 0; times /= 2) {
      if (times % 2 != 0) add(total, doubled);
      if (times > 1) add(doubled, doubled);
    }
  }
  return total;
}

/// The checked arguments of a window call. Output rows and columns count from the region's corner.
struct window_plan {
  window_axis rows;
  window_axis cols;
  index_t channels = 1;  // the samples of a pixel lie side by side, each in a lane of its own
  index_t bands = 1;
  // See strips.hpp. The channels then count those of every fold.
  index_t folds = 1;
  index_t fold_rows = 0;

  GRIDALG_SHARED window_plan(shape cells, shape window, border rule = border::valid,
                             const std::optional<rect>& region = {}, int threads = 1)
      : rows(rule, cells.rows, checked(cells, window, rule).rows),
        cols(rule, cells.cols, window.cols) {
    if (region) {
      require_no_negative_side(*region);
      if (!contains(size(), *region)) {
        fail<std::out_of_range>(".region ", *region, " lies outside the ", size(), " output");
      }
      *this = part(*region);
    }
    bands = band_count(threads, rows.count, cols.count);
  }

  template <class T>
  window_plan(shape cells, shape window, const window_options<T>& options)
      : window_plan(cells, window, options.border, options.region, options.threads) {
    channels = samples_in<T>;
  }

  /// Of the output.
  [[nodiscard]] shape size() const { return {rows.count, cols.count}; }

  /// The samples in a row of the output.
  [[nodiscard]] index_t row_length() const { return cols.count * channels; }

  [[nodiscard]] bool has_repeats() const { return rows.has_repeats() || cols.has_repeats(); }

  /// The most cells that a window counts. The output must not be empty.
  [[nodiscard]] index_t most_cells() const { return rows.most_counted() * cols.most_counted(); }

  /// The plan for one rectangle of this one's output.
  [[nodiscard]] window_plan part(const rect& area) const {
    window_plan plan = *this;
    plan.rows.begin += area.row;
    plan.rows.count = area.rows;
    plan.cols.begin += area.col;
    plan.cols.count = area.cols;
    return plan;
  }

  [[nodiscard]] window_plan row_range(index_t begin, index_t end) const {
    return part({begin, 0, end - begin, cols.count});
  }

  [[nodiscard]] index_t pixel_channels() const { return channels / folds; }

  /// The fold and the channel of a lane.
  [[nodiscard]] std::pair<index_t, index_t> fold_of(index_t lane) const {
    return {lane % channels / pixel_channels(), lane % pixel_channels()};
  }

  /// Where the window of a lane of an output row lies on the grid. With a border it may stick out.
  [[nodiscard]] GRIDALG_SHARED rect window_at(index_t row, index_t lane) const {
    const cell output{row + fold_of(lane).first * fold_rows, lane / channels};
    const shape window{rows.window, cols.window};
    const cell anchor =
        rows.rule == border::valid ? cell{} : cell{window.rows / 2, window.cols / 2};
    return {rows.begin + output.row - anchor.row, cols.begin + output.col - anchor.col, window.rows,
            window.cols};
  }

 private:
  static shape checked(shape cells, shape window, border rule) {
    require_window_sides(window);
    if (rule < border::valid || rule > border::wrap) {
      fail<std::invalid_argument>(".border is ", static_cast<int>(rule), ", which names no rule");
    }
    // Positions reach a period beyond the grid on each side.
    if ((cells.rows | cells.cols) > highest<index_t> / 8) {
      fail<std::invalid_argument>("the ", cells, " grid has a side too long for a window call");
    }
    if (rule != border::valid && rule != border::shrink) checked_area(window, "window");
    return window;
  }
};

}  // namespace gridalg::detail::windows
