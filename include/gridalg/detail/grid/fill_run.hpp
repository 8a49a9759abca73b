// The loop over users' cell types and functions, which only the compiler can vectorise.
#pragma once

#include <cstring>
#include <gridalg/detail/simd/dispatch.hpp>
#include <gridalg/grid/geometry.hpp>
#include <type_traits>

namespace gridalg::detail::inline grids {

/// The widest vectors for a user's function. AVX-512 brings fused multiply-add with it, which would
/// round a cell differently in a block than in the rest of a run, or in the user's own code.
inline constexpr int widest_for_users = 32;

/// to[i] = value_at(i), which may read to[i]. Blocks of a fixed length, in an array that nothing
/// can alias, are what GCC needs at -O2.
template <int Widest = simd::widest, class T, class ValueAt>
void fill_run(T* to, index_t count, const ValueAt& value_at) {
  index_t filled = 0;
  if constexpr (std::is_trivial_v<T> && sizeof(T) <= 8) {
    filled = simd::dispatch<Widest>([=]<int Bytes>() GRIDALG_KERNEL {
      index_t done = 0;
      const auto fill_blocks = [&]<index_t Length>() GRIDALG_KERNEL {
        for (; done + Length <= count; done += Length) {
          T block[static_cast<std::size_t>(Length)];
          for (index_t i = 0; i < Length; ++i) block[i] = value_at(done + i);
          std::memcpy(to + done, block, sizeof block);
        }
      };
      fill_blocks.template operator()<Bytes>();
      if constexpr (Bytes > simd::baseline) fill_blocks.template operator()<simd::baseline>();
      return done;
    });
  }
  for (; filled < count; ++filled) to[filled] = value_at(filled);
}

}  // namespace gridalg::detail::inline grids
