// Brings scattered cells side by side, 16 bytes at a time: one channel out of interleaved pixels,
// and rows out of columns. Both are bound by memory, so wider vectors would gain nothing.
#pragma once

#include <cstdint>
#include <gridalg/detail/grid/layout.hpp>
#include <gridalg/detail/simd/vec.hpp>
#include <type_traits>
#include <utility>

namespace gridalg::detail::inline grids {

/// Asks the cache for memory further on. A processor's own read-ahead stops at
/// the end of each page.
GRIDALG_INLINE void read_ahead(const void* here, std::size_t bytes = 4096) {
  const auto ahead = reinterpret_cast<std::uintptr_t>(here) + bytes;
  prefetch(reinterpret_cast<const void*>(ahead));  // NOLINT(performance-no-int-to-ptr)
}

template <class T>
concept lane_cell = std::is_arithmetic_v<T> && sizeof(T) <= 8;

template <class T>
inline constexpr int lanes_of = simd::lanes<T, simd::baseline>;

template <class T>
using cell_vec = simd::vec<simd::lane_of<T>, lanes_of<T>>;

template <int N, int Step>
constexpr int each_step(int lane) {
  return Step * lane % (2 * N);
}

/// Keeps the lanes that each_step<N, 3> found in two vectors, and takes the rest from a third.
template <int N>
constexpr int last_thirds(int lane) {
  return 3 * lane < 2 * N ? lane : 3 * lane - N;
}

/// Every Step-th cell of Step whole vectors.
template <int Step, class T, int N = lanes_of<T>>
GRIDALG_INLINE cell_vec<T> load_spaced(const T* from) {
  if constexpr (Step == 1) {
    return simd::load<N>(from);
  } else if constexpr (Step == 3) {
    const auto most = simd::shuffle<each_step<N, 3>>(simd::load<N>(from), simd::load<N>(from + N));
    return simd::shuffle<last_thirds<N>>(most, simd::load<N>(from + 2 * N));
  } else {
    return simd::shuffle<each_step<N, 2>>(load_spaced<Step / 2>(from),
                                          load_spaced<Step / 2>(from + Step / 2 * N));
  }
}

/// Returns how many cells it copied. It stops short of the last, past which it must not read.
template <int Step, class T>
GRIDALG_INLINE index_t deinterleave(const T* from, index_t count, T* to) {
  index_t done = 0;
  for (; done + lanes_of<T> < count; done += lanes_of<T>) {
    read_ahead(from + done * Step);
    simd::store(reinterpret_cast<simd::lane_of<T>*>(to + done),
                load_spaced<Step>(from + done * Step));
  }
  return done;
}

/// Copies `count` evenly spaced cells side by side.
template <class T>
void gather(row_layout<const T> from, index_t count, T* to) {
  index_t done = 0;
  if constexpr (lane_cell<T>) {
    if (count > lanes_of<T>) {
      done = simd::dispatch([=]<int>() GRIDALG_KERNEL -> index_t {
        if (from.step == 2 * bytes_of<T>) return deinterleave<2>(from.first, count, to);
        if (from.step == 3 * bytes_of<T>) return deinterleave<3>(from.first, count, to);
        if (from.step == 4 * bytes_of<T>) return deinterleave<4>(from.first, count, to);
        return 0;
      });
    }
  }
  for (; done < count; ++done) to[done] = from[done];
}

/// Lanes from the lower or upper half of two vectors, in turn.
template <int N, int Half>
constexpr int zipped(int lane) {
  return Half * N / 2 + lane / 2 + lane % 2 * N;
}

/// Zipping the first half of the vectors with the second, log2(N) times, transposes them.
template <int Done, int... I, class T, int N = sizeof...(I)>
GRIDALG_INLINE void zip_and_store(const cell_vec<T> (&block)[sizeof...(I)], T* to, index_t stride,
                                  std::integer_sequence<int, I...> all) {
  if constexpr (Done == N) {
    (simd::store(reinterpret_cast<simd::lane_of<T>*>(to + I * stride), block[I]), ...);
  } else {
    zip_and_store<2 * Done>({simd::shuffle<zipped<N, I % 2>>(block[I / 2], block[(I + N) / 2])...},
                            to, stride, all);
  }
}

/// Writes one column for each lane as rows that lie `stride` apart. `rows` is whole vectors.
template <class T, int... I>
void transpose_columns(const T* const* columns, index_t rows, T* to, index_t stride,
                       std::integer_sequence<int, I...> all) {
  for (index_t row = 0; row < rows; row += lanes_of<T>) {
    zip_and_store<1>({simd::load<lanes_of<T>>(columns[I] + row)...}, to + row * stride, stride,
                     all);
  }
}

}  // namespace gridalg::detail::inline grids
