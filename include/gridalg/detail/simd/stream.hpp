// Stores that go round the cache, for output that is too large to stay in it.
#pragma once

#include <gridalg/detail/simd/vec.hpp>

namespace gridalg::detail::simd {

/// `to` must be aligned to the vector's size. Call end_streaming before another thread reads it.
template <class T, int N>
GRIDALG_INLINE void stream(T* to, const vec<T, N>& v) {
#if GRIDALG_AVX
  if constexpr (sizeof v >= baseline) {
    auto* place = reinterpret_cast<typename native<T, N>::type*>(to);
#ifdef __clang__
    __builtin_nontemporal_store(v.all, place);
#else
    const auto all = v.all;
    asm("%vmovntdq {%1, %0|%0, %1}" : "=m"(*place) : "v"(all));
#endif
    return;
  }
#endif
  simd::store(to, v);
}

inline void end_streaming() {
#if GRIDALG_AVX
  asm volatile("sfence" ::: "memory");
#endif
}

}  // namespace gridalg::detail::simd
