// Puts rows of results into the caller's grid, whatever its type.
//
// An output that shares memory with the input must wait until the input has been read. If each of
// its rows replaces one that its own window covers, it need only lag a window's height behind. The
// first and last such rows of a band wait to the end, for the next bands and a border that wraps.
// Any other output that may overlap waits whole.
#pragma once

#include <algorithm>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/sums/windows/overlap.hpp>
#include <gridalg/detail/sums/windows/pixel_cell.hpp>
#include <gridalg/detail/sums/windows/plan.hpp>
#include <gridalg/detail/sums/windows/strips.hpp>
#include <gridalg/detail/threads.hpp>
#include <gridalg/grid/grid.hpp>
#include <memory>
#include <optional>
#include <stdexcept>

namespace gridalg::detail::windows {

/// Out is the type of a sample.
template <class Out>
class window_output {
 public:
  /// For a new grid of the plan's size.
  explicit window_output(grid<Out>& out)
      : size_(gridalg::shape_of(out)), rows_{out.data(), out.cols() * bytes_of<Out>} {}

  /// For the caller's grid. The call also reads the `others`.
  template <class Grid, class Input, class... Others>
  window_output(Grid& out, const window_plan& plan, const Input& cells, const Others&... others)
      : size_(plan.size()),
        channels_(plan.channels),
        grid_(const_cast<std::remove_const_t<Grid>*>(std::addressof(out))) {
    if (const shape size = gridalg::shape_of(out); size != size_) {
      fail<std::invalid_argument>("the output is ", size, " but the windows make ", size_);
    }
    if (is_empty(size_)) return;
    if constexpr (has_layout<Grid>) {
      const auto [first, row_step, col_step] = detail::layout_of(out);
      rows_ = {first_sample(*first), row_step, col_step};
    } else if constexpr (rows_in_memory<Grid>) {
      row_of_ = [](void* erased, index_t row) {
        const auto [first, step] = detail::row_in_memory(*static_cast<Grid*>(erased), row);
        return row_layout<Out>{first_sample(*first), step};
      };
    } else {
      set_all_ = &set_all<Grid>;
    }
    if constexpr (rows_in_memory<Grid>) {
      if ((windows::may_overlap(out, size_, others) || ...)) {
        hold(plan, {});
      } else if (!windows::may_overlap(out, size_, cells) &&
                 (has_layout<Grid> || folding(plan).folds == 0)) {
        streaming_ = size_.rows * size_.cols > cached_bytes / bytes_of<cell_t<Grid>> &&
                     plan.row_length() >= least_streamed_cols;
      } else {
        hold(plan, windows::row_shift(out, size_, cells));
      }
    } else {
      hold(plan, {});
    }
  }

  /// Whether rows are written before the end, over cells that another strip would read.
  [[nodiscard]] bool lags() const { return lag_ > 0; }

  /// Whether the output is too large to stay in the cache.
  [[nodiscard]] bool streaming() const { return streaming_; }

  /// Where to write a row's samples from cell `first` on, or null if they must be put(). A band
  /// asks for its rows from the top.
  Out* place(const band& part, cell first) {
    if (lags()) return lagging(part, first.row - part.begin);
    const row_layout<Out> to =
        (waits_whole() ? whole().row(first.row) : row(first.row)).from(first.col);
    return to.step == channels_ * bytes_of<Out> ? to.first : nullptr;
  }

  /// For a row of a strip, whose plan may be folded.
  GRIDALG_SHARED void put(cell first, const window_plan& strip, const Out* samples) {
    if (strip.folds == 1) return copy(samples, strip.cols.count, row(first.row).from(first.col));
    for_each_folded(waits_whole() ? whole() : rows_, strip, first, strip.cols.count,
                    [samples](Out& sample, index_t lane) { sample = samples[lane]; });
  }

  /// Writes the rows that wait, once no more input is read.
  GRIDALG_SHARED void finish() {
    if (set_all_ != nullptr) return set_all_(grid_, size_, held_.data());
    for (index_t i = 0; waits_whole() && i < size_.rows; ++i)
      copy(whole().row(i).first, size_.cols, row(i));
    for (index_t index = 0; lags() && index < bands_; ++index) {
      const band part = nth_band(index, bands_, size_.rows);
      for (index_t i = 0, rows = part.end - part.begin; i < rows; ++i) {
        if (i < lag_ || i >= rows - lag_) copy(held_row(part, i), size_.cols, row(part.begin + i));
      }
    }
  }

 private:
  /// A larger output would not stay in the cache anyway.
  static constexpr index_t cached_bytes = 16'000'000;
  /// In a shorter row, too much lies in the partial cache lines at its ends.
  static constexpr index_t least_streamed_cols = 512;

  template <class Cell>
  static Out* first_sample(Cell& cell) {
    if constexpr (pixel_cell<Cell>) {
      return &cell[0];
    } else {
      return std::addressof(cell);
    }
  }

  template <class Grid>
  static void set_all(void* erased, shape size, const Out* samples) {
    for (index_t row = 0; row < size.rows; ++row) {
      for (index_t col = 0; col < size.cols; ++col, samples += samples_in<cell_t<Grid>>) {
        if constexpr (pixel_cell<cell_t<Grid>>) {
          cell_t<Grid> pixel{};
          std::copy_n(samples, samples_in<cell_t<Grid>>, &pixel[0]);
          detail::cell_at(*static_cast<Grid*>(erased), row, col) = pixel;
        } else {
          detail::cell_at(*static_cast<Grid*>(erased), row, col) = *samples;
        }
      }
    }
  }

  GRIDALG_SHARED void copy(const Out* samples, index_t cols, row_layout<Out> to) const {
    const index_t channels = channels_;
    if (to.step == channels * bytes_of<Out>) {
      std::copy_n(samples, cols * channels, to.first);
      return;
    }
    for (index_t channel = 0; channel < channels; ++channel, ++to.first) {
      for (index_t col = 0; col < cols; ++col) to[col] = samples[col * channels + channel];
    }
  }

  GRIDALG_SHARED void hold(const window_plan& plan, std::optional<index_t> shift) {
    const index_t top = plan.rows.start(0);
    const index_t lag = plan.rows.width + 1;
    if (shift && plan.rows.step == 1 && *shift >= top && *shift < top + plan.rows.width &&
        2 * lag < size_.rows / plan.bands && folding(plan).folds == 0) {
      lag_ = lag;
      bands_ = plan.bands;
    }
    held_ = buffer<Out>(checked_area({lags() ? 2 * lag_ * bands_ : size_.rows, plan.row_length()}));
  }

  [[nodiscard]] bool waits_whole() const { return !lags() && held_.size() > 0; }

  grid_layout<Out> whole() {
    return {held_.data(), size_.cols * channels_ * bytes_of<Out>, channels_ * bytes_of<Out>};
  }

  [[nodiscard]] row_layout<Out> row(index_t index) const {
    return row_of_ != nullptr ? row_of_(grid_, index) : rows_.row(index);
  }

  /// A band's first rows, and then a ring of its latest.
  Out* held_row(const band& part, index_t index) {
    return whole().row(2 * lag_ * part.index + (index < lag_ ? index : lag_ + index % lag_)).first;
  }

  /// Frees the place of a band's row, by writing the row that has it.
  GRIDALG_SHARED Out* lagging(const band& part, index_t index) {
    Out* const held = held_row(part, index);
    if (index >= 2 * lag_) copy(held, size_.cols, row(part.begin + index - lag_));
    return held;
  }

  shape size_;
  index_t channels_ = 1;
  // The first of these that the grid allows: evenly spaced rows, rows in memory, or single cells.
  grid_layout<Out> rows_;
  row_layout<Out> (*row_of_)(void*, index_t) = nullptr;
  void (*set_all_)(void*, shape, const Out*) = nullptr;
  void* grid_ = nullptr;
  bool streaming_ = false;
  index_t lag_ = 0;  // in rows
  index_t bands_ = 1;
  buffer<Out> held_;
};

}  // namespace gridalg::detail::windows
