// What exact work on floats needs of the compiler, and how it holds the compiler to that.
#pragma once

#include <bit>
#include <cfloat>
#include <cstdint>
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

namespace gridalg::detail::inline numeric {

/// Every call that adds up the caller's cells calls this with their type.
template <class T>
constexpr void require_ieee_arithmetic() {
#ifdef GRIDALG_LOOSE_MATH
  static_assert(!std::is_floating_point_v<T>,
                "gridalg: sums of floats would be wrong under " GRIDALG_LOOSE_MATH
                ". Compile this file without it; integer cells work either way");
#endif
}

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

inline constexpr std::uint64_t infinity_bits = std::uint64_t{0x7ff} << 52;

// These read the bits, since compilers that assume away NaN fold the standard tests.
constexpr bool is_finite(double value) { return (bits_of(value) & infinity_bits) != infinity_bits; }
constexpr bool is_nan(double value) { return bits_of(value) << 1 > infinity_bits << 1; }

/// 2^exponent, for an exponent from -1074 to 1023.
constexpr double power_of_two(int exponent) {
  return std::bit_cast<double>(exponent < -1022
                                   ? std::uint64_t{1} << (exponent + 1074)
                                   : static_cast<std::uint64_t>(exponent + 1023) << 52);
}

}  // namespace gridalg::detail::inline numeric
