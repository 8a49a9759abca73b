// The memory that a grid reads.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/grid/grid_interface.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <type_traits>

namespace gridalg::detail::inline grids {

/// The addresses [begin, end).
struct extent {
  std::uintptr_t begin;
  std::uintptr_t end;
};

template <class T>
extent extent_of(const grid_layout<T>& layout, shape size) {
  const index_t down = (size.rows - 1) * layout.row_step;
  const index_t across = (size.cols - 1) * layout.col_step;
  const auto at = [&](index_t bytes) {
    return reinterpret_cast<std::uintptr_t>(layout.first) + static_cast<std::uintptr_t>(bytes);
  };
  constexpr index_t zero = 0;
  return {at((std::min)(down, zero) + (std::min)(across, zero)),
          at((std::max)(down, zero) + (std::max)(across, zero) + bytes_of<T>)};
}

template <class Grid>
extent extent_of_row(const Grid& cells, index_t row, index_t cols) {
  const auto [first, step] = detail::row_in_memory(cells, row);
  return detail::extent_of(grid_layout<std::remove_pointer_t<decltype(first)>>{first, 0, step},
                           {1, cols});
}

/// Whether test(extent) holds for some memory that the grid reads, or that memory is unknown. The
/// grid must not be empty.
template <class Grid, class Test>
bool may_read(const Grid& cells, const Test& test) {
  if constexpr (has_layout<const Grid>) {
    return test(detail::extent_of(access<Grid>::layout(cells), access<Grid>::size(cells)));
  } else if constexpr (rows_in_memory<const Grid>) {
    const shape size = access<Grid>::size(cells);
    for (index_t row = 0; row < size.rows; ++row) {
      if (test(detail::extent_of_row(cells, row, size.cols))) return true;
    }
    return false;
  } else if constexpr (std::derived_from<Grid, grid_interface<Grid>> &&
                       requires { cells.base(); }) {
    return detail::may_read(cells.base(), test);
  } else if constexpr (std::derived_from<Grid, grid_interface<Grid>> &&
                       requires { cells.right(); }) {
    return detail::may_read(cells.left(), test) || detail::may_read(cells.right(), test);
  } else {
    return true;
  }
}

/// For a grid whose type is gone.
template <class Test>
bool may_read(const extent& hull, const Test& test) {
  return hull.begin < hull.end && test(hull);
}

/// Holds all the memory that the grid reads.
template <class Grid>
extent hull_of(const Grid& cells) {
  extent hull{highest<std::uintptr_t>, 0};
  const auto widen = [&](extent read) {
    hull = {(std::min)(hull.begin, read.begin), (std::max)(hull.end, read.end)};
    return false;
  };
  const bool is_unknown = !is_empty(gridalg::shape_of(cells)) && detail::may_read(cells, widen);
  return is_unknown ? extent{0, highest<std::uintptr_t>} : hull;
}

}  // namespace gridalg::detail::inline grids
