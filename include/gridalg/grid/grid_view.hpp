// A grid over memory that someone else owns.
#pragma once

#include <concepts>
#include <gridalg/grid/grid.hpp>
#include <gridalg/grid/grid_interface.hpp>
#include <stdexcept>
#include <type_traits>

namespace gridalg {

/// Like std::span, it is cheap to copy, and its cells are read-only if T is const.
template <class T>
class grid_view : public grid_interface<grid_view<T>> {
  using base = grid_interface<grid_view>;

 public:
  using value_type = std::remove_const_t<T>;

  grid_view() = default;
  grid_view(T* first, index_t rows, index_t cols) : grid_view(first, rows, cols, cols) {}

  /// `row_stride` counts cells from one row to the next, and is negative for bottom-up images.
  /// @throws std::invalid_argument for a negative size, or a null pointer to some cells.
  grid_view(T* first, index_t rows, index_t cols, index_t row_stride)
      : base({rows, cols}), first_(first), row_stride_(row_stride) {
    if (detail::checked_area({rows, cols}) > 0 && first == nullptr) {
      detail::fail<std::invalid_argument>("the ", shape{rows, cols}, " view has a null pointer");
    }
    index_t span = 0;
    if (detail::multiply_overflows(row_stride, detail::bytes_of<T>, span) ||
        detail::multiply_overflows(span, rows, span)) {
      detail::fail<std::invalid_argument>("the row stride ", row_stride, " is too large");
    }
  }

  grid_view(grid<value_type>& cells) : grid_view(cells.data(), cells.rows(), cells.cols()) {}
  grid_view(const grid<value_type>& cells)
    requires std::is_const_v<T>
      : grid_view(cells.data(), cells.rows(), cells.cols()) {}
  grid_view(const grid<value_type>&&) = delete;

  template <std::same_as<value_type> Mutable>
    requires std::is_const_v<T>
  grid_view(const grid_view<Mutable>& other)
      : grid_view(other.data(), other.rows(), other.cols(), other.row_stride()) {}

  [[nodiscard]] T* data() const noexcept { return first_; }
  [[nodiscard]] index_t row_stride() const noexcept { return row_stride_; }

 private:
  friend base;
  friend detail::internals;

  static constexpr bool contiguous_rows = true;

  static detail::grid_layout<T> memory_layout(const grid_view& self) {
    return {self.first_, self.row_stride_ * detail::bytes_of<T>};
  }

  static T& get(const grid_view& self, index_t row, index_t col) {
    return self.first_[row * self.row_stride_ + col];
  }

  T* first_ = nullptr;
  index_t row_stride_ = 0;
};

template <class T>
grid_view(grid<T>&) -> grid_view<T>;
template <class T>
grid_view(const grid<T>&) -> grid_view<const T>;

}  // namespace gridalg
