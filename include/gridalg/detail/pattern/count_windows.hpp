// The fewest mismatches at each place for a window, from column counts and the integer window
// kernels.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/pattern/mismatch_columns.hpp>
#include <gridalg/detail/sums/windows/window_kernels.hpp>
#include <gridalg/detail/threads.hpp>
#include <gridalg/grid/grid.hpp>

namespace gridalg::detail::patterns {

/// The columns as the window kernels take them, perhaps in `scratch`, which holds as many.
template <class Column>
const Column* in_order(column_counts<Column> columns, void* scratch) {
  if constexpr (column_counts<Column>::split) {
    fill_run(static_cast<std::uint32_t*>(scratch), columns.size / 2,
             [even = columns.at(0), odd = columns.at(1)](index_t i) {
               return even[i] | std::uint32_t{odd[i]} << 16;
             });
    return static_cast<const Column*>(scratch);
  } else {
    return columns.memory;
  }
}

/// As sum_windows, but keeps what is in `least` where that is less.
template <class Sum, class Column>
void lower_to_windows(const Column* columns, index_t width, index_t count, Sum* least) {
  simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<Sum, Bytes>;
    windows::slide_window<Sum, lanes>(
        columns, width, count, [=](index_t i, const auto& sums) GRIDALG_KERNEL {
          simd::store(least + i, simd::smaller(simd::load<lanes>(least + i), sums));
        });
  });
}

/// Each window's least count over a batch of phases, one row at a time.
class least_counts {
 public:
  least_counts(index_t cols, shape window)
      : width_(window.cols),
        places_(cols - width_ + 1),
        least_(places_ + windows::row_padding),
        ordered_(cols + 2 * windows::row_padding) {}

  /// Takes in one phase; the first of a row replaces what was there.
  template <class Column>
  void include(column_counts<Column> columns, bool is_first) {
    const Column* const counts = patterns::in_order(columns, ordered_.data());
    if (is_first) return windows::sum_windows(counts, width_, places_, sums<Column>());
    lower_to_windows(counts, width_, places_, sums<Column>());
  }

  /// Sets a row of the output to them, or lowers it to them.
  template <class Column, class Cost>
  void write(column_counts<Column> /*type*/, Cost* row, bool is_first) {
    const auto cost = [least = sums<Column>()](index_t i) { return static_cast<Cost>(least[i]); };
    if (is_first) return fill_run(row, places_, cost);
    fill_run(row, places_, [=](index_t i) { return (std::min)(Cost(row[i]), cost(i)); });
  }

 private:
  template <class Column>
  auto* sums() {
    return reinterpret_cast<typename column_counts<Column>::sum_type*>(least_.data());
  }

  index_t width_;
  index_t places_;
  buffer<std::uint64_t> least_;  // room for any sum_type
  buffer<std::uint16_t> ordered_;
};

/// Fills the rows of `out` in the band.
template <class Cell, class Wanted, class Cost>
void count_windows(const mismatches<Cell, Wanted>& problem, shape window, band tops,
                   grid<Cost>& out) {
  least_counts least(problem.size().cols, window);
  patterns::for_each_batch(problem, window, [&](phase_batch batch) {
    mismatch_columns<Cell, Wanted> columns(problem, batch, tops.begin, window);
    while (columns.top() + 1 < tops.end) {
      columns.advance();
      if (columns.top() < tops.begin) continue;
      for (index_t i = 0; i < batch.count; ++i) {
        columns.counts().with(i, [&](auto counts) {
          least.include(counts, i == 0);
          if (i + 1 == batch.count) least.write(counts, &out(columns.top(), 0), batch.first == 0);
        });
      }
    }
  });
}

}  // namespace gridalg::detail::patterns
