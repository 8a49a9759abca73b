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

#include <array>
#include <cstddef>
#include <gridalg/detail/compiler.hpp>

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
#if GRIDALG_AVX && defined(_MSC_VER)
  // clang-cl does not link what __builtin_cpu_supports needs. The bits are those of Intel's manual.
  const auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
  const auto ask = [](unsigned leaf) {
    std::array<unsigned, 4> registers{};
    asm("cpuid"
        : "=a"(registers[0]), "=b"(registers[1]), "=c"(registers[2]), "=d"(registers[3])
        : "a"(leaf), "c"(0));
    return registers;
  };
  constexpr unsigned fma_osxsave_avx = 1U << 12 | 1U << 27 | 1U << 28;
  constexpr unsigned avx512_f_dq_bw_vl = 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31;
  if (ask(0)[0] < 7 || !has(ask(1)[2], fma_osxsave_avx)) return baseline;
  unsigned saved = 0;  // the registers that the system keeps
  asm volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
  if (has(saved, 0xe6) && has(ask(7)[1], avx512_f_dq_bw_vl)) return 64;
  if (has(saved, 0x06) && has(ask(7)[1], 1U << 5)) return 32;
#elif GRIDALG_AVX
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
