// Converts a row of results to the output's cell type. A float is rounded to the nearest integer,
// ties to even, and a value that an integer type cannot hold is an error.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <gridalg/detail/grid/lane_moves.hpp>
#include <gridalg/detail/numeric/cell_types.hpp>
#include <gridalg/detail/numeric/conversions.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/simd/scan.hpp>
#include <gridalg/detail/simd/stream.hpp>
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
    return value.count != 0 && windows::narrow_value(value.nearest_integer(), to);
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

/// For simd::shuffle: within each Block of lanes, every Ratio-th comes first.
template <int Block, int Ratio>
constexpr int packed(int lane) {
  return lane / Block * Block + lane % Block * Ratio % Block;
}

/// simd::convert to a narrower integer. AVX2 has no such instruction and GCC falls back on single
/// lanes, so there each half is packed, and then the halves are joined.
template <class Out, class Integer, int N>
GRIDALG_INLINE simd::vec<Out, N> low_bytes(const simd::vec<Integer, N>& values) {
  if constexpr (sizeof values == 32 && sizeof(Out) < 4 && sizeof(Out) < sizeof(Integer)) {
    constexpr int ratio = simd::lanes<Out, sizeof(Integer)>;
    auto pieces = simd::reinterpret<Out>(values);
    pieces = simd::shuffle<packed<simd::lanes<Out, 16>, ratio>>(pieces, pieces);
    auto halves = simd::reinterpret<simd::unsigned_of_size<16 / ratio>>(pieces);
    pieces = simd::reinterpret<Out>(simd::shuffle<packed<2 * ratio, ratio>>(halves, halves));
    return simd::shuffle<packed<1, 1>>(pieces, pieces, simd::lane_indices<N>());
  } else {
    return simd::convert<Out>(values);
  }
}

/// Whether the row was long enough for vectors and every value fits. The vectors are aligned in the
/// output, but for the first and the last, which overlap their neighbours.
template <class Out, class Value>
bool narrow_in_lanes(const Value* values, index_t count, Out* to, bool streaming) {
  return simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = (std::min)(simd::lanes<Out, Bytes>, simd::lanes<Value, Bytes>);
    if (count < lanes) return false;
    const auto misalignment = [](const Out* place) {
      return reinterpret_cast<std::uintptr_t>(place) % (lanes * sizeof(Out));
    };
    simd::vec<simd::unsigned_of_size<sizeof(Value)>, lanes> misfits;
    for (auto start = -static_cast<index_t>(misalignment(to) / sizeof(Out)); start < count;
         start += lanes) {
      const index_t i = std::clamp<index_t>(start, 0, count - lanes);
      simd::vec<Out, lanes> cells;
      if constexpr (std::integral<Out>) {
        auto integers = as_integers(simd::load<lanes>(values + i));
        misfits = misfits | excess<Out>(integers);
        if constexpr (sizeof(Out) <= sizeof(Value)) cells = low_bytes<Out>(integers);
      }
      if constexpr (!std::integral<Out> || sizeof(Out) > sizeof(Value)) {
        cells = simd::load_as<Out, lanes>(values + i);
      }
      if (streaming && misalignment(to + i) == 0) {
        simd::stream(to + i, cells);
      } else {
        read_ahead(to + i);
        simd::store(to + i, cells);
      }
    }
    return simd::largest_lane(misfits) == 0;
  });
}

/// Returns the index of the first value that does not fit, or `count` if they all do.
template <class Out, class Value>
index_t narrow_row(const Value* values, index_t count, Out* to, bool streaming) {
  // An x87 rounds the sum with a double's bias twice, and so could make a tie of what is none.
  constexpr bool rounds_by_bias =
      sizeof(Out) < sizeof(Value) && !(excess_precision && std::same_as<Value, double>);
  if constexpr (number_cell<Out> && number_cell<Value> &&
                (float_cell<Out> || integer_cell<Value> || rounds_by_bias)) {
    if (narrow_in_lanes(values, count, to, streaming)) return count;
  }
  index_t done = 0;
  while (done < count && windows::narrow_value(values[done], to[done])) ++done;
  return done;
}

}  // namespace gridalg::detail::windows
