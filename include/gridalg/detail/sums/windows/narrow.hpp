// Converts results to the output's cell type. A float is rounded to the nearest integer,
// ties to even, and a value that an integer type cannot hold is an error.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <gridalg/detail/numeric/cell_types.hpp>
#include <gridalg/detail/numeric/conversions.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/sums/windows/fraction.hpp>
#include <limits>
#include <type_traits>
#include <utility>

namespace gridalg::detail::windows {

template <class T>
inline constexpr bool is_wide_int = false;
template <std::size_t Words>
inline constexpr bool is_wide_int<wide_int<Words>> = true;

/// Adding this to a Real of under a third of its size rounds it, and leaves the integer in the low
/// bits of the sum.
template <class Real>
inline constexpr Real rounding_bias = Real{3} * (1ULL << (std::numeric_limits<Real>::digits - 2));

/// Whether the value fits; `to` is set only then.
template <class Out, class Value>
bool narrow_value(const Value& value, Out& to) {
  if constexpr (std::integral<Out> && std::floating_point<Value>) {
    const Value rounded = std::nearbyint(value);
    if (!within_range_of<Out>(rounded)) return false;
    to = static_cast<Out>(rounded);
  } else if constexpr (std::floating_point<Out> && is_wide_int<Value>) {
    to = static_cast<Out>(static_cast<double>(value));
  } else {
    if constexpr (std::integral<Out> && is_wide_int<Value>) {
      if (!value.template fits<Out>()) return false;
    } else if constexpr (std::integral<Out> && std::integral<Value>) {
      if (!std::in_range<Out>(value)) return false;
    }
    to = static_cast<Out>(value);
  }
  return true;
}

template <class Out, class Wide, int Power>
bool narrow_value(const fraction<Wide, Power>& value, Out& to) {
  if constexpr (std::integral<Out>) {
    return value.has_value() && windows::narrow_value(value.nearest_integer(), to);
  } else {
    return windows::narrow_value(static_cast<double>(value), to);
  }
}

/// The lanes rounded to whole multiples of a power of two, ties to even.
template <int N>
GRIDALG_INLINE simd::vec<double, N> rounded(const simd::vec<double, N>& values, double unit = 1) {
  const auto bias = simd::broadcast<N>(unit * rounding_bias<double>);
  return simd::fenced(simd::fenced(values + bias) - bias);
}

/// Lanes as integers. A float that is NaN or too large to round gives one of over half the bits.
template <class Value, int N>
GRIDALG_INLINE auto as_integers(const simd::vec<Value, N>& values) {
  if constexpr (std::floating_point<Value>) {
    using bits = simd::unsigned_of_size<sizeof(Value)>;
    const auto bias = simd::broadcast<N>(rounding_bias<Value>);
    return simd::reinterpret<std::make_signed_t<bits>>(simd::reinterpret<bits>(values + bias) -
                                                       simd::reinterpret<bits>(bias));
  } else {
    return values;
  }
}

/// Not zero in the lanes that Out cannot hold.
template <class Out, class Integer, int N>
GRIDALG_INLINE auto excess(const simd::vec<Integer, N>& values) {
  using bits = std::make_unsigned_t<Integer>;
  constexpr bool both_signed = std::is_signed_v<Out> && std::is_signed_v<Integer>;
  constexpr int out_digits = std::numeric_limits<Out>::digits;
  constexpr int digits = std::numeric_limits<Integer>::digits;
  constexpr int room = (std::min)(out_digits, digits) + (both_signed ? 1 : 0);
  if constexpr (room == std::numeric_limits<bits>::digits) {
    return simd::vec<bits, N>();
  } else {
    const auto least = simd::broadcast<N>(static_cast<bits>(both_signed ? lowest<Out> : 0));
    return (simd::reinterpret<bits>(values) - least) >> room;
  }
}

}  // namespace gridalg::detail::windows
