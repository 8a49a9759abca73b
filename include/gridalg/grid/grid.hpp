// The grid that owns its cells.
#pragma once

#include <algorithm>
#include <concepts>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/interface.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <initializer_list>
#include <utility>

namespace gridalg {
namespace detail {

/// Asks for a grid whose numbers are left unset, for a kernel that writes them all.
struct for_overwrite {};

}  // namespace detail

/// Holds its cells row by row in one block. grid<bool> takes a byte a cell.
/// Constructors throw std::invalid_argument for a negative size or ragged rows.
template <class T>
class grid : public detail::grid_interface<grid<T>> {
  using base = detail::grid_interface<grid>;

 public:
  using value_type = T;

  grid() = default;
  grid(index_t rows, index_t cols, const T& value = T()) : grid(shape{rows, cols}, value) {}

  // A template, so that grid<int>{{1, 2}} is one row and never a shape.
  template <std::same_as<shape> Shape>
  explicit grid(Shape size, const T& value = T())
      : base(size), cells_(detail::checked_area(size), value) {}

  grid(detail::for_overwrite /*tag*/, shape size)
      : base(size), cells_(detail::checked_area(size)) {}

  /// Adopts a buffer of exactly rows * cols cells.
  grid(detail::buffer<T>&& cells, shape size) : base(size), cells_(std::move(cells)) {}

  grid(std::initializer_list<std::initializer_list<T>> rows)
      : base(gridalg::shape_of(rows)), cells_(copy_cells(rows)) {}

  /// Copies any other grid or view.
  template <grid_like Grid>
    requires std::constructible_from<T, const cell_t<Grid>&>
  explicit grid(const Grid& cells) : base(gridalg::shape_of(cells)), cells_(copy_cells(cells)) {}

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

  detail::grid_layout<T> memory_layout() { return {data(), this->cols() * detail::bytes_of<T>}; }
  [[nodiscard]] detail::grid_layout<const T> memory_layout() const {
    return {data(), this->cols() * detail::bytes_of<T>};
  }

 private:
  friend base;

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

template <grid_like Grid>
grid(const Grid&) -> grid<cell_t<Grid>>;

}  // namespace gridalg
