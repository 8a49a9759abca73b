// What differs between compilers.
#pragma once

// GRIDALG_PORTABLE makes GCC and Clang take the standard C++ that all other compilers take.
#if (defined(__GNUC__) || defined(__clang__)) && !defined(_MSC_VER) && !defined(GRIDALG_PORTABLE)
#define GRIDALG_GNU 1
#define GRIDALG_INLINE [[gnu::always_inline]] inline
#define GRIDALG_COLD [[gnu::cold, gnu::noinline]]  // for rare paths; on others, see opaque()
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

// Our own containers check an index where the standard library's do.
#ifdef _GLIBCXX_ASSERTIONS
#include <cassert>
#define GRIDALG_CHECK_INDEX(condition) assert(condition)
#else
#define GRIDALG_CHECK_INDEX(condition) static_cast<void>(0)
#endif

namespace gridalg::detail {

/// Asks the cache for a line of memory, and never faults.
GRIDALG_INLINE void prefetch([[maybe_unused]] const void* address) {
#if GRIDALG_GNU
  __builtin_prefetch(address);
#endif
}

/// Set-up is quickest to compile as a cold function. But a compiler takes every path that calls one
/// for rare, and so optimises all its callers for size, up to the user's own. `opaque(set_up)(...)`
/// calls it without the compiler knowing which function that is.
template <class Function>
Function* opaque(Function* function) {
  Function* volatile hidden = function;
  return hidden;
}

}  // namespace gridalg::detail
