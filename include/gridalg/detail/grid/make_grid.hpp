// Grids whose cells are written once, and not first cleared.
#pragma once

#include <gridalg/detail/buffer.hpp>
#include <gridalg/grid/grid.hpp>
#include <utility>

namespace gridalg::detail::inline grids {

/// Adopts a buffer of exactly rows * cols cells.
template <class T>
grid<T> grid_from(buffer<T>&& cells, shape size) {
  return internals::make<grid<T>>(size, std::move(cells));
}

/// Its numbers are left unset, for a kernel that writes them all.
template <class T>
grid<T> grid_for_overwrite(shape size) {
  return detail::grid_from(buffer<T>(checked_area(size)), size);
}

}  // namespace gridalg::detail::inline grids
