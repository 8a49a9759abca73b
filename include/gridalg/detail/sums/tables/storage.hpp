// The sizes and the memory of tables.
#pragma once

#include <gridalg/detail/buffer.hpp>
#include <gridalg/grid/geometry.hpp>
#include <new>

namespace gridalg::detail::tables {

/// Keeps the memory if it is about this large, and else frees it before taking more.
template <class T>
void resize_for_overwrite(buffer<T>& items, index_t size) {
  if (size <= items.size() && items.size() / 2 <= size) return;
  items = {};
  items = buffer<T>(size);
}

/// The cells along an axis, if a table has room to double their number.
inline index_t checked_length(index_t cells) {
  if (cells > highest<index_t> / 2) throw std::bad_array_new_length();
  return cells;
}

/// The number of grid lines along an axis.
inline index_t lines_across(index_t cells) { return checked_length(cells) + 1; }

}  // namespace gridalg::detail::tables
