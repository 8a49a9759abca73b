// Runs a kernel at the widest vector width that the processor has, in a build without -march.
//
// A kernel is a generic lambda. It is inlined into one function for each instruction set, and so
// compiled once for each:
//
//     simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL { ... vec<float, Bytes / 4> ... });
//
// Whatever it calls with vectors must be GRIDALG_INLINE or GRIDALG_KERNEL too: a function that is
// left out of line is compiled for the baseline.
#pragma once

#include <cstddef>
#include <gridalg/detail/compiler.hpp>

#if GRIDALG_GNU
#define GRIDALG_KERNEL __attribute__((always_inline))
#else
#define GRIDALG_KERNEL
#endif

// GCC for Windows does not align the stack for wider vectors.
#if GRIDALG_GNU && defined(__x86_64__) && (defined(__clang__) || !defined(_WIN32))
#define GRIDALG_AVX 1
#else
#define GRIDALG_AVX 0
#endif

namespace gridalg::detail::simd {

/// Vector widths in bytes. The baseline is SSE2, NEON or plain arrays.
inline constexpr int baseline = 16;
inline constexpr int avx2 = 32;
inline constexpr int widest = 64;

inline int supported_width() {
#if GRIDALG_AVX
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl")) {
    return 64;
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return 32;
#endif
  return baseline;
}

/// The width that dispatch takes. Tests lower it, while no kernel runs.
inline int& active_width() {
  static int bytes = supported_width();
  return bytes;
}

// Each runs a copy of the kernel, whose captures no store can then alias.
#if GRIDALG_AVX
template <class Kernel>
[[gnu::target("avx512f,avx512bw,avx512dq,avx512vl")]] auto run_avx512(const Kernel& kernel) {
  return Kernel(kernel).template operator()<64>();
}

template <class Kernel>
[[gnu::target("avx2,fma")]] auto run_avx2_fma(const Kernel& kernel) {
  return Kernel(kernel).template operator()<32>();
}

template <class Kernel>
[[gnu::target("avx2")]] auto run_avx2(const Kernel& kernel) {
  return Kernel(kernel).template operator()<32>();
}
#endif

/// Returns what the kernel returns. Capture pointers and sizes by value, to keep them in registers.
///
/// A kernel that is seldom hot sets Widest, and is compiled for no wider vectors and without fused
/// multiply-add. One that needs a whole vector of input says how many bytes it has.
template <int Widest = widest, class Kernel>
auto dispatch(const Kernel& kernel, [[maybe_unused]] std::ptrdiff_t most_bytes = widest) {
#if GRIDALG_AVX
  [[maybe_unused]] const int bytes = active_width();
  if constexpr (Widest >= 64) {
    if (bytes >= 64 && most_bytes >= 64) return simd::run_avx512(kernel);
    if (bytes >= 32 && most_bytes >= 32) return simd::run_avx2_fma(kernel);
  } else if constexpr (Widest >= 32) {
    if (bytes >= 32 && most_bytes >= 32) return simd::run_avx2(kernel);
  }
#endif
  return Kernel(kernel).template operator()<baseline>();
}

/// Calls step<N>(i) on [0, count) in runs of N, and step<1>(i) on what is left, so that nothing
/// past the end is touched.
template <int N, class Step>
GRIDALG_INLINE void for_each_run(std::ptrdiff_t count, const Step& step) {
  std::ptrdiff_t i = 0;
  for (; i + N <= count; i += N) step.template operator()<N>(i);
  for (; i < count; ++i) step.template operator()<1>(i);
}

}  // namespace gridalg::detail::simd
