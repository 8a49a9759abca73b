// Conversions between number types that tell when the value would be lost.
#pragma once

#include <cmath>
#include <concepts>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <limits>
#include <type_traits>

namespace gridalg::detail::inline numeric {

/// Whether a float can be cast to Integer. False for NaN.
template <std::integral Integer, std::floating_point Real>
constexpr bool within_range_of(Real value) {
  constexpr auto top_bit = highest<Integer> / 2 + 1;
  return !is_nan(static_cast<double>(value)) && value >= static_cast<Real>(lowest<Integer>) &&
         value < static_cast<Real>(top_bit) * 2;
}

/// Whether a To can stand for the value. An integer must equal it. A float may round it, but not to
/// zero or to infinity.
template <class To, class From>
bool can_stand_for(From value) {
  if constexpr (std::integral<To>) {
    if constexpr (std::floating_point<From>) {
      if (!numeric::within_range_of<To>(value)) return false;
    }
    const auto converted = static_cast<To>(value);
    return static_cast<From>(converted) == value && (converted > To{}) == (value > From{});
  } else if constexpr (std::floating_point<From> && sizeof(To) < sizeof(From)) {
    using limits = std::numeric_limits<To>;
    constexpr From underflows = From{limits::denorm_min()} / 2;
    // Half a unit in the last place above the highest To.
    const From overflows =
        From{highest<To>} + std::ldexp(From{1}, limits::max_exponent - limits::digits - 1);
    const From magnitude = std::abs(value);
    return !(magnitude > 0 && magnitude <= underflows) &&
           !(magnitude >= overflows && magnitude <= highest<From>);
  } else {
    return true;
  }
}

}  // namespace gridalg::detail::inline numeric
