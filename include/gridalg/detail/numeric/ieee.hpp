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
Real fenced(Real value) {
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

/// 2^exponent, for an exponent from -1074 to 1023.
constexpr double power_of_two(int exponent) {
  return std::bit_cast<double>(exponent < -1022
                                   ? std::uint64_t{1} << (exponent + 1074)
                                   : static_cast<std::uint64_t>(exponent + 1023) << 52);
}

#if GRIDALG_GNU && (!defined(__clang__) || __clang_major__ >= 14)
/// Clang has no macro for -fassociative-math, nor GCC for a pragma that sets -Ofast. So this asks
/// the optimiser whether it knows an answer that only such a flag could give it.
GRIDALG_INLINE bool optimiser_is_loose() {
  const double a = numeric::fenced(1.0);
  const double b = numeric::fenced(1.0);
  const bool cancels =
      __builtin_bit_cast(std::uint64_t, (a + b) - b) == __builtin_bit_cast(std::uint64_t, a);
  const bool unordered = __builtin_isunordered(a, b) != 0;
  const bool infinite = __builtin_fabs(a) == plus_infinity;
  return (__builtin_constant_p(cancels) | __builtin_constant_p(unordered) |
          __builtin_constant_p(infinite)) != 0;
}

/// A call that is not optimised away is a compile error.
[[gnu::error(GRIDALG_LOOSE_MATH_ERROR("-ffast-math, -Ofast or one of their parts"))]] void
refuse_loose_math();
#else
inline bool optimiser_is_loose() { return false; }
inline void refuse_loose_math() {}
#endif

/// Whether the compiler may reorder float operations, approximate a division or assume away NaN.
GRIDALG_INLINE bool loose_math() {
#ifdef GRIDALG_LOOSE_MATH
  return true;
#else
  return optimiser_is_loose();
#endif
}

/// Every call that works on the caller's numbers calls this with their type.
template <class T>
constexpr void require_ieee_arithmetic() {
#ifdef GRIDALG_LOOSE_MATH
  static_assert(!std::is_floating_point_v<T>, GRIDALG_LOOSE_MATH_ERROR(GRIDALG_LOOSE_MATH));
#elif defined(__OPTIMIZE__) && !defined(__NO_INLINE__)
  if constexpr (std::is_floating_point_v<T>) {
    if (!std::is_constant_evaluated() && optimiser_is_loose()) refuse_loose_math();
  }
#endif
}

}  // namespace gridalg::detail::inline numeric
