// Reads a grid a strip at a time. A strip is one row, or on a narrow grid many rows laid end to
// end, so that a kernel's runs are long whatever the grid's shape.
#pragma once

#include <algorithm>
#include <gridalg/detail/grid/row_source.hpp>
#include <type_traits>

namespace gridalg::detail::patterns {

/// Up to this width, the calls for a row take longer than its cells.
inline constexpr index_t narrow_cols = 64;
/// A few strips fit the first cache together.
inline constexpr index_t strip_cells = 2048;

/// The rows in each strip of an area, beside a pattern of this period.
template <class Cell, class Wanted>
index_t strip_rows(shape area, shape period) {
  constexpr index_t largest_period = 1024;  // a strip of the pattern is kept for each phase
  if (!std::is_trivial_v<Cell> || !std::is_trivial_v<Wanted> || area.cols > narrow_cols ||
      period.rows * period.cols > largest_period) {
    return 1;
  }
  return area.rows <= strip_cells / narrow_cols ? area.rows
                                                : (std::min)(area.rows, strip_cells / area.cols);
}

/// Reads the columns of an area. A strip lasts until the next is read.
template <class T>
class strip_reader {
 public:
  GRIDALG_SHARED strip_reader(const row_source<T>& source, const rect& area, index_t strip)
      : read_(source, area.col, area.cols), cols_(area.cols) {
    if constexpr (std::is_trivial_v<T>) {
      const bool end_to_end = source.contiguous() && source.layout().first != nullptr &&
                              source.layout().row_step == area.cols * bytes_of<T>;
      if (strip > 1 && !end_to_end) joined_ = buffer<T>(strip * cols_);
    }
  }

  strip_reader(const strip_reader&) = delete;
  strip_reader& operator=(const strip_reader&) = delete;
  GRIDALG_SHARED ~strip_reader() = default;

  const T* operator()(index_t row, index_t rows) {
    if constexpr (std::is_trivial_v<T>) {
      if (joined_.size() > 0) return join(row, rows);
    }
    return read_(row);
  }

 private:
  GRIDALG_SHARED const T* join(index_t row, index_t rows) {
    for (index_t i = 0; i < rows; ++i) std::copy_n(read_(row + i), cols_, &joined_[i * cols_]);
    return joined_.data();
  }

  row_reader<T> read_;
  index_t cols_;
  buffer<T> joined_;
};

}  // namespace gridalg::detail::patterns
