// How kernels read any grid: as contiguous rows. The grid's type is erased here, so that a kernel
// is compiled once for each cell type and not once for each container and view.
#pragma once

#include <algorithm>
#include <array>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/grid/views.hpp>
#include <memory>
#include <type_traits>

namespace gridalg::detail {

/// Copies `count` evenly spaced cells side by side.
template <class T>
void gather(row_layout<const T> from, index_t count, T* to) {
  for (index_t i = 0; i < count; ++i) to[i] = from[i];
}

template <class Grid>
auto read_run(const Grid& cells, cell first, index_t count, cell_t<Grid>* scratch)
    -> const cell_t<Grid>*;

template <class G, class Function, class T>
const T* read_run(const transformed_view<G, Function>& view, cell first, index_t count, T* scratch);

/// `count` cells of one row: where they lie if they are contiguous, and else copied to `scratch`.
template <class Grid>
auto read_run(const Grid& cells, cell first, index_t count, cell_t<Grid>* scratch)
    -> const cell_t<Grid>* {
  if constexpr (rows_in_memory<const Grid>) {
    const auto run = detail::row_in_memory(cells, first.row).from(first.col);
    if (run.contiguous()) return run.first;
    gather<cell_t<Grid>>({run.first, run.step}, count, scratch);
  } else {
    for (index_t i = 0; i < count; ++i)
      scratch[i] = detail::cell_at(cells, first.row, first.col + i);
  }
  return scratch;
}

// A fixed length and unaliased pointers are what GCC needs to vectorise a loop at -O2.
template <class From, class To, class Function>
void transform_run(const From* GRIDALG_RESTRICT from, index_t count, To* GRIDALG_RESTRICT to,
                   const Function& function) {
  constexpr index_t block = 32;
  index_t done = 0;
  for (; done + block <= count; done += block) {
    for (index_t i = 0; i < block; ++i) to[done + i] = function(from[done + i]);
  }
  for (; done < count; ++done) to[done] = function(from[done]);
}

template <class G, class Function, class T>
const T* read_run(const transformed_view<G, Function>& view, cell first, index_t count,
                  T* scratch) {
  using From = cell_t<G>;
  if constexpr (std::is_arithmetic_v<From>) {
    constexpr index_t chunk = 4096 / bytes_of<From>;
    std::array<From, chunk> inner;
    for (index_t done = 0; done < count; done += chunk) {
      const index_t length = (std::min)(chunk, count - done);
      const From* from =
          detail::read_run(*view.source, {first.row, first.col + done}, length, inner.data());
      transform_run(from, length, scratch + done, view.function);
    }
  } else {
    for (index_t i = 0; i < count; ++i) scratch[i] = view(first.row, first.col + i);
  }
  return scratch;
}

/// A borrowed grid of T. Cheap to copy, and safe to share between threads.
template <class T>
class row_source {
 public:
  template <grid_like Grid>
    requires std::same_as<cell_t<Grid>, T>
  explicit row_source(const Grid& cells)
      : size_(gridalg::shape_of(cells)), grid_(std::addressof(cells)), read_(&read_from<Grid>) {
    if (is_empty(size_)) return;
    if constexpr (has_layout<const Grid>) {
      const auto found = access<Grid>::layout(cells);
      layout_ = {found.first, found.row_step, found.col_step};
    }
    if constexpr (rows_in_memory<const Grid>) {
      contiguous_ = detail::row_in_memory(cells, 0).contiguous();
    }
  }

  [[nodiscard]] shape size() const { return size_; }

  /// Whether read() returns the grid's own memory, and needs no scratch.
  [[nodiscard]] bool contiguous() const { return contiguous_; }

  /// Its `first` is null unless the rows are evenly spaced in memory.
  [[nodiscard]] const grid_layout<const T>& layout() const { return layout_; }

  /// The `count` cells from `first` on, which must be at least one and lie inside one row.
  [[nodiscard]] const T* read(cell first, index_t count, T* scratch) const {
    if (contiguous_ && layout_.first != nullptr) return layout_.row(first.row).first + first.col;
    return read_(grid_, first, count, scratch);
  }

 private:
  template <class Grid>
  static const T* read_from(const void* cells, cell first, index_t count, T* scratch) {
    return detail::read_run(*static_cast<const Grid*>(cells), first, count, scratch);
  }

  shape size_;
  const void* grid_;
  const T* (*read_)(const void*, cell, index_t, T*);
  grid_layout<const T> layout_;
  bool contiguous_ = false;
};

template <grid_like Grid>
row_source(const Grid&) -> row_source<cell_t<Grid>>;

/// Reads the same columns of one row after another, fastest from top to bottom. A row lasts until
/// the next is read, so a kernel keeps a reader for each row that it needs at once.
template <class T>
class row_reader {
 public:
  explicit row_reader(const row_source<T>& source) : row_reader(source, 0, source.size().cols) {}

  row_reader(const row_source<T>& source, index_t first_col, index_t cols)
      : source_(source),
        first_col_(first_col),
        cols_(cols),
        scratch_(source.contiguous() ? 0 : cols) {}

  /// Null if there are no columns.
  const T* operator()(index_t row) {
    return cols_ == 0 ? nullptr : source_.read({row, first_col_}, cols_, scratch_.data());
  }

 private:
  row_source<T> source_;
  index_t first_col_;
  index_t cols_;
  buffer<T> scratch_;
};

}  // namespace gridalg::detail
