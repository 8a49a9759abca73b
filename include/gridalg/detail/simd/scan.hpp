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

/// For shuffle(v, v): each Block of lanes gets its last Entry of them, over and over.
template <int Block, int Entry>
constexpr int last_of_block(int lane) {
  return (lane | (Block - 1)) + 1 - Entry + lane % Entry;
}

/// For shuffle(zeros, v): the upper Step lanes of each 2 * Step get the last Entry of the lower.
template <int N, int Step, int Entry>
constexpr int last_of_lower(int lane) {
  return (lane & Step) == 0 ? lane : N + last_of_block<Step, Entry>(lane - Step);
}

/// For shuffle(zeros, v): the upper half.
template <int N>
constexpr int upper_half(int lane) {
  return lane < N / 2 ? lane : N + lane;
}

/// Lane i becomes the sum of lanes 0 to i. With an Entry of two lanes, pairs are summed.
template <int Entry = 1, int Step = Entry, class T, int N>
GRIDALG_INLINE scanned<T, N> scan(const vec<T, N>& v) {
  constexpr int block = lanes<T, baseline>;
  const vec<T, N> zeros;
  if constexpr (!GRIDALG_GNU) {
    vec<T, N> sums = v;
    for (int i = Entry; i < N; ++i) sums.all[i] = static_cast<T>(sums[i] + sums[i - Entry]);
    return {sums, shuffle<last_of_block<N, Entry>>(sums, sums)};
  } else if constexpr (Step >= N) {
    return {v, shuffle<last_of_block<N, Entry>>(v, v)};
  } else if constexpr (Step < block) {
    return scan<Entry, 2 * Step>(v + shuffle<shifted<N, block, Step>>(zeros, v));
  } else if constexpr (N == 2 * block) {
    // AVX2 pays for each move across its halves, and one swap serves both results.
    const auto totals = shuffle<last_of_block<block, Entry>>(v, v);
    const auto others = shuffle<partner<block>>(totals, totals);
    return {v + shuffle<upper_half<N>>(zeros, others), totals + others};
  } else {
    return scan<Entry, 2 * Step>(v + shuffle<last_of_lower<N, Step, Entry>>(zeros, v));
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
