// Packing, widening and the like, for which x86 has single instructions. Clang finds those by
// itself, and GCC must be told.
#pragma once

#include <bit>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/simd/convert.hpp>
#include <type_traits>

#if GRIDALG_AVX && !defined(__clang__)
// a = instruction(a, b), in the encoding of the function that it is inlined into.
#define GRIDALG_X86(instruction, a, b)                                          \
  if constexpr (sizeof(a) == baseline) {                                        \
    asm("%v" instruction " {%1, %d0|%d0, %1}" : "+x"(a) : "x"(b));              \
  } else {                                                                      \
    asm("v" instruction " {%2, %1, %0|%0, %1, %2}" : "=v"(a) : "v"(a), "v"(b)); \
  }
#endif

namespace gridalg::detail::simd {

template <int Step>
constexpr int lane_ahead(int lane) {
  return lane + Step;
}

/// The lower half of the lanes for 0, and the upper for 1.
template <int Which, class T, int N>
GRIDALG_INLINE vec<T, N / 2> half(const vec<T, N>& v) {
  return simd::shuffle<lane_ahead<Which * N / 2>>(v, v, lane_indices<N / 2>());
}

template <class T, int N>
struct vec_pair {
  vec<T, N> low;
  vec<T, N> high;
};

/// The halves of a vector that is about to become one of To.
template <class To, class T, int N>
GRIDALG_INLINE auto split_for(const vec<T, N>& v) {
  if constexpr (std::is_integral_v<T> && N == lanes<T, baseline> &&
                (std::is_integral_v<To> || sizeof(T) < 4) &&
                std::endian::native == std::endian::little) {
    using twice = unsigned_of_size<2 * sizeof(T)>;
    using next = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<twice>, twice>;
    using signed_next = std::make_signed_t<twice>;
    return vec_pair<signed_next, N / 2>{
        reinterpret<signed_next>(widen_first<next>(v)),
        reinterpret<signed_next>(widen_first<next>(shuffle<lane_ahead<N / 2>>(v, v)))};
  } else {
    return vec_pair<T, N / 2>{simd::half<0>(v), simd::half<1>(v)};
  }
}

template <class To, class T>
concept packs = std::is_integral_v<To> && std::is_integral_v<T> && sizeof(To) < sizeof(T);

template <int First>
constexpr int every_other(int lane) {
  return 2 * lane + First;
}

template <int N>
constexpr int evens_then_odds(int lane) {
  return 2 * lane % N + 2 * lane / N;
}

/// The lanes of both vectors at half their size, on their way to a To. Each must fit a To.
template <class To, class T, int N>
GRIDALG_INLINE auto pack(const vec<T, N>& a, const vec<T, N>& b) {
  using narrow = std::conditional_t<2 * sizeof(To) == sizeof(T), To,
                                    std::make_signed_t<unsigned_of_size<sizeof(T) / 2>>>;
  [[maybe_unused]] constexpr int bytes = N * sizeof(T);
#ifdef GRIDALG_X86
  if constexpr (sizeof(T) <= 4 && (bytes > baseline || !std::is_same_v<narrow, std::uint16_t>)) {
    auto all = a.all;
    const auto other = b.all;
    if constexpr (std::is_same_v<narrow, std::uint8_t>) {
      GRIDALG_X86("packuswb", all, other)
    } else if constexpr (std::is_same_v<narrow, std::uint16_t>) {
      GRIDALG_X86("packusdw", all, other)
    } else if constexpr (sizeof(T) == 2) {
      GRIDALG_X86("packsswb", all, other)
    } else {
      GRIDALG_X86("packssdw", all, other)
    }
    // The instructions pack each 16 bytes by themselves.
    const auto words = reinterpret<std::uint64_t>(vec<T, N>(all));
    return reinterpret<narrow>(shuffle<evens_then_odds<bytes / 8>>(words, words));
  }
#elif GRIDALG_AVX
  if constexpr (sizeof(T) <= 4 && bytes <= avx2) {
    using wide = std::make_signed_t<T>;
    const auto both =
        shuffle<lane_ahead<0>>(reinterpret<wide>(a), reinterpret<wide>(b), lane_indices<2 * N>());
    const auto clamped = smaller(larger(both, broadcast<2 * N>(wide{lowest<narrow>})),
                                 broadcast<2 * N>(wide{highest<narrow>}));
    return vec<narrow, 2 * N>(
        __builtin_convertvector(clamped.all, typename native<narrow, 2 * N>::type));
  }
#endif
  constexpr int low_part = std::endian::native == std::endian::little ? 0 : 1;
  return shuffle<every_other<low_part>>(reinterpret<narrow>(a), reinterpret<narrow>(b));
}

/// simd::convert, for lanes that are in a register.
template <class To, class T, int N>
GRIDALG_INLINE vec<To, N> widened(const vec<T, N>& v) {
#ifdef GRIDALG_X86
  if constexpr (N > lanes<To, baseline> && std::is_same_v<To, double> &&
                std::is_same_v<T, std::int32_t>) {
    typename native<To, N>::type wide;
    const auto all = v.all;
    asm("vcvtdq2pd {%1, %0|%0, %1}" : "=v"(wide) : "vm"(all));
    return vec<To, N>(wide);
  }
#endif
  return simd::convert<To>(v);
}

/// The number in every lane. GCC would take it through a register, and spend a shuffle.
template <int N>
GRIDALG_INLINE vec<double, N> load_broadcast(const double& from) {
#ifdef GRIDALG_X86
  if constexpr (N > lanes<double, baseline>) {
    typename native<double, N>::type all;
    asm("vbroadcastsd {%1, %0|%0, %1}" : "=v"(all) : "m"(from));
    return vec<double, N>(all);
  }
#endif
  return broadcast<N>(from);
}

/// Loads N numbers as To, raised to Power: 1 or 2.
template <int Power, class To, int N, class T>
GRIDALG_INLINE vec<To, N> load_power(const T* from) {
  if constexpr (std::is_same_v<To, double> && sizeof(T) < 4) {
    const auto values = simd::widened<double>(simd::load_as<std::int32_t, N>(from));
    return Power == 1 ? values : values * values;
  } else {
    const auto values = simd::load_as<To, N>(from);
    if constexpr (Power == 2 && sizeof(T) == 1 && sizeof(To) == 4 && !std::is_signed_v<T>) {
      return reinterpret<To>(reinterpret<std::uint16_t>(values) *
                             reinterpret<std::uint16_t>(values));
    }
    return Power == 1 ? values : values * values;
  }
}

/// The upper 16 bits of each product.
template <int N>
GRIDALG_INLINE vec<std::uint16_t, N> multiply_high(const vec<std::uint16_t, N>& a,
                                                   const vec<std::uint16_t, N>& b) {
#ifdef GRIDALG_X86
  if constexpr (N >= lanes<std::uint16_t, baseline>) {
    auto all = a.all;
    const auto other = b.all;
    GRIDALG_X86("pmulhuw", all, other)
    return vec<std::uint16_t, N>(all);
  }
#endif
  if constexpr (!GRIDALG_GNU)
    return by_lanes<std::uint16_t, N>(
        [&](int i) GRIDALG_KERNEL { return std::uint32_t{a[i]} * b[i] >> 16; });
  return convert<std::uint16_t>((convert<std::uint32_t>(a) * convert<std::uint32_t>(b)) >> 16);
}

}  // namespace gridalg::detail::simd

#undef GRIDALG_X86
