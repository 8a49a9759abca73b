// N numbers that are worked on at once: a compiler vector, or a plain array where there are none.
//
// Signed lanes must not overflow, so kernels add in unsigned lanes and reinterpret the result.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/simd/dispatch.hpp>
#include <type_traits>
#include <utility>

// A compiler without __has_builtin cannot even pass over it in a condition.
#if GRIDALG_GNU
#if __has_builtin(__builtin_shufflevector)
#define GRIDALG_SHUFFLES
#endif
#endif

namespace gridalg::detail::simd {

template <int N>
using lane_indices = std::make_integer_sequence<int, N>;

/// How many T fill a vector of this many bytes.
template <class T, int Bytes>
inline constexpr int lanes = Bytes / static_cast<int>(sizeof(T));

template <std::size_t Size>
using unsigned_of_size =
    std::conditional_t<Size <= 2, std::conditional_t<Size == 1, std::uint8_t, std::uint16_t>,
                       std::conditional_t<Size == 4, std::uint32_t, std::uint64_t>>;

/// A bool lies in a lane as a byte.
template <class T>
using lane_of = std::conditional_t<std::is_same_v<T, bool>, std::uint8_t, T>;

/// What a lane is worked on as. Left alone, a narrow unsigned one would become an int, whose
/// product can overflow.
template <class T>
using promoted =
    std::conditional_t<std::is_unsigned_v<T> && sizeof(T) < sizeof(unsigned), unsigned, T>;

#if GRIDALG_GNU
template <class T, int N>
struct native {
  typedef T type __attribute__((vector_size(N * sizeof(T))));  // NOLINT(modernize-use-using)
};
// Sets result.all to the expression, in which GRIDALG_LANE(v) is each lane of v in turn.
#define GRIDALG_EACH_LANE(result, expression) (result).all = (expression)
#define GRIDALG_LANE(v) (v).all
#else
template <class T, int N>
struct native {
  struct type {
    T items[static_cast<std::size_t>(N)];
    GRIDALG_INLINE T& operator[](int i) { return items[i]; }
    GRIDALG_INLINE T operator[](int i) const { return items[i]; }
  };
};
#define GRIDALG_EACH_LANE(result, expression) \
  for (int i = 0; i < N; ++i) (result).all[i] = static_cast<T>(expression)
#define GRIDALG_LANE(v) static_cast<promoted<T>>((v).all[i])
#endif

/// N is a power of two. A new vec is all zeros.
template <class T, int N>
struct vec {
  using native_type = typename native<T, N>::type;
  native_type all{};

  vec() = default;
  GRIDALG_INLINE explicit vec(const native_type& given) : all(given) {}
#if GRIDALG_GNU
  // Not trivial, so that code compiled for any instruction set passes a vec the same way.
  GRIDALG_INLINE vec(const vec& other) : all(other.all) {}
  // Were this trivial, GCC 12 would build the right side of `a = {a[0] + b}` over a itself.
  GRIDALG_INLINE vec& operator=(const vec& other) {  // NOLINT(*-self-assignment, *-equals-default)
    all = other.all;
    return *this;
  }
#endif

  GRIDALG_INLINE T operator[](int lane) const { return all[lane]; }
};

/// Lane i is lane_at(i). Where there are no vector types, an operation that would move lanes about
/// is written so: as one loop of a fixed length, which is what compilers vectorise.
template <class T, int N, class LaneAt>
GRIDALG_INLINE vec<T, N> by_lanes(const LaneAt& lane_at) {
  vec<T, N> result;
  for (int i = 0; i < N; ++i) result.all[i] = static_cast<T>(lane_at(i));
  return result;
}

/// As numeric::fenced, for each lane.
template <class T, int N>
GRIDALG_INLINE vec<T, N> fenced(const vec<T, N>& v) {
  auto all = v.all;
#if GRIDALG_AVX && !defined(__clang__)
  if constexpr (sizeof all >= baseline) {
    asm("" : "+v"(all));
  } else {
    asm volatile("" : "+m"(all));
  }
#elif GRIDALG_GNU
  asm volatile("" : "+m"(all));
#else
  for (T& lane : all.items) lane = numeric::fenced(lane);
#endif
  return vec<T, N>(all);
}

// On an x87 too, each result is rounded to its lanes' type.
#define GRIDALG_LANEWISE(name, expression)                                                  \
  template <class T, int N>                                                                 \
  GRIDALG_INLINE vec<T, N> name(const vec<T, N>& a, const vec<T, N>& b) {                   \
    vec<T, N> result;                                                                       \
    GRIDALG_EACH_LANE(result, expression);                                                  \
    if constexpr (excess_precision && std::is_floating_point_v<T>) result = fenced(result); \
    return result;                                                                          \
  }
GRIDALG_LANEWISE(operator+, GRIDALG_LANE(a) + GRIDALG_LANE(b))
GRIDALG_LANEWISE(operator-, GRIDALG_LANE(a) - GRIDALG_LANE(b))
GRIDALG_LANEWISE(operator*, GRIDALG_LANE(a) * GRIDALG_LANE(b))
GRIDALG_LANEWISE(operator/, GRIDALG_LANE(a) / GRIDALG_LANE(b))
GRIDALG_LANEWISE(operator&, GRIDALG_LANE(a) & GRIDALG_LANE(b))
GRIDALG_LANEWISE(operator|, GRIDALG_LANE(a) | GRIDALG_LANE(b))
// Both give a where b is NaN.
GRIDALG_LANEWISE(smaller, GRIDALG_LANE(b) < GRIDALG_LANE(a) ? GRIDALG_LANE(b) : GRIDALG_LANE(a))
GRIDALG_LANEWISE(larger, GRIDALG_LANE(a) < GRIDALG_LANE(b) ? GRIDALG_LANE(b) : GRIDALG_LANE(a))

// if_equal(a, b, yes, no) is a == b ? yes : no, and if_less is a < b ? yes : no.
#if GRIDALG_GNU
#define GRIDALG_CHOOSE(condition, yes, no) ((condition) ? (yes) : (no))
#else
// As arguments both are read in any case, and the loop has no branch.
#define GRIDALG_CHOOSE(condition, yes, no) \
  [](bool first, auto one, auto other)     \
      GRIDALG_KERNEL { return first ? one : other; }(condition, yes, no)
#endif
#define GRIDALG_SELECT(name, comparison)                                                      \
  template <class T, int N>                                                                   \
  GRIDALG_INLINE vec<T, N> name(const vec<T, N>& a, const vec<T, N>& b, const vec<T, N>& yes, \
                                const vec<T, N>& no) {                                        \
    vec<T, N> result;                                                                         \
    GRIDALG_EACH_LANE(result, GRIDALG_CHOOSE(GRIDALG_LANE(a) comparison GRIDALG_LANE(b),      \
                                             GRIDALG_LANE(yes), GRIDALG_LANE(no)));           \
    return result;                                                                            \
  }
GRIDALG_SELECT(if_equal, ==)
GRIDALG_SELECT(if_less, <)

template <class T, int N>
GRIDALG_INLINE vec<T, N> operator<<(const vec<T, N>& a, int bits) {
  vec<T, N> result;
  GRIDALG_EACH_LANE(result, GRIDALG_LANE(a) << bits);
  return result;
}

template <class T, int N>
GRIDALG_INLINE vec<T, N> operator>>(const vec<T, N>& a, int bits) {
  vec<T, N> result;
  GRIDALG_EACH_LANE(result, GRIDALG_LANE(a) >> bits);
  return result;
}

#undef GRIDALG_SELECT
#undef GRIDALG_CHOOSE
#undef GRIDALG_LANEWISE
#undef GRIDALG_LANE
#undef GRIDALG_EACH_LANE

/// Neither load nor store needs alignment.
template <int N, class T>
GRIDALG_INLINE vec<lane_of<T>, N> load(const T* from) {
  typename native<lane_of<T>, N>::type all;
  std::memcpy(&all, from, sizeof all);
  return vec<lane_of<T>, N>(all);
}

template <class T, int N>
GRIDALG_INLINE void store(T* to, const vec<T, N>& v) {
  const auto all = v.all;
  std::memcpy(to, &all, sizeof all);
}

/// The same bytes as lanes of another type.
template <class To, class T, int N, int M = lanes<To, N * sizeof(T)>>
GRIDALG_INLINE vec<To, M> reinterpret(const vec<T, N>& v) {
#if GRIDALG_GNU
  return vec<To, M>(reinterpret_cast<typename native<To, M>::type>(v.all));
#else
  return vec<To, M>(std::bit_cast<typename native<To, M>::type>(v.all));
#endif
}

template <int N>
GRIDALG_INLINE vec<std::uint64_t, N> bits_of(const vec<double, N>& v) {
  return reinterpret<std::uint64_t>(v);
}

template <auto Source, class T, int N, int... I>
GRIDALG_INLINE auto shuffle(const vec<T, N>& a, const vec<T, N>& b,
                            std::integer_sequence<int, I...> /*lanes*/) {
  using result = vec<T, sizeof...(I)>;
#ifdef GRIDALG_SHUFFLES
  return result(__builtin_shufflevector(a.all, b.all, Source(I)...));
#else
  return result(typename result::native_type{(Source(I) < N ? a : b)[Source(I) % N]...});
#endif
}

/// Lane i is lane Source(i) of a and b laid end to end. Source is a constexpr function.
template <auto Source, class T, int N>
GRIDALG_INLINE vec<T, N> shuffle(const vec<T, N>& a, const vec<T, N>& b) {
  return simd::shuffle<Source>(a, b, lane_indices<N>());
}

template <int Lane>
constexpr int always(int /*lane*/) {
  return Lane;
}

// GCC builds a list of equal lanes one lane at a time, and sets a narrow first lane through memory.
template <int N, class T>
GRIDALG_INLINE vec<T, N> broadcast(T value) {
  if constexpr (!GRIDALG_GNU) {
    return by_lanes<T, N>([&](int /*lane*/) GRIDALG_KERNEL { return value; });
  } else if constexpr (sizeof(T) < 4 && N * sizeof(T) >= 4) {
    constexpr std::uint32_t copies = sizeof(T) == 1 ? 0x0101'0101 : 0x0001'0001;
    const std::uint32_t word = static_cast<std::make_unsigned_t<T>>(value) * copies;
    return reinterpret<T>(broadcast<lanes<std::uint32_t, N * sizeof(T)>>(word));
  } else {
    typename native<T, N>::type all{};
    all[0] = value;
    const vec<T, N> first(all);
    return shuffle<always<0>>(first, first);
  }
}

template <int N>
GRIDALG_INLINE vec<double, N> magnitude(const vec<double, N>& v) {
  return reinterpret<double>(bits_of(v) & broadcast<N>(~std::uint64_t{0} >> 1));
}

}  // namespace gridalg::detail::simd
