// What exact work on floats needs of the compiler, and how it holds the compiler to that.
#pragma once

#include <bit>
#include <cfloat>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <type_traits>

// The flag, if any, by which the compiler may reorder float operations or assume away NaN.
#if defined(__FAST_MATH__)
#define GRIDALG_LOOSE_MATH "-ffast-math (or -Ofast)"
#elif defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#define GRIDALG_LOOSE_MATH "-ffinite-math-only (part of -ffast-math)"
#elif defined(__ASSOCIATIVE_MATH__)
#define GRIDALG_LOOSE_MATH "-fassociative-math (part of -ffast-math)"
#elif defined(_M_FP_FAST)
#define GRIDALG_LOOSE_MATH "/fp:fast"
#endif

#define GRIDALG_LOOSE_MATH_ERROR(flag)                    \
  "gridalg: results on floats would be wrong under " flag \
  ". Compile this file without it; integer cells work either way"

namespace gridalg::detail::inline numeric {

/// Whether a result may keep more bits than its type has, as on the x87 of 32-bit x86.
inline constexpr bool excess_precision = FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD < 0;

/// The value rounded to its type, as a number that the compiler can assume nothing about. So no
/// operation is fused or reordered across it.
template <class Real>
  requires std::is_floating_point_v<Real>
GRIDALG_INLINE Real fenced(Real value) {
#if GRIDALG_GNU && defined(__SSE2_MATH__)
  if constexpr (sizeof(Real) <= sizeof(double)) {
    asm volatile("" : "+x"(value));
    return value;
  }
#endif
  const volatile Real stored = value;
  return stored;
}

/// The value rounded to its type, at no cost where it already is.
template <class Real>
Real without_excess(Real value) {
  if constexpr (excess_precision) return numeric::fenced(value);
  return value;
}

constexpr std::uint64_t bits_of(double value) { return std::bit_cast<std::uint64_t>(value); }

// These go by the bits, since a compiler that assumes away NaN folds or warns of the standard ones.
inline constexpr std::uint64_t infinity_bits = std::uint64_t{0x7ff} << 52;
inline constexpr double plus_infinity = std::bit_cast<double>(infinity_bits);
inline constexpr double quiet_nan = std::bit_cast<double>(infinity_bits | infinity_bits >> 1);
constexpr bool is_finite(double value) { return (bits_of(value) & infinity_bits) != infinity_bits; }
constexpr bool is_nan(double value) { return bits_of(value) << 1 > infinity_bits << 1; }

/// The most floats to add one after another. In batches this long, the roundings of 10^12 terms
/// stay below 10^-9 of their magnitudes.
inline constexpr int longest_chain = 1 << 20;

/// 2^exponent, for an exponent from -1074 to 1023.
constexpr double power_of_two(int exponent) {
  return std::bit_cast<double>(exponent < -1022
                                   ? std::uint64_t{1} << (exponent + 1074)
                                   : static_cast<std::uint64_t>(exponent + 1023) << 52);
}

#if GRIDALG_GNU && (!defined(__clang__) || __clang_major__ >= 14)
/// A call that is not optimised away is a compile error.
[[gnu::error(GRIDALG_LOOSE_MATH_ERROR("-ffast-math, -Ofast or one of their parts"))]] void
refuse_loose_math();

/// Clang has no macro for -fassociative-math, nor GCC 12 for a pragma that sets -Ofast. So this
/// asks the optimiser whether it knows, of unknown numbers, what only such a flag could tell it.
template <bool Refuse>
GRIDALG_INLINE bool optimiser_is_loose() {
  const double a = numeric::fenced(1.0);
  const double b = numeric::fenced(1.0);
  const double c = numeric::fenced(1.0);
  const double d = numeric::fenced(1.0);
  const int cancels =
      __builtin_bit_cast(std::uint64_t, (a + b) - b) == __builtin_bit_cast(std::uint64_t, a);
  const int is_number = c == c;  // NOLINT(misc-redundant-expression)
  const int is_bounded = __builtin_fabs(d) != plus_infinity;
  const int any = cancels | is_number | is_bounded;
  if (__builtin_constant_p(any)) {
    if constexpr (Refuse) refuse_loose_math();
    return true;
  }
  return false;
}
#else
template <bool Refuse>
bool optimiser_is_loose() {
  return false;
}
#endif

/// Whether the compiler may reorder float operations, approximate a division or assume away NaN.
GRIDALG_INLINE bool loose_math() {
#ifdef GRIDALG_LOOSE_MATH
  return true;
#else
  return optimiser_is_loose<false>();
#endif
}

/// Every call that works on the caller's numbers calls this with their type.
template <class T>
constexpr void require_ieee_arithmetic() {
#ifdef GRIDALG_LOOSE_MATH
  static_assert(!std::is_floating_point_v<T>, GRIDALG_LOOSE_MATH_ERROR(GRIDALG_LOOSE_MATH));
#else
  if constexpr (std::is_floating_point_v<T>) {
    if (!std::is_constant_evaluated()) optimiser_is_loose<true>();
  }
#endif
}

}  // namespace gridalg::detail::inline numeric
