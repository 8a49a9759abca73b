// What differs between compilers.
#pragma once

// GRIDALG_PORTABLE makes GCC and Clang take the standard C++ that all other compilers take.
#if (defined(__GNUC__) || defined(__clang__)) && !defined(_MSC_VER) && !defined(GRIDALG_PORTABLE)
#define GRIDALG_GNU 1
#define GRIDALG_INLINE [[gnu::always_inline]] inline
#define GRIDALG_COLD [[gnu::cold, gnu::noinline]]
#define GRIDALG_SHARED [[gnu::noinline]]  // for set-up, where inlining only costs compile time
#define GRIDALG_RESTRICT __restrict
#define GRIDALG_UNROLL _Pragma("GCC unroll 8")
#else
#define GRIDALG_GNU 0
#define GRIDALG_INLINE inline
#define GRIDALG_COLD
#define GRIDALG_SHARED
#define GRIDALG_RESTRICT
#define GRIDALG_UNROLL
#endif
