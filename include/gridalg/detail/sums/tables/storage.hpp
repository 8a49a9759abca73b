// The sizes and the memory of tables.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/grid/geometry.hpp>
#include <new>
#include <type_traits>

namespace gridalg::detail::tables {

/// Keeps the memory if it is about this large, and else frees it before taking more.
template <class T>
void resize_for_overwrite(buffer<T>& items, index_t size) {
  if (size <= items.size() && items.size() / 2 <= size) return;
  items = {};
  items = buffer<T>(size);
}

/// Sums that start at zero.
template <class T>
buffer<T> zeros(index_t size) {
  if constexpr (std::is_trivial_v<T> && std::has_unique_object_representations_v<T>) {
    buffer<T> items(size);
    std::memset(items.data(), 0, static_cast<std::size_t>(size) * sizeof(T));
    return items;
  } else {
    return buffer<T>(size, T{});
  }
}

/// The cells along an axis, if a table has room to double their number.
inline index_t checked_length(index_t cells) {
  if (cells > highest<index_t> / 2) throw std::bad_array_new_length();
  return cells;
}

/// The number of grid lines along an axis.
inline index_t lines_across(index_t cells) { return checked_length(cells) + 1; }

/// How many bits a sum of a grid's cells takes beyond those of one. The grid must not be empty.
inline int cell_count_bits(shape size) {
  return 64 - std::countl_zero(static_cast<std::uint64_t>(size.rows * size.cols - 1));
}

/// For a table that has room for the sum of 2^bits cells, which would take terabytes.
inline void require_cell_bits(shape size, int bits) {
  if (cell_count_bits(size) > bits) throw std::bad_array_new_length();
}

}  // namespace gridalg::detail::tables
