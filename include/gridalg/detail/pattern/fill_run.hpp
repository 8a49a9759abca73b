// Loops over users' cell types and functions, which only the compiler can vectorise.
#pragma once

#include <array>
#include <cstring>
#include <gridalg/detail/simd/dispatch.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail {

/// to[i] = value_at(i), which may read to[i]. Blocks of a fixed length, in an array that nothing
/// can alias, are what GCC needs at -O2.
template <class Number, class ValueAt>
void fill_run(Number* to, index_t count, const ValueAt& value_at) {
  simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    index_t done = 0;
    const auto fill_blocks = [&]<index_t Length>() GRIDALG_KERNEL {
      for (; done + Length <= count; done += Length) {
        std::array<Number, Length> block;
        for (index_t i = 0; i < Length; ++i) block.data()[i] = value_at(done + i);
        std::memcpy(to + done, block.data(), sizeof block);
      }
    };
    fill_blocks.template operator()<Bytes>();
    if constexpr (Bytes > simd::baseline) fill_blocks.template operator()<simd::baseline>();
    for (; done < count; ++done) to[done] = value_at(done);
  });
}

}  // namespace gridalg::detail
