// Which cells each window covers, and which windows are wanted.
#pragma once

#include <algorithm>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/sums/windows/axis.hpp>
#include <gridalg/detail/sums/windows/pixel_cell.hpp>
#include <gridalg/detail/threads.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/sums/footprint.hpp>
#include <gridalg/sums/window_options.hpp>
#include <optional>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace gridalg::detail::windows {

/// A window's box, and the footprint in it if it has one, which it borrows.
struct window_form {
  shape box;
  std::span<const rect> rects{};
  index_t area = 0;

  window_form(shape given) : box(given) {}
  window_form(const footprint& given)
      : box(given.size()), rects(given.rects()), area(given.area()) {
    if (rects.empty()) fail<std::invalid_argument>("the footprint has been moved from");
    if (area == box.rows * box.cols) rects = {};
  }
};

template <class Window>
window_form form_of(const Window& window) {
  return static_cast<
      std::conditional_t<std::is_same_v<Window, footprint>, const footprint&, shape>>(window);
}

/// The options that do not depend on the cells' type.
struct plan_options {
  border_pair border{};
  std::optional<cell> anchor{};
  shape stride{1, 1};
  index_t min_count = 0;
  index_t ddof = 0;
  std::optional<rect> region{};
  int threads = 1;
};

struct fill_rule;

/// The checked arguments of a window call. Output rows and columns count from the region's corner.
struct window_plan {
  window_axis rows;
  window_axis cols;
  std::span<const rect> rects;  // of a footprint; none for a whole box
  index_t footprint_area;
  index_t min_count;
  index_t ddof;
  const fill_rule* fill = nullptr;  // see voids.hpp
  index_t channels = 1;  // the samples of a pixel lie side by side, each in a lane of its own
  index_t bands = 1;
  // See strips.hpp. The channels then count those of every fold.
  index_t folds = 1;
  index_t fold_rows = 0;

  GRIDALG_SHARED window_plan(shape cells, const window_form& window,
                             const plan_options& options = {})
      : window_plan(cells, window, options, checked_anchor(cells, window.box, options)) {
    if (rects.empty()) {
      rows.shorten();
      cols.shorten();
    }
    if (const auto& region = options.region) {
      require_no_negative_side(*region);
      if (!contains(size(), *region)) {
        fail<std::out_of_range>(".region ", *region, " lies outside the ", size(), " output");
      }
      *this = part(*region);
    }
    // Left-out rows and columns are read all the same.
    bands = (std::min)(band_count(options.threads, rows.count * rows.step, cols.count * cols.step),
                       (std::max)(rows.count, index_t{1}));
  }

  /// Of the output.
  [[nodiscard]] shape size() const { return {rows.count, cols.count}; }

  /// The samples in a row of the output.
  [[nodiscard]] index_t row_length() const { return cols.count * channels; }

  [[nodiscard]] bool has_repeats() const { return rows.has_repeats() || cols.has_repeats(); }

  /// Whether a row of windows is a row of boxes, each one column from the last.
  [[nodiscard]] bool is_sliding_box() const { return rects.empty() && cols.step == 1; }

  /// The most cells that a window counts. The output must not be empty.
  [[nodiscard]] index_t most_cells() const {
    return rects.empty() ? rows.most_counted() * cols.most_counted() : footprint_area;
  }

  /// Those that the border rule gives an output's window.
  [[nodiscard]] GRIDALG_SHARED index_t cells_at(index_t row, index_t col) const {
    if (rects.empty()) return rows.counted(row) * cols.counted(col);
    index_t total = 0;
    for (const rect& part : rects)
      total += rows.counted(row, part.row, part.rows) * cols.counted(col, part.col, part.cols);
    return total;
  }

  /// The plan for one rectangle of this one's output.
  [[nodiscard]] window_plan part(const rect& area) const {
    window_plan plan = *this;
    plan.rows.begin += area.row * rows.step;
    plan.rows.count = area.rows;
    plan.cols.begin += area.col * cols.step;
    plan.cols.count = area.cols;
    return plan;
  }

  [[nodiscard]] window_plan row_range(index_t begin, index_t end) const {
    return part({begin, 0, end - begin, cols.count});
  }

  /// Where the output of a part of this plan starts in this one's.
  [[nodiscard]] cell corner_of(const window_plan& part) const {
    return {(part.rows.begin - rows.begin) / rows.step, (part.cols.begin - cols.begin) / cols.step};
  }

  [[nodiscard]] index_t pixel_channels() const { return channels / folds; }

  /// The fold and the channel of a lane.
  [[nodiscard]] std::pair<index_t, index_t> fold_of(index_t lane) const {
    return {lane % channels / pixel_channels(), lane % pixel_channels()};
  }

  /// Where the window of a lane of an output row lies on the grid. With a border it may stick out.
  [[nodiscard]] GRIDALG_SHARED rect window_at(index_t row, index_t lane) const {
    const cell output{row + fold_of(lane).first * fold_rows, lane / channels};
    return {rows.begin + output.row * rows.step - rows.anchor,
            cols.begin + output.col * cols.step - cols.anchor, rows.window, cols.window};
  }

 private:
  window_plan(shape cells, const window_form& window, const plan_options& options, cell anchor)
      : rows(options.border.rows, cells.rows, window.box.rows, anchor.row, options.stride.rows),
        cols(options.border.cols, cells.cols, window.box.cols, anchor.col, options.stride.cols),
        rects(window.rects),
        footprint_area(window.area),
        min_count(options.min_count),
        ddof(options.ddof) {}

  /// Checks the other arguments too.
  GRIDALG_SHARED static cell checked_anchor(shape cells, shape window,
                                            const plan_options& options) {
    require_window_sides(window);
    for (const border rule : {options.border.rows, options.border.cols}) {
      if (rule < border::valid || rule > border::wrap)
        fail<std::invalid_argument>(".border is ", static_cast<int>(rule), ", which names no rule");
    }
    if (options.stride.rows < 1 || options.stride.cols < 1)
      fail<std::invalid_argument>("the ", options.stride, " .stride has a side below 1");
    if (options.min_count < 0 || options.ddof < 0) {
      fail<std::invalid_argument>(options.ddof < 0 ? ".ddof is " : ".min_count is ",
                                  options.ddof < 0 ? options.ddof : options.min_count,
                                  " but must be at least 0");
    }
    // Positions reach two periods beyond the grid on each side.
    if ((cells.rows | cells.cols) > highest<index_t> / 8) {
      fail<std::invalid_argument>("the ", cells, " grid has a side too long for a window call");
    }
    const auto most_counted = [](border rule, index_t side, index_t length) {
      return rule == border::valid || rule == border::shrink ? (std::min)(side, length) : side;
    };
    checked_area({most_counted(options.border.rows, window.rows, cells.rows),
                  most_counted(options.border.cols, window.cols, cells.cols)},
                 "window");
    const cell anchor = options.anchor.value_or(cell{window.rows / 2, window.cols / 2});
    if (!contains(window, {anchor.row, anchor.col, 1, 1}))
      fail<std::invalid_argument>(".anchor ", anchor, " lies outside the ", window, " window");
    return anchor;
  }
};

/// Borrows a footprint.
template <class Window, class T>
window_plan plan_for(shape cells, const Window& window, const window_options<T>& options) {
  window_plan plan(cells, windows::form_of(window),
                   {options.border, options.anchor, options.stride, options.min_count, options.ddof,
                    options.region, options.threads});
  plan.channels = samples_in<T>;
  return plan;
}

}  // namespace gridalg::detail::windows
