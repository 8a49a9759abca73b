// Where a grid's cells lie in memory. Steps are in bytes, since padded rows of three-byte pixels
// are not a whole number of cells apart.
#pragma once

#include <gridalg/grid/geometry.hpp>
#include <type_traits>

namespace gridalg::detail::inline grids {

template <class T>
inline constexpr index_t bytes_of = sizeof(T);  // NOLINT(bugprone-sizeof-expression)

template <class T>
T* advance_bytes(T* pointer, index_t bytes) {
  using byte = std::conditional_t<std::is_const_v<T>, const char, char>;
  return reinterpret_cast<T*>(reinterpret_cast<byte*>(pointer) + bytes);
}

/// One row, whose cells are evenly spaced.
template <class T>
struct row_layout {
  T* first = nullptr;
  index_t step = bytes_of<T>;

  T& operator[](index_t col) const { return *advance_bytes(first, col * step); }
  [[nodiscard]] bool contiguous() const { return step == bytes_of<T>; }
  [[nodiscard]] row_layout from(index_t col) const {
    return {advance_bytes(first, col * step), step};
  }
};

/// A grid whose rows are evenly spaced too.
template <class T>
struct grid_layout {
  T* first = nullptr;
  index_t row_step = 0;
  index_t col_step = bytes_of<T>;

  [[nodiscard]] row_layout<T> row(index_t index) const {
    return {advance_bytes(first, index * row_step), col_step};
  }
};

}  // namespace gridalg::detail::inline grids
