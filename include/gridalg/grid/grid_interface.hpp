// The members that all of our grids and views share.
#pragma once

#include <cassert>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg {

/// The base of a grid type, as std::ranges::view_interface is of a view. Derived passes its shape
/// to the constructor, and has a static get(self, row, col) that serves const and mutable access
/// alike.
template <class Derived>
class grid_interface {
 public:
  [[nodiscard]] index_t rows() const noexcept { return size_.rows; }
  [[nodiscard]] index_t cols() const noexcept { return size_.cols; }
  [[nodiscard]] bool empty() const noexcept { return detail::is_empty(size_); }

  /// Asserts that the cell is inside.
  decltype(auto) operator()(index_t row, index_t col) {
    assert(detail::contains(size_, {row, col, 1, 1}));
    return Derived::get(static_cast<Derived&>(*this), row, col);
  }
  decltype(auto) operator()(index_t row, index_t col) const {
    assert(detail::contains(size_, {row, col, 1, 1}));
    return Derived::get(static_cast<const Derived&>(*this), row, col);
  }

  /// @throws std::out_of_range if the cell is outside.
  decltype(auto) at(index_t row, index_t col) {
    detail::require_inside(size_, cell{row, col});
    return (*this)(row, col);
  }
  decltype(auto) at(index_t row, index_t col) const {
    detail::require_inside(size_, cell{row, col});
    return (*this)(row, col);
  }

 private:
  friend Derived;
  grid_interface() = default;
  explicit grid_interface(shape size) : size_(size) {}

  shape size_;
};

}  // namespace gridalg
