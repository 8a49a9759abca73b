// Conversions between lane types, each in the form that compilers turn into the fewest
// instructions.
#pragma once

#include <bit>
#include <gridalg/detail/simd/vec.hpp>
#include <type_traits>

namespace gridalg::detail::simd {

// GCC 12 splits __builtin_convertvector in halves or worse, but knows this list.
template <class To, class T, int N, int... I>
GRIDALG_INLINE vec<To, N> convert(const vec<T, N>& v, std::integer_sequence<int, I...> /*lanes*/) {
  const auto all = v.all;
  return vec<To, N>(typename native<To, N>::type{static_cast<To>(all[I])...});
}

/// static_cast on each lane.
template <class To, class T, int N>
GRIDALG_INLINE vec<To, N> convert(const vec<T, N>& v) {
  if constexpr (std::is_integral_v<To> && std::is_integral_v<T> && sizeof(To) == sizeof(T)) {
    return simd::reinterpret<To>(v);
  } else if constexpr (!GRIDALG_GNU) {
    return by_lanes<To, N>([&](int i) GRIDALG_KERNEL { return v[i]; });
  } else if constexpr ((std::is_floating_point_v<To> && sizeof(T) < 4) ||
                       (std::is_floating_point_v<T> && sizeof(To) < 4)) {
    return simd::convert<To>(simd::convert<std::int32_t>(v));
  } else {
    return simd::convert<To>(v, lane_indices<N>());
  }
}

template <int N>
constexpr int interleaved(int lane) {
  return lane / 2 + lane % 2 * N;
}

/// The first lanes of a baseline vector, widened by interleaving: SSE2 has no other way.
template <class To, class T, int N>
GRIDALG_INLINE auto widen_first(const vec<T, N>& v) {
  if constexpr (sizeof(T) == sizeof(To)) {
    return simd::reinterpret<To>(v);
  } else {
    vec<T, N> upper;
    if constexpr (std::is_signed_v<T>) upper = if_less(v, upper, broadcast<N>(T{-1}), upper);
    using twice = unsigned_of_size<2 * sizeof(T)>;
    using next = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<twice>, twice>;
    return widen_first<To>(reinterpret<next>(shuffle<interleaved<N>>(v, upper)));
  }
}

/// Loads N numbers as To. Integers widen by their own sign.
template <class To, int N, class T>
GRIDALG_INLINE vec<To, N> load_as(const T* from) {
  if constexpr (GRIDALG_GNU && std::is_integral_v<To> && std::is_integral_v<T> &&
                sizeof(To) > sizeof(T) && N == lanes<To, baseline> &&
                std::endian::native == std::endian::little) {
    using word = unsigned_of_size<N * sizeof(T)>;
    using words = vec<word, lanes<word, baseline>>;
    word bits = 0;
    std::memcpy(&bits, from, sizeof bits);
    return widen_first<To>(reinterpret<lane_of<T>>(words(typename words::native_type{bits})));
  } else {
    return simd::convert<To>(simd::load<N>(from));
  }
}

}  // namespace gridalg::detail::simd
