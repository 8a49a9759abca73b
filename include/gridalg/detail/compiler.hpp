// What differs between compilers.
#pragma once

// Whether there are GNU vectors and builtins, as with GCC, Clang and clang-cl. GRIDALG_PORTABLE
// makes those take the plain C++ that MSVC and all others take.
#if (defined(__GNUC__) || defined(__clang__)) && !defined(GRIDALG_PORTABLE)
#define GRIDALG_GNU 1
#else
#define GRIDALG_GNU 0
#endif

// With WebAssembly's exceptions Clang cannot unroll some loops, and warns in the user's own code.
#if GRIDALG_GNU && !defined(__wasm__)
#define GRIDALG_UNROLL _Pragma("GCC unroll 8")
#else
#define GRIDALG_UNROLL
#endif

// clang-cl has the type, but does not link the routines that divide it.
#if GRIDALG_GNU && defined(__SIZEOF_INT128__) && !defined(_MSC_VER)
#define GRIDALG_DIVIDES_INT128 1
#else
#define GRIDALG_DIVIDES_INT128 0
#endif

// GRIDALG_KERNEL is GRIDALG_INLINE for a lambda.
#if defined(__GNUC__) || defined(__clang__)
#define GRIDALG_INLINE [[gnu::always_inline]] inline
#define GRIDALG_KERNEL __attribute__((always_inline))
#define GRIDALG_COLD [[gnu::cold, gnu::noinline]]  // for rare paths; on others, see opaque()
#define GRIDALG_SHARED [[gnu::noinline]]  // for set-up, where inlining only costs compile time
#define GRIDALG_RESTRICT __restrict
#else
#ifdef _MSC_VER
#define GRIDALG_INLINE __forceinline
#define GRIDALG_RESTRICT __restrict
#else
#define GRIDALG_INLINE inline
#define GRIDALG_RESTRICT
#endif
#if __has_cpp_attribute(msvc::forceinline)
#define GRIDALG_KERNEL [[msvc::forceinline]]
#else
#define GRIDALG_KERNEL
#endif
#define GRIDALG_COLD
#define GRIDALG_SHARED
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
