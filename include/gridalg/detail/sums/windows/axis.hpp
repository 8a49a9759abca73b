// Which positions along one axis each window covers.
//
// A border rule extends the axis to every integer position, and a window is a run of positions.
// A window much longer than the grid is cut down to a short run, plus runs that every window on the
// axis holds equally often: whole periods, or the far copies of the edge. So no work or memory
// grows with the window beyond the size of the grid.
#pragma once

#include <algorithm>
#include <array>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/sums/windows/places.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/sums/border.hpp>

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
  index_t anchor;  // the window for place i starts at position i - anchor
  index_t before;  // and its run at i - before
  index_t width;   // of the run
  std::array<repeated_run, 2> repeats{};
  index_t begin = 0;  // the outputs wanted are at `count` places from `begin` on, `step` apart
  index_t count;
  index_t step;

  GRIDALG_SHARED window_axis(border given, index_t cells, index_t side, index_t on_output,
                             index_t stride)
      : rule(given),
        length(cells),
        window(side),
        anchor(rule == border::valid ? 0 : on_output),
        before(anchor),
        width(side) {
    const index_t places = rule == border::valid ? places_along(length, window) : length;
    count = ceil_div(places, stride);
    step = count > 1 ? stride : 1;
  }

  /// Cuts down a window that is much longer than the grid.
  GRIDALG_SHARED void shorten() {
    if (rule == border::valid || length == 0 || window / 2 <= length) return;
    if (period() > 0) {
      width = (window - 1) % period() + 1;
      repeats[0] = {0, period(), (window - width) / period()};
      before %= period();
      return;
    }
    const index_t after = (std::min)(window - 1 - anchor, length);
    before = (std::min)(anchor, length);
    width = before + 1 + after;
    if (rule != border::shrink)
      repeats = {{{-1, 1, anchor - before}, {length, 1, window - 1 - anchor - after}}};
  }

  /// For a statistic that does not care how often a window holds a cell.
  void drop_repeats() {
    if (has_repeats() && period() > 0) width = period();
    repeats = {};
  }

  /// The same range of places, with none left out.
  [[nodiscard]] window_axis unthinned() const {
    window_axis all = *this;
    all.count = (count - 1) * step + 1;
    all.step = 1;
    return all;
  }

  [[nodiscard]] bool has_repeats() const { return repeats[0].times > 0 || repeats[1].times > 0; }

  /// Where the run of the `output`th wanted output starts.
  [[nodiscard]] index_t start(index_t output) const { return begin + output * step - before; }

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
    return rule == border::shrink ? counted(output, 0, width) : window;
  }

  /// The same for a part of its run.
  [[nodiscard]] index_t counted(index_t output, index_t offset, index_t positions) const {
    if (rule != border::shrink) return positions;
    const index_t first = start(output) + offset;
    return std::clamp(first + positions, index_t{0}, length) -
           std::clamp(first, index_t{0}, length);
  }

  /// Whether a `shrink` border cuts off some of an output's run.
  [[nodiscard]] bool is_cut(index_t output) const { return counted(output, 0, width) < width; }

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
};

/// The total of an axis's repeated runs, by additions alone: add_cell(total, position) adds one
/// position, and add(total, other) another total, which may be the same one.
template <class Total, class AddCell, class Add>
GRIDALG_COLD Total total_of_repeats(const window_axis& axis, const Total& zero, AddCell add_cell,
                                    Add add) {
  Total total = zero;
  for (const repeated_run& run : axis.repeats) {
    if (run.times == 0) continue;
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

}  // namespace gridalg::detail::windows
