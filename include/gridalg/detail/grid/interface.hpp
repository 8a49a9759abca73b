// The members that all of our grids and views share.
#pragma once

#include <cassert>
#include <gridalg/detail/grid/access.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail {

/// Derived supplies a static get(self, row, col), which serves const and mutable access alike.
template <class Derived>
class grid_interface : public native_grid {
 public:
  [[nodiscard]] index_t rows() const noexcept { return size_.rows; }
  [[nodiscard]] index_t cols() const noexcept { return size_.cols; }
  [[nodiscard]] bool empty() const noexcept { return is_empty(size_); }

  /// Asserts that the cell is inside.
  decltype(auto) operator()(index_t row, index_t col) {
    assert(contains(size_, {row, col, 1, 1}));
    return Derived::get(static_cast<Derived&>(*this), row, col);
  }
  decltype(auto) operator()(index_t row, index_t col) const {
    assert(contains(size_, {row, col, 1, 1}));
    return Derived::get(static_cast<const Derived&>(*this), row, col);
  }

  /// @throws std::out_of_range if the cell is outside.
  decltype(auto) at(index_t row, index_t col) {
    require_inside(size_, cell{row, col});
    return (*this)(row, col);
  }
  decltype(auto) at(index_t row, index_t col) const {
    require_inside(size_, cell{row, col});
    return (*this)(row, col);
  }

 private:
  friend Derived;
  grid_interface() = default;
  explicit grid_interface(shape size) : size_(size) {}

  shape size_;
};

}  // namespace gridalg::detail
