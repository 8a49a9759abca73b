// Brings scattered cells side by side, 16 bytes at a time: one channel out of interleaved pixels,
// and rows out of columns. Both are bound by memory, so wider vectors would gain nothing.
#pragma once

#include <cstdint>
#include <cstring>
#include <gridalg/detail/grid/layout.hpp>
#include <gridalg/detail/simd/dispatch.hpp>
#include <type_traits>
#include <utility>

namespace gridalg::detail {

/// Asks the cache for memory further on, and never faults. A processor's own read-ahead stops at
/// the end of each page.
GRIDALG_INLINE void read_ahead([[maybe_unused]] const void* here,
                               [[maybe_unused]] std::size_t bytes = 4096) {
#if GRIDALG_GNU
  const auto ahead = reinterpret_cast<std::uintptr_t>(here) + bytes;
  __builtin_prefetch(reinterpret_cast<const void*>(ahead));  // NOLINT(performance-no-int-to-ptr)
#endif
}

/// Defined for numbers, where the compiler has vector shuffles.
template <class T>
struct lane_mover {};

template <class T>
concept lane_cell = requires { lane_mover<T>::lanes; };

#if GRIDALG_GNU && (defined(__clang__) || __GNUC__ >= 12)
template <class T>
  requires(std::is_arithmetic_v<T> && sizeof(T) <= 8)
struct lane_mover<T> {
  static constexpr int lanes = simd::baseline / sizeof(T);
  using lane = std::conditional_t<std::is_same_v<T, bool>, std::uint8_t, T>;
  typedef lane vector __attribute__((vector_size(simd::baseline)));  // NOLINT(*-use-using)

  GRIDALG_INLINE static vector load(const T* from) {
    vector cells;
    std::memcpy(&cells, from, sizeof cells);
    return cells;
  }

  /// Every Step-th cell of Step whole vectors.
  template <int Step, int... I>
  GRIDALG_INLINE static vector pick(const T* from, std::integer_sequence<int, I...> all) {
    if constexpr (Step == 1) {
      return load(from);
    } else if constexpr (Step == 3) {
      const vector most =
          __builtin_shufflevector(load(from), load(from + lanes), (3 * I % (2 * lanes))...);
      return __builtin_shufflevector(most, load(from + 2 * lanes),
                                     (3 * I < 2 * lanes ? I : 3 * I - lanes)...);
    } else {
      return __builtin_shufflevector(pick<Step / 2>(from, all),
                                     pick<Step / 2>(from + Step / 2 * lanes, all), (2 * I)...);
    }
  }

  /// Returns how many cells it copied. It stops short of the last, past which it must not read.
  template <int Step>
  GRIDALG_INLINE static index_t deinterleave(const T* from, index_t count, T* to) {
    index_t done = 0;
    for (; done + lanes < count; done += lanes) {
      read_ahead(from + done * Step);
      const vector cells = pick<Step>(from + done * Step, std::make_integer_sequence<int, lanes>());
      std::memcpy(to + done, &cells, sizeof cells);
    }
    return done;
  }

  template <int Half, int... I>
  GRIDALG_INLINE static vector zip(vector a, vector b) {
    return __builtin_shufflevector(a, b, (Half * lanes / 2 + I / 2 + I % 2 * lanes)...);
  }

  /// Zipping the first half of the vectors with the second, log2(lanes) times, transposes them.
  template <int Done, int... I>
  GRIDALG_INLINE static void zip_and_store(const vector (&block)[lanes], T* to, index_t stride) {
    if constexpr (Done == lanes) {
      (std::memcpy(to + I * stride, &block[I], sizeof(vector)), ...);
    } else {
      const vector zipped[]{zip<I % 2, I...>(block[I / 2], block[(I + lanes) / 2])...};
      zip_and_store<2 * Done, I...>(zipped, to, stride);
    }
  }

  /// Writes `lanes` columns as rows that lie `stride` apart. `rows` is a multiple of `lanes`.
  template <int... I>
  static void transpose(const T* const* columns, index_t rows, T* to, index_t stride,
                        std::integer_sequence<int, I...> /*all*/) {
    for (index_t row = 0; row < rows; row += lanes) {
      zip_and_store<1, I...>({load(columns[I] + row)...}, to + row * stride, stride);
    }
  }
};
#endif

/// Copies `count` evenly spaced cells side by side.
template <class T>
void gather(row_layout<const T> from, index_t count, T* to) {
  index_t done = 0;
  if constexpr (lane_cell<T>) {
    using mover = lane_mover<T>;
    if (count > mover::lanes) {
      done = simd::dispatch([=]<int>() GRIDALG_KERNEL -> index_t {
        switch (from.step) {
          case 2 * bytes_of<T>:
            return mover::template deinterleave<2>(from.first, count, to);
          case 3 * bytes_of<T>:
            return mover::template deinterleave<3>(from.first, count, to);
          case 4 * bytes_of<T>:
            return mover::template deinterleave<4>(from.first, count, to);
          default:
            return 0;
        }
      });
    }
  }
  for (; done < count; ++done) to[done] = from[done];
}

}  // namespace gridalg::detail
