// Writes supplies of rows into the caller's grids, a band of rows to each thread.
#pragma once

#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/simd/stream.hpp>
#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/detail/sums/windows/overlap.hpp>
#include <gridalg/detail/sums/windows/row_maker.hpp>
#include <gridalg/detail/threads.hpp>
#include <gridalg/grid/grid.hpp>
#include <memory>
#include <stdexcept>

namespace gridalg::detail::windows {

/// One statistic of terms of type T, and the rows of Out that it goes to.
template <class T, class Out>
struct window_task {
  row_supply<Out> (*start)(const window_cells<T>&, const window_plan&);
  void* target;
  row_layout<Out> (*row_of)(void* target, index_t row);
  bool streaming;
};

template <class T, class Grid>
window_task<T, cell_t<Grid>> task_for(decltype(window_task<T, cell_t<Grid>>::start) start,
                                      Grid& target, bool streaming = false) {
  return {start, const_cast<std::remove_const_t<Grid>*>(std::addressof(target)),
          [](void* erased, index_t row) {
            return detail::row_in_memory(*static_cast<Grid*>(erased), row);
          },
          streaming};
}

template <class T, class Out>
class strip_writer {
 public:
  strip_writer(const window_task<T, Out>& task, const window_cells<T>& cells,
               const window_plan& plan)
      : task_(task), rows_(task.start(cells, plan)), cols_(plan.cols.count) {}

  ~strip_writer() {
    if (task_.streaming) simd::end_streaming();
  }

  void write(cell first) {
    const row_layout<Out> to = task_.row_of(task_.target, first.row).from(first.col);
    if (to.contiguous()) return rows_->write(to.first, task_.streaming);
    if (scratch_.size() == 0) scratch_ = buffer<Out>(cols_);
    rows_->write(scratch_.data(), false);
    const Out* const from = scratch_.data();
    for (index_t col = 0, cols = cols_; col < cols; ++col) to[col] = from[col];
  }

 private:
  window_task<T, Out> task_;
  row_supply<Out> rows_;
  index_t cols_;
  buffer<Out> scratch_;
};

/// The tasks go down the grid together, so that each row is fetched from memory once.
template <class T, class... Outs>
void run_tasks(const window_cells<T>& cells, const window_plan& plan,
               const window_task<T, Outs>&... tasks) {
  if (is_empty(plan.size())) return;
  plan.for_each_strip<T>([&](const window_plan& strip, band part, index_t col) {
    [&](strip_writer<T, Outs>... writers) {
      for (index_t row = part.begin; row < part.end; ++row) (writers.write({row, col}), ...);
    }(strip_writer<T, Outs>(tasks, cells, strip)...);
  });
}

/// A caller's output. If it is not plain memory, or may share memory with the input, the results
/// go to a grid of their own first.
template <class Out>
class window_output {
 public:
  template <class Grid>
  window_output(Out& out, const Grid& cells, const window_plan& plan) : out_(out) {
    const shape size = gridalg::shape_of(out);
    if (size != plan.size()) {
      fail<std::invalid_argument>("the output is ", size, " but the windows make ", plan.size());
    }
    large_ = size.rows * size.cols > cached_bytes / bytes_of<cell_t<Out>> &&
             size.cols >= least_streamed_cols;
    if constexpr (rows_in_memory<Out>) {
      if (is_empty(size) || !windows::may_overlap(out, size, cells)) return;
    }
    staged_ = grid_for_overwrite<cell_t<Out>>(size);
  }

  template <class T>
  window_task<T, cell_t<Out>> task(decltype(window_task<T, cell_t<Out>>::start) start) {
    if constexpr (rows_in_memory<Out>) {
      if (staged_.empty()) return windows::task_for<T>(start, out_, large_);
    }
    return windows::task_for<T>(start, staged_);
  }

  void commit() {
    if (staged_.empty()) return;
    for (index_t row = 0; row < staged_.rows(); ++row) {
      const cell_t<Out>* const from = &staged_(row, 0);
      if constexpr (rows_in_memory<Out>) {
        if (const auto to = detail::row_in_memory(out_, row); to.contiguous()) {
          std::copy_n(from, staged_.cols(), to.first);
          continue;
        }
      }
      for (index_t col = 0; col < staged_.cols(); ++col)
        detail::cell_at(out_, row, col) = from[col];
    }
  }

 private:
  /// A larger output would not stay in the cache anyway.
  static constexpr index_t cached_bytes = 16'000'000;
  /// In a shorter row, too much lies in the partial cache lines at its ends.
  static constexpr index_t least_streamed_cols = 512;

  Out& out_;
  bool large_;
  grid<cell_t<Out>> staged_;
};

}  // namespace gridalg::detail::windows
