// Floats as exact integers: whole, on a scale that many share, or split into digits of one word.
//
// A finite float is an integer times a power of two. To split it, add a number so large that its
// last bit is worth one unit. The sum's low bits are then the digit, the nearest number of units,
// and what is left is exact (the extraction of Rump, Ogita and Oishi).
#pragma once

#include <bit>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <type_traits>

namespace gridalg::detail::inline numeric {

/// A finite float as significand * 2^exponent, with an odd significand. Its set bits lie in
/// [exponent, top). For zero that range is empty, and widens no other.
struct binary_float {
  static constexpr int least_exponent = -1074;

  std::int64_t significand = 0;
  int exponent = highest<int>;
  int top = lowest<int>;

  constexpr explicit binary_float(double value) {
    const std::uint64_t bits = bits_of(value);
    if (bits << 1 == 0) return;
    const auto biased = static_cast<int>(bits >> 52 & 0x7ff);
    const std::uint64_t magnitude = (bits << 12 >> 12) | std::uint64_t{biased != 0} << 52;
    const int last_bit = least_exponent + (biased == 0 ? 0 : biased - 1);
    const int zeros = std::countr_zero(magnitude);
    significand = static_cast<std::int64_t>(magnitude >> zeros) * (bits >> 63 != 0 ? -1 : 1);
    exponent = last_bit + zeros;
    top = last_bit + 64 - std::countl_zero(magnitude);
  }
};

/// value / 2^scale, which must be an integer that fits Fixed: std::int64_t or a wide_int.
template <class Fixed>
constexpr Fixed to_fixed(double value, int scale) {
  const binary_float number(value);
  if (number.significand == 0) return Fixed{};
  return Fixed(number.significand) << (number.exponent - scale);
}

/// One place of a number system whose units are powers of two.
struct digit_place {
  /// A rounder has room for 51 bits, and a digit may round up.
  static constexpr int most_bits = 50;

  int exponent = 0;  ///< the unit is 2^exponent
  int bits = 0;      ///< each digit is nearer to 0 than 2^bits
  double unit = 0;
  double rounder = 0;  ///< its last bit is worth one unit

  digit_place() = default;

  /// For the bits below 2^top, down to 2^bottom: at most most_bits of them, and none past 2^970.
  constexpr digit_place(int top, int bottom)
      : exponent(bottom),
        bits(top - bottom + 1),
        unit(power_of_two(bottom)),
        rounder(0x1.8p52 * unit) {}
};

/// The digit of a value at a rounder's place, in two's complement. Real is double or a vector of
/// them, and the value must have no bits above that place.
template <class Real>
GRIDALG_INLINE auto digit_of(const Real& value, const Real& rounder) {
  return bits_of(value + rounder) - bits_of(rounder);
}

/// What that digit leaves of the value.
template <class Real>
GRIDALG_INLINE Real rest_of(const Real& value, const Real& rounder) {
  Real rounded = value + rounder;
  if constexpr (std::is_floating_point_v<Real>) rounded = without_excess(rounded);
  return value - (rounded - rounder);
}

}  // namespace gridalg::detail::inline numeric
