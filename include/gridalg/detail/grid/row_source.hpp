// How kernels read any grid: as contiguous rows. The grid's type is erased here, so that a kernel
// is compiled once for each cell type and not once for each container and view.
//
// One row of a column-major grid touches a cache line for each cell, so a reader that walks through
// such a grid transposes a band of rows at a time, as tall as a cache line is long.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/read_run.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <memory>
#include <type_traits>
#include <utility>

namespace gridalg::detail::inline grids {

template <class T>
class row_reader;

/// Shares what it points to. Out of line, or each copy of a source would inline the counting.
struct keep_alive {
  std::shared_ptr<const void> shared;

  keep_alive() = default;
  GRIDALG_SHARED keep_alive(const keep_alive& other) noexcept = default;
  GRIDALG_SHARED keep_alive& operator=(const keep_alive& other) noexcept = default;
  GRIDALG_SHARED ~keep_alive() = default;
};

/// A borrowed grid of T. Cheap to copy, and safe to share between threads.
template <class T>
class row_source {
 public:
  using value_type = T;
  using reader = row_reader<T>;

  template <grid_like Grid>
    requires std::same_as<cell_t<Grid>, T>
  explicit row_source(const Grid& cells) : size_(gridalg::shape_of(cells)) {
    if (is_empty(size_)) return;
    if constexpr (eigen_dense<Grid> && !eigen_in_memory<Grid>) {
      const auto values = std::make_shared<const eigen_copy<Grid>>(cells.derived());
      borrow(*values);
      evaluated_.shared = values;
    } else {
      borrow(cells);
    }
  }

  [[nodiscard]] shape size() const { return size_; }

  /// Whether read() returns the grid's own memory, and needs no scratch.
  [[nodiscard]] bool contiguous() const { return contiguous_; }

  /// Its `first` is null unless the rows are evenly spaced in memory.
  [[nodiscard]] const grid_layout<const T>& layout() const { return layout_; }

  /// Room for read() to put `count` cells, or none if it needs none.
  [[nodiscard]] buffer<T> scratch(index_t count) const {
    if (contiguous_ || is_empty(size_)) return {};
    if constexpr (std::is_default_constructible_v<T>) {
      return buffer<T>(count);
    } else {
      return buffer<T>(count, first_cell_(grid_));
    }
  }

  /// The `count` cells from `first` on, which must be at least one and lie inside one row.
  [[nodiscard]] const T* read(cell first, index_t count, T* scratch) const {
    if (contiguous_ && layout_.first != nullptr) return layout_.row(first.row).first + first.col;
    return read_(grid_, first, count, scratch);
  }

 private:
  friend reader;

  static constexpr index_t band_rows = (std::max)(index_t{cache_line} / bytes_of<T>, index_t{16});

  template <class Grid>
  void borrow(const Grid& cells) {
    grid_ = std::addressof(cells);
    contiguous_ = always_contiguous<Grid>;
    if constexpr (has_layout<const Grid>) {
      const auto found = detail::layout_of(cells);
      layout_ = {found.first, found.row_step, found.col_step};
      contiguous_ = layout_.row(0).contiguous();
    }
    if constexpr (!has_layout<const Grid> || !always_contiguous<Grid>) read_ = &read_from<Grid>;
    if constexpr (!std::is_default_constructible_v<T>) {
      first_cell_ = [](const void* erased) -> T {
        return detail::cell_at(*static_cast<const Grid*>(erased), 0, 0);
      };
    }
    if constexpr (lane_cell<T> && may_be_column_major<Grid>()) {
      if (detail::is_column_major(cells) && size_.rows >= band_rows) {
        read_in_bands_ = &reader::template read_in_bands<Grid>;
      }
    }
  }

  template <class Grid>
  static const T* read_from(const void* cells, cell first, index_t count, T* scratch) {
    return detail::read_run<false>(*static_cast<const Grid*>(cells), first, count, scratch);
  }

  shape size_;
  const void* grid_ = nullptr;
  keep_alive evaluated_;  // the grid, if it is Eigen's copy of what we were given
  const T* (*read_)(const void*, cell, index_t, T*) = nullptr;
  const T* (*read_in_bands_)(reader&, index_t) = nullptr;
  T (*first_cell_)(const void*) = nullptr;
  grid_layout<const T> layout_;
  bool contiguous_ = false;
};

template <grid_like Grid>
row_source(const Grid&) -> row_source<cell_t<Grid>>;

/// Reads the same columns of one row after another, fastest if each is next to the last. A row
/// lasts until the next is read, so a kernel keeps a reader for each row that it needs at once.
template <class T>
class row_reader {
 public:
  explicit row_reader(const row_source<T>& source) : row_reader(source, 0, source.size().cols) {}

  row_reader(const row_source<T>& source, index_t first_col, index_t cols)
      : scratch_(source.scratch(cols)), source_(source), first_col_(first_col), cols_(cols) {
    if (cols > 0 && source.contiguous() && source.layout().first != nullptr) {
      first_ = source.layout().first + first_col;
    }
  }

  /// Null if there are no columns.
  GRIDALG_INLINE const T* operator()(index_t row) {
    if (first_ != nullptr) [[likely]]
      return place_of(row);
    return fetch(row);
  }

  /// Null unless the rows are contiguous and evenly spaced.
  [[nodiscard]] GRIDALG_INLINE const T* place_of(index_t row) const {
    return first_ == nullptr ? nullptr
                             : detail::advance_bytes(first_, row * source_.layout().row_step);
  }

 private:
  friend row_source<T>;

  static constexpr index_t band_rows = row_source<T>::band_rows;

  /// Whole cache lines, and an odd number of them, so that a band's rows share no cache set.
  static index_t band_stride(index_t cols) { return (ceil_div(cols, band_rows) | 1) * band_rows; }

  GRIDALG_SHARED const T* fetch(index_t row) {
    if (cols_ == 0) return nullptr;
    return source_.read_in_bands_ != nullptr ? source_.read_in_bands_(*this, row) : read_alone(row);
  }

  const T* read_alone(index_t row) {
    return source_.read({row, first_col_}, cols_, scratch_.data());
  }

  template <class Grid>
  static const T* read_in_bands(row_reader& self, index_t row) {
    const index_t stride = band_stride(self.cols_);
    const bool walking = std::abs(row - std::exchange(self.last_row_, row)) == 1;
    if (row < self.band_top_ || row >= self.band_top_ + band_rows) {
      if (!walking) return self.read_alone(row);
      if (self.band_.size() == 0) self.band_ = buffer<T>(band_rows * stride);
      const index_t top = (std::min)(row - row % band_rows, self.source_.size().rows - band_rows);
      self.band_top_ = -band_rows;  // in case a view's function throws
      transpose_band(*static_cast<const Grid*>(self.source_.grid_), {top, self.first_col_},
                     self.cols_, self.band_.data());
      self.band_top_ = top;
    }
    return self.band_.data() + (row - self.band_top_) * stride;
  }

  // The last column is repeated to fill the last block.
  template <class Grid>
  static void transpose_band(const Grid& cells, cell first, index_t cols, T* band) {
    constexpr int lanes = lanes_of<T>;
    T staged[lanes * band_rows];
    const T* columns[lanes];
    for (index_t col = 0; col < cols; col += lanes) {
      for (index_t i = 0; i < lanes; ++i) {
        const cell top{first.row, first.col + (std::min)(col + i, cols - 1)};
        columns[i] = detail::read_run<true>(cells, top, band_rows, staged + i * band_rows);
        // The next band's cells, while their page is at hand.
        for (std::size_t line = 0; line < sizeof(T) * band_rows; line += cache_line) {
          read_ahead(columns[i] + band_rows, line + cache_line - 1);
        }
      }
      detail::transpose_columns(columns, band_rows, band + col, band_stride(cols),
                                simd::lane_indices<lanes>());
    }
  }

  buffer<T> scratch_;
  row_source<T> source_;
  index_t first_col_;
  index_t cols_;
  const T* first_ = nullptr;  // of row 0, where rows are contiguous and evenly spaced
  buffer<T> band_;
  index_t band_top_ = -band_rows;
  index_t last_row_ = -1;
};

}  // namespace gridalg::detail::inline grids
