// Prefix sums and folds across the lanes of one vector, in log N steps.
//
// Moving lanes is cheap within 16 bytes and dear across them, so each 16-byte block is summed by
// shifts first, and then the totals of whole blocks are passed on.
#pragma once

#include <cstdint>
#include <gridalg/detail/simd/vec.hpp>

namespace gridalg::detail::simd {

/// For shuffle(zeros, v): each Block of lanes moves up by Step.
template <int N, int Block, int Step>
constexpr int shifted(int lane) {
  return lane % Block < Step ? lane + Block - Step : N + lane - Step;
}

/// For shuffle(zeros, v): the upper Step lanes of each 2 * Step get the last of the lower ones.
template <int N, int Step>
constexpr int last_of_lower(int lane) {
  return (lane & Step) == 0 ? lane : N + lane / Step * Step - 1;
}

/// Lane i becomes the sum of lanes 0 to i.
template <int Step = 1, class T, int N>
GRIDALG_INLINE vec<T, N> prefix_sums(const vec<T, N>& v) {
  constexpr int block = N < lanes<T, baseline> ? N : lanes<T, baseline>;
  if constexpr (Step >= N) {
    return v;
  } else if constexpr (Step < block) {
    return prefix_sums<2 * Step>(v + shuffle<shifted<N, block, Step>>(vec<T, N>(), v));
  } else {
    return prefix_sums<2 * Step>(v + shuffle<last_of_lower<N, Step>>(vec<T, N>(), v));
  }
}

/// The last lane, in every lane.
template <class T, int N>
GRIDALG_INLINE vec<T, N> broadcast_last(const vec<T, N>& v) {
  return shuffle<always<N - 1>>(v, v);
}

template <class T, int N, int... I>
GRIDALG_INLINE vec<T, N> lane_numbers(std::integer_sequence<int, I...> /*lanes*/) {
  return vec<T, N>(typename native<T, N>::type{static_cast<T>(I)...});
}

/// The first `count` lanes, from 0 to N of them, and zeros after.
template <class T, int N>
GRIDALG_INLINE vec<T, N> first_lanes(const vec<T, N>& v, std::ptrdiff_t count) {
  return if_less(lane_numbers<T, N>(lane_indices<N>()), broadcast<N>(static_cast<T>(count)), v,
                 vec<T, N>());
}

template <int Step>
constexpr int partner(int lane) {
  return lane ^ Step;
}

template <class T, int N>
struct scanned {
  vec<T, N> prefixes;
  vec<T, N> total;  // in every lane
};

template <int Block>
constexpr int last_of_block(int lane) {
  return lane | (Block - 1);
}

/// For shuffle(zeros, v): the upper Step lanes of each 2 * Step.
template <int N, int Step>
constexpr int upper_lanes(int lane) {
  return (lane & Step) == 0 ? lane : N + lane;
}

/// prefix_sums and their total. Blocks swap their totals, which serves both with one move.
template <int Step = 1, class T, int N>
GRIDALG_INLINE scanned<T, N> scan(const vec<T, N>& v, const vec<T, N>& totals = {}) {
  constexpr int block = lanes<T, baseline>;
  if constexpr (Step < block) {
    const auto sums = v + shuffle<shifted<N, block, Step>>(vec<T, N>(), v);
    return scan<2 * Step>(sums, shuffle<last_of_block<block>>(sums, sums));
  } else if constexpr (Step < N) {
    const auto others = shuffle<partner<Step>>(totals, totals);
    return scan<2 * Step>(v + shuffle<upper_lanes<N, Step>>(vec<T, N>(), others), totals + others);
  } else {
    return {v, totals};
  }
}

/// All lanes merged into one by merge(vec, vec), which must not depend on their order.
template <int Step = 1, class T, int N, class Merge>
GRIDALG_INLINE T fold(const vec<T, N>& v, const Merge& merge) {
  if constexpr (Step >= N) {
    return v[0];
  } else {
    return simd::fold<2 * Step>(merge(v, shuffle<partner<Step>>(v, v)), merge);
  }
}

template <class T, int N>
GRIDALG_INLINE T smallest_lane(const vec<T, N>& v) {
  return simd::fold(v, [](const auto& a, const auto& b) GRIDALG_KERNEL { return smaller(a, b); });
}

template <class T, int N>
GRIDALG_INLINE T largest_lane(const vec<T, N>& v) {
  return simd::fold(v, [](const auto& a, const auto& b) GRIDALG_KERNEL { return larger(a, b); });
}

}  // namespace gridalg::detail::simd
