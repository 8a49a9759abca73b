// A hint for GCC's hot loops.
#pragma once

#include <gridalg/detail/simd/vec.hpp>

namespace gridalg::detail::simd {

/// Has the vector worked out here, in a register. Left alone, GCC loads it again for each use, or
/// regroups a long chain of operations into one that spills.
template <class T, int N>
GRIDALG_INLINE void keep_in_register([[maybe_unused]] vec<T, N>& v) {
#if GRIDALG_AVX && !defined(__clang__)
  auto all = v.all;
  asm("" : "+v"(all));
  v.all = all;
#endif
}

}  // namespace gridalg::detail::simd
