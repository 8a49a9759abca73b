// Writes a value into each cell of a part, and sees on the way whether another part was there.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/simd/vec.hpp>
#include <gridalg/grid/geometry.hpp>
#include <span>
#include <stdexcept>

namespace gridalg::detail::partition {

/// Returns whether all the cells were `blank`. There must be some, in rows that are `pitch` apart.
/// A row ends with a vector that overlaps the one before, and a narrow part takes fewer lanes.
template <int N, bool Reads = true, class T>
GRIDALG_INLINE bool paint(T* first, index_t pitch, shape size, T value, T blank) {
  if constexpr (N > 1) {
    if (size.cols < N) return paint<(std::max)(N / 4, 1), Reads>(first, pitch, size, value, blank);
  }
  const auto values = simd::broadcast<N>(value);
  const auto blanks = simd::broadcast<N>(blank);
  const index_t last = size.cols - N;
  simd::vec<T, N> marks;
  for (index_t row = 0; row < size.rows; ++row) {
    T* const cells = first + row * pitch;
    if constexpr (Reads) marks = marks | (simd::load<N>(cells + last) - blanks);
    for (index_t col = 0; col < last; col += N) {
      if constexpr (Reads) marks = marks | (simd::load<N>(cells + col) - blanks);
      simd::store(cells + col, values);
    }
    simd::store(cells + last, values);
  }
  using word = simd::unsigned_of_size<N * sizeof(T)>;
  const auto words = simd::reinterpret<word>(marks);
  word any = 0;
  GRIDALG_UNROLL
  for (int i = 0; i < simd::lanes<word, N * sizeof(T)>; ++i) any |= words[i];
  return any == 0;
}

/// The same, for cells that may be unset, and so are not read.
template <int N, class T>
GRIDALG_INLINE void fill(T* first, index_t pitch, shape size, T value) {
  paint<N, false>(first, pitch, size, value, value);
}

/// For a part that overlaps an earlier one. They all lie inside one grid.
[[noreturn]] GRIDALG_COLD inline void fail_overlap(std::span<const rect> parts, std::size_t later) {
  std::size_t earlier = 0;
  while (!has_cells(intersection(parts[earlier], parts[later]))) ++earlier;
  fail<std::invalid_argument>("parts ", earlier, " and ", later, " overlap");
}

}  // namespace gridalg::detail::partition
