// Quotients of integers, rounded once: to the nearest, and ties to even.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>

namespace gridalg::detail::inline numeric {

/// Doubles add and multiply integers exactly up to here, with a bit to spare. A quotient of two
/// such integers rounds to the same integer whether or not it was first rounded to a double.
inline constexpr std::int64_t exact_in_double = std::int64_t{1} << 52;

/// a / b by a true division, which no flag can turn into a product with 1 / b.
inline double divided(double a, double b) { return without_excess(a / fenced(b)); }

/// The integer nearest to dividend / (first * second). Twice the dividend must fit, and each
/// divisor must lie from 1 to 2^63 - 1.
template <std::size_t Words>
constexpr wide_int<Words> nearest_quotient(const wide_int<Words>& dividend, std::uint64_t first,
                                           std::uint64_t second = 1) {
  wide_int<Words> halves = dividend + dividend;
  std::uint64_t rest = halves.divide(first);
  if (second != 1) rest |= halves.divide(second);
  const auto last_bits = static_cast<unsigned>(halves);
  const bool up = (last_bits & 1) != 0 && (rest != 0 || (last_bits & 2) != 0);
  return (halves >> 1) + (up ? 1 : 0);
}

/// The double nearest to dividend / divisor, for a divisor from 1 to 2^63 - 1.
GRIDALG_SHARED inline double quotient_as_double(int128 dividend, std::uint64_t divisor) {
  const bool negative = dividend.negative();
  int128 quotient = negative ? -dividend : dividend;
  // Scaled to 61 or 62 bits, the last of which tells whether any that were cut off are set.
  const int scale = 61 + (64 - std::countl_zero(divisor)) - quotient.bit_width();
  if (scale > 0) quotient = quotient << scale;
  bool inexact = quotient.divide(divisor) != 0;
  if (scale < 0) {
    const int128 cut = quotient >> -scale;
    inexact = inexact || (cut << -scale) != quotient;
    quotient = cut;
  }
  const std::int64_t bits = static_cast<std::int64_t>(quotient) | (inexact ? 1 : 0);
  return without_excess(static_cast<double>(negative ? -bits : bits)) * power_of_two(-scale);
}

}  // namespace gridalg::detail::inline numeric
