// Integer arithmetic that reports overflow. On overflow the result is unspecified.
#pragma once

#include <concepts>
#include <gridalg/detail/compiler.hpp>
#include <limits>

namespace gridalg::detail {

/// The ends of a type's range, under names that min and max macros leave alone.
template <class Number>
inline constexpr Number highest = (std::numeric_limits<Number>::max)();
template <class Number>
inline constexpr Number lowest = std::numeric_limits<Number>::lowest();

template <std::integral Integer>
constexpr bool add_overflows(Integer a, Integer b, Integer& sum) {
#if GRIDALG_GNU
  return __builtin_add_overflow(a, b, &sum);
#else
  if (b > 0 ? a > highest<Integer> - b : a < lowest<Integer> - b) return true;
  sum = static_cast<Integer>(a + b);
  return false;
#endif
}

template <std::integral Integer>
constexpr bool multiply_overflows(Integer a, Integer b, Integer& product) {
#if GRIDALG_GNU
  return __builtin_mul_overflow(a, b, &product);
#else
  if (a > 0 && (b > 0 ? a > highest<Integer> / b : b < lowest<Integer> / a)) return true;
  if (a < 0 && (b > 0 ? a < lowest<Integer> / b : b < highest<Integer> / a)) return true;
  product = static_cast<Integer>(a * b);
  return false;
#endif
}

}  // namespace gridalg::detail
