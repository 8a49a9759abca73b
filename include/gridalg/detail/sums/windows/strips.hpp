// Cuts a window call into strips, each of which one engine goes down.
//
// Each thread has a band of rows, and a very wide band is cut so that its rows stay in the cache.
// A very narrow grid has the opposite trouble: a row fills no vector. So it is folded. Bands of its
// rows are laid side by side, as if they were the channels of a pixel, and go down together.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/detail/sums/windows/plan.hpp>
#include <gridalg/detail/sums/windows/row_blocks.hpp>
#include <gridalg/detail/threads.hpp>
#include <gridalg/grid/grid_interface.hpp>
#include <optional>
#include <utility>

namespace gridalg::detail::windows {

/// Calls visit(sample of the grid, lane of the folded row) for `cols` cells of a row of each fold.
template <class T, class Visit>
void for_each_folded(const grid_layout<T>& layout, const window_plan& plan, cell first,
                     index_t cols, const Visit& visit) {
  const index_t channels = plan.pixel_channels();
  const index_t lanes = plan.channels;
  const index_t apart = plan.fold_rows * layout.row_step;
  for (index_t col = 0; col < cols; ++col) {
    for (index_t channel = 0; channel < channels; ++channel) {
      T* const top = &layout.row(first.row)[first.col + col] + channel;
      for (index_t lane = channel, bytes = 0; lane < lanes; lane += channels, bytes += apart) {
        visit(*advance_bytes(top, bytes), col * lanes + lane);
      }
    }
  }
}

/// The samples that a folded plan reads. A run must be whole cells. Rows that are not evenly spaced
/// in memory are gathered first, so that each is fetched once.
template <class T>
class folded_view : public grid_interface<folded_view<T>> {
 public:
  GRIDALG_SHARED folded_view(const row_source<T>& samples, const window_plan& plan)
      : grid_interface<folded_view>({samples.size().rows, samples.size().cols * plan.folds}),
        layout_(samples.layout()),
        plan_(plan) {
    if (layout_.first == nullptr) gather(samples);
    layout_.col_step *= plan.pixel_channels();
  }

  static T get(const folded_view& self, index_t row, index_t col) {
    const index_t lane = col % self.plan_.channels;
    const auto [fold, channel] = self.plan_.fold_of(lane);
    return *(&self.layout_.row(row - self.top_ +
                               fold * self.plan_.fold_rows)[col / self.plan_.channels] +
             channel);
  }

  void write_run(cell first, index_t count, T* to) const {
    for_each_folded(layout_, plan_, {first.row - top_, first.col / plan_.channels},
                    count / plan_.channels, [to](T sample, index_t lane) { to[lane] = sample; });
  }

 private:
  void gather(const row_source<T>& samples) {
    const index_t cols = samples.size().cols;
    const index_t rows = plan_.folds * plan_.fold_rows + plan_.rows.width - 1;
    top_ = plan_.rows.start(0);
    gathered_ = buffer<T>(rows * cols);
    for (index_t row = 0; row < rows; ++row) {
      T* const to = gathered_.data() + row * cols;
      const T* const from = samples.read({top_ + row, 0}, cols, to);
      if (from != to) std::copy_n(from, cols, to);
    }
    layout_ = {gathered_.data(), cols * bytes_of<T>, bytes_of<T>};
  }

  grid_layout<const T> layout_;
  const window_plan& plan_;
  buffer<T> gathered_;
  index_t top_ = 0;  // the row at which the layout starts
};

/// The cells that a plan reads, whether or not it is folded.
template <class T>
class folded_cells {
 public:
  folded_cells(const window_cells<T>& cells, const window_plan& plan) : cells_(cells) {
    if constexpr (number_cell<T>) {
      if (plan.folds > 1) fold(plan);
    }
  }

  [[nodiscard]] const window_cells<T>& rows() const { return folded_ ? *folded_ : cells_; }

 private:
  GRIDALG_SHARED void fold(const window_plan& plan) {
    folded_.emplace(cells_).terms = row_source<T>(terms_.emplace(cells_.terms, plan));
    if (cells_.absent) folded_->absent.emplace(absent_.emplace(*cells_.absent, plan));
    if (cells_.partners) folded_->partners.emplace(partners_.emplace(*cells_.partners, plan));
  }

  const window_cells<T>& cells_;
  std::optional<folded_view<T>> terms_;
  std::optional<folded_view<std::uint8_t>> absent_;
  std::optional<folded_view<T>> partners_;
  std::optional<window_cells<T>> folded_;
};

/// Where a plan is folded: `folds` bands of `rows` outputs each, from output `top` on. The windows
/// of those lie inside the grid from top to bottom.
struct folding {
  static constexpr index_t widest_row = 24;  ///< in samples that are read

  index_t top = 0;
  index_t rows = 0;
  index_t folds = 0;

  GRIDALG_SHARED explicit folding(const window_plan& plan) {
    constexpr index_t lanes = 96;        // each keeps three cache lines in use
    constexpr index_t least_rows = 32;   // to repay setting up another engine
    constexpr index_t most_rows = 1024;  // so that what is gathered stays in the cache
    const index_t width = (plan.cols.count + plan.cols.width - 1) * plan.channels;
    if (plan.rows.count < 4 * least_rows || width > widest_row || plan.has_repeats()) return;
    if (!plan.is_sliding_box() || plan.rows.step > 1) return;
    top = std::clamp(-plan.rows.start(0), index_t{0}, plan.rows.count);
    const index_t end =
        (std::min)(plan.rows.count, plan.rows.length - plan.rows.width + 1 - plan.rows.start(0));
    const index_t most = (std::min)(ceil_div(lanes, plan.row_length()),
                                    (end - top) / (least_rows + 2 * plan.rows.width));
    if (most < 2) return;
    // Whole blocks, so that floats are added in the same order; an odd number, to spread the folds
    // over the cache.
    const index_t block = (std::max)(row_blocks(plan.rows).outputs, index_t{1});
    rows =
        (((std::min)((end - top) / most, most_rows + 8 * plan.rows.width) / block - 1) | 1) * block;
    folds = most;
  }
};

/// One engine's share of a call.
template <class T>
struct strip {
  const window_cells<T>& cells;
  const window_plan& plan;
  cell first;  // in the call's output
  band part;   // the output rows of its thread
};

/// The strips of one band, from left to right, or from top to bottom if some rows are folded.
class strip_cutter {
 public:
  /// No strip is narrower than `cached` samples.
  GRIDALG_SHARED strip_cutter(const window_plan& plan, const band& part, index_t cached,
                              bool may_fold)
      : rest_(plan.row_range(part.begin, part.end)), fold_(rest_) {
    constexpr index_t least_windows = 8;  // so that little is summed twice
    width_ = ceil_div((std::max)(cached / plan.channels,
                                 (std::min)(plan.cols.window, plan.cols.length) * least_windows),
                      plan.cols.step);
    if (!may_fold) fold_.folds = 0;
  }

  [[nodiscard]] bool done() const { return is_empty(rest_.size()); }

  GRIDALG_SHARED window_plan next() {
    const auto [rows, cols] = rest_.size();
    window_plan piece = rest_;
    if (fold_.folds == 0) {
      piece.cols.count = (std::min)(width_, cols);
      rest_ = rest_.part({0, piece.cols.count, rows, cols - piece.cols.count});
    } else if (fold_.top > 0) {
      piece.rows.count = std::exchange(fold_.top, 0);
      rest_ = rest_.row_range(piece.rows.count, rows);
    } else {
      piece.rows.count = piece.fold_rows = fold_.rows;
      piece.folds = fold_.folds;
      piece.channels *= piece.folds;
      rest_ = rest_.row_range(piece.folds * piece.fold_rows, rows);
      fold_ = folding(rest_);
    }
    return piece;
  }

 private:
  window_plan rest_;
  folding fold_;
  index_t width_;
};

/// Calls visit(strip) for the strips of each band, on the band's thread. The plan's output must not
/// be empty.
template <class T, class Visit>
void for_each_strip(const window_cells<T>& cells, const window_plan& plan, bool whole_rows,
                    const Visit& visit) {
  constexpr index_t cached = float_cell<T> ? 2048 : 16384;  // floats keep many rows
  // A narrow region of a wide grid would gather far more than it reads.
  const bool is_in_memory =
      !cells.absent && !cells.partners && cells.terms.layout().first != nullptr;
  const bool may_fold = number_cell<T> && !whole_rows &&
                        (is_in_memory || cells.terms.size().cols <= folding::widest_row);
  for_each_band(plan.bands, plan.rows.count, [&](band part) {
    for (strip_cutter cutter(plan, part, whole_rows ? plan.cols.length * plan.channels : cached,
                             may_fold);
         !cutter.done();) {
      const window_plan piece = cutter.next();
      const folded_cells<T> folded(cells, piece);
      visit(strip<T>{folded.rows(), piece, plan.corner_of(piece), part});
    }
  });
}

}  // namespace gridalg::detail::windows
