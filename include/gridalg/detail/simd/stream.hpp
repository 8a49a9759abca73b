// For data that is too large for the cache: stores that go round it, and loads ahead of time.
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
    asm("%vmovntdq {%1, %0|%0, %1}" : "=m"(*place) : "v"(v.all));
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

/// Any address will do: nothing is read from it.
GRIDALG_INLINE void prefetch([[maybe_unused]] std::uintptr_t address) {
#if GRIDALG_GNU
  __builtin_prefetch(reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
#endif
}

}  // namespace gridalg::detail::simd
