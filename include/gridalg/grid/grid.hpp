// The grid that owns its cells.
#pragma once

#include <algorithm>
#include <concepts>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/grid/grid_interface.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <initializer_list>
#include <type_traits>
#include <utility>

namespace gridalg {

/// Holds its cells row by row in one block. grid<bool> takes a byte a cell.
/// Constructors throw std::invalid_argument for a negative size or ragged rows.
template <class T>
class grid : public grid_interface<grid<T>> {
  using base = grid_interface<grid>;

 public:
  using value_type = T;

  grid() = default;
  grid(index_t rows, index_t cols, const T& value = T()) : grid(shape{rows, cols}, value) {}

  // A template, so that grid<int>{{1, 2}} is one row and never a shape.
  template <std::same_as<shape> Shape>
  explicit grid(Shape size, const T& value = T())
      : base(size), cells_(detail::checked_area(size), value) {}

  grid(std::initializer_list<std::initializer_list<T>> rows)
      : base(gridalg::shape_of(rows)), cells_(copy_cells(rows)) {}

  /// Copies any other grid or view.
  template <grid_argument Grid>
    requires std::constructible_from<T, const cell_t<Grid>&>
  explicit grid(const Grid& cells)
      : base(gridalg::shape_of(cells)), cells_(copy_cells(detail::evaluated(cells))) {}

  grid(const grid&) = default;
  grid(grid&& other) noexcept
      : base(std::exchange(other.size_, {})), cells_(std::move(other.cells_)) {}
  grid& operator=(grid other) noexcept {
    this->size_ = other.size_;
    cells_ = std::move(other.cells_);
    return *this;
  }
  ~grid() = default;

  [[nodiscard]] T* data() noexcept { return cells_.data(); }
  [[nodiscard]] const T* data() const noexcept { return cells_.data(); }

  /// All cells in row order.
  [[nodiscard]] T* begin() noexcept { return data(); }
  [[nodiscard]] T* end() noexcept { return data() + cells_.size(); }
  [[nodiscard]] const T* begin() const noexcept { return data(); }
  [[nodiscard]] const T* end() const noexcept { return data() + cells_.size(); }

  friend bool operator==(const grid& a, const grid& b)
    requires std::equality_comparable<T>
  {
    return a.rows() == b.rows() && a.cols() == b.cols() &&
           std::equal(a.begin(), a.end(), b.begin());
  }

 private:
  friend base;
  friend detail::internals;

  static constexpr bool contiguous_rows = true;

  grid(detail::internals /*key*/, shape size, detail::buffer<T>&& cells)
      : base(size), cells_(std::move(cells)) {}

  static auto memory_layout(auto& self) {
    return detail::grid_layout<std::remove_pointer_t<decltype(self.data())>>{
        self.data(), self.cols() * detail::bytes_of<T>};
  }

  static auto& get(auto& self, index_t row, index_t col) {
    return self.cells_[row * self.cols() + col];
  }

  template <class Grid>
  [[nodiscard]] detail::buffer<T> copy_cells(const Grid& cells) const {
    const shape size = this->size_;
    return detail::buffer<T>::generate(size.rows * size.cols, [&, next = cell{}]() mutable {
      const cell here = next;
      next = here.col + 1 < size.cols ? cell{here.row, here.col + 1} : cell{here.row + 1, 0};
      return static_cast<T>(detail::cell_at(cells, here.row, here.col));
    });
  }

  detail::buffer<T> cells_;
};

template <grid_argument Grid>
grid(const Grid&) -> grid<cell_t<Grid>>;

}  // namespace gridalg
