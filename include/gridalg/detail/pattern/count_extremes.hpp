// The least and the greatest count among a row of windows.
//
// A window's count is the one before plus a step, so the counts are prefix sums, which are dear
// across the lanes of a vector. So the steps are transposed, a block of eight vectors at a time,
// to give each lane a run of 16 windows. A lane sums its own run by plain additions, and only the
// runs' totals go across lanes.
#pragma once

#include <array>
#include <cstdint>
#include <gridalg/detail/pattern/joined_runs.hpp>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/simd/in_register.hpp>
#include <gridalg/detail/simd/scan.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::patterns {

struct count_range {
  index_t least;
  index_t greatest;
};

inline constexpr int run_windows = 16;
inline constexpr int block_vectors = run_windows / 2;
/// The most windows in a block. Rows are padded by this much.
inline constexpr int block_windows = block_vectors * simd::widest;

/// A row of windows. The step from one to the next is the sum of two parts.
struct window_steps {
  const std::uint8_t* recent;  ///< columns, whose differences fit a signed byte
  std::uint16_t* settled;      ///< steps in the order of the kernel's lanes, or null
  index_t width;
  index_t count;  ///< of the steps, which is one less than that of the windows
};

/// For shuffle(a, b): the lower or upper halves of each 16 bytes, interleaved.
template <int N, bool Upper>
constexpr int unpacked(int lane) {
  return lane / 8 * 8 + lane % 8 / 2 + (Upper ? 4 : 0) + lane % 2 * N;
}

/// A block's length of all ones, and then as many zeros.
template <class Byte>
inline constexpr auto ones_then_zeros = [] {
  std::array<Byte, 2 * block_windows> bytes{};
  for (std::size_t i = 0; i < block_windows; ++i) bytes[i] = 0xff;
  return bytes;
}();

/// A block's recent steps, in pairs. Vector i has the i-th pair of each run.
template <int N>
using step_pairs = simd::vec<std::uint16_t, N>[block_vectors];

/// Loads the block from `first` on. Steps past the row's last are 0.
template <int N>
GRIDALG_INLINE void load_pairs(const window_steps& row, index_t first, step_pairs<N>& pairs) {
  const auto load = [](const std::uint8_t* from, index_t k)
                        GRIDALG_KERNEL { return simd::load<2 * N>(from + k * 2 * N); };
  GRIDALG_UNROLL
  for (index_t k = 0; k < block_vectors; ++k) {
    pairs[k] = simd::reinterpret<std::uint16_t>(load(row.recent + first + row.width, k) -
                                                load(row.recent + first, k));
  }
  if (const index_t left = row.count - first; left < index_t{run_windows} * N) {
    const std::uint8_t* mask = ones_then_zeros<std::uint8_t>.data() + (block_windows - left);
    GRIDALG_UNROLL
    for (index_t k = 0; k < block_vectors; ++k) {
      pairs[k] = pairs[k] & simd::reinterpret<std::uint16_t>(load(mask, k));
    }
  }
  GRIDALG_UNROLL
  for (int round = 0; round < 3; ++round) {  // three perfect shuffles transpose 8 by 8
    step_pairs<N> next;
    GRIDALG_UNROLL
    for (index_t k = 0; k < block_vectors / 2; ++k) {
      next[2 * k] = simd::shuffle<unpacked<N, false>>(pairs[k], pairs[k + 4]);
      next[2 * k + 1] = simd::shuffle<unpacked<N, true>>(pairs[k], pairs[k + 4]);
    }
    GRIDALG_UNROLL
    for (index_t k = 0; k < block_vectors; ++k) pairs[k] = next[k];
  }
}

/// The first or the second step of each pair.
template <int N>
GRIDALG_INLINE simd::vec<std::uint16_t, N> step_of(const simd::vec<std::uint16_t, N>& pairs,
                                                   bool second) {
  return simd::reinterpret<std::uint16_t>(
      simd::reinterpret<std::int16_t>(pairs << (second ? 0 : 8)) >> 8);
}

/// Takes a run one step further. Its sums must fit 16 signed bits.
template <int N>
GRIDALG_INLINE void extend(run_sums<std::uint16_t, N>& runs,
                           const simd::vec<std::uint16_t, N>& step) {
  const auto with_sign = [](const auto& v)
                             GRIDALG_KERNEL { return simd::reinterpret<std::int16_t>(v); };
  runs.total = runs.total + step;
  runs.lowest = simd::reinterpret<std::uint16_t>(
      simd::smaller(with_sign(runs.lowest), with_sign(runs.total)));
  runs.highest = simd::reinterpret<std::uint16_t>(
      simd::larger(with_sign(runs.highest), with_sign(runs.total)));
}

/// The lower or upper half of each 16 bytes of signed 16-bit numbers, in 32 bits.
template <bool Upper, int N>
GRIDALG_INLINE run_sums<std::uint32_t, N / 2> widened_half(const run_sums<std::uint16_t, N>& runs) {
  const auto widened = [](const simd::vec<std::uint16_t, N>& words) GRIDALG_KERNEL {
    const auto twice = simd::shuffle<unpacked<N, Upper>>(words, words);
    return simd::reinterpret<std::uint32_t>(simd::reinterpret<std::int32_t>(twice) >> 16);
  };
  return {widened(runs.total), widened(runs.lowest), widened(runs.highest)};
}

/// The sum of the first window's recent columns modulo 2^16, in every lane.
template <int N>
GRIDALG_INLINE simd::vec<std::uint16_t, N> leading_sum(const window_steps& row) {
  const auto recent = [&](index_t col) GRIDALG_KERNEL {
    const auto* from = reinterpret_cast<const std::int8_t*>(row.recent) + col;
    return simd::reinterpret<std::uint16_t>(simd::load_as<std::int16_t, N>(from));
  };
  const index_t whole = row.width & -N;
  auto sums = simd::first_lanes(recent(whole), row.width - whole);
  for (index_t col = 0; col < whole; col += N) sums = sums + recent(col);
  return simd::scan(sums).total;
}

/// The extremes of the counts, were the first `offset` plus its leading_sum. They must fit 16
/// signed bits.
template <bool Settled>
count_range narrow_extremes(const window_steps& row, std::uint16_t offset) {
  const auto kernel = [=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = Bytes / 2;
    joined_runs<std::uint16_t, Bytes> seen(leading_sum<lanes>(row) +
                                           simd::broadcast<lanes>(offset));
    for (index_t first = 0; first < row.count; first += index_t{run_windows} * lanes) {
      step_pairs<lanes> pairs;
      load_pairs(row, first, pairs);
      const auto step = [&](index_t i) GRIDALG_KERNEL {
        const auto recent = step_of(pairs[i / 2], i % 2 != 0);
        if constexpr (!Settled) return recent;
        return recent + simd::load<lanes>(row.settled + first + i * lanes);
      };
      const auto start = step(0);
      run_sums<std::uint16_t, lanes> runs{start, start, start};
      GRIDALG_UNROLL
      for (index_t k = 0; k < block_vectors; ++k) {
        if (k > 0) extend(runs, step(2 * k));
        extend(runs, step(2 * k + 1));
        simd::keep_in_register(runs.lowest);
        simd::keep_in_register(runs.highest);
      }
      seen.add(runs);
    }
    return count_range{simd::smallest_lane(seen.least), simd::largest_lane(seen.greatest)};
  };
  // Settled steps have one layout, and AVX-512 for all their kernels would be slow to compile.
  constexpr int widest = Settled ? simd::avx2 : simd::widest;
  return simd::dispatch<widest>(kernel, row.count > block_windows / 2 ? widest : simd::avx2);
}

/// The extremes in 32 bits, were the first count 0. With `settle` it adds the recent steps to the
/// settled ones instead. Both are seldom needed, so they share a kernel that is not unrolled.
template <class Steps = window_steps>
GRIDALG_SHARED count_range wide_extremes(const Steps& row, bool settle) {
  const auto kernel = [=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = Bytes / 2;
    joined_runs<std::uint32_t, Bytes> seen(simd::vec<std::uint32_t, lanes / 2>{});
    for (index_t first = 0; first < row.count; first += index_t{run_windows} * lanes) {
      step_pairs<lanes> pairs;
      load_pairs(row, first, pairs);
      run_sums<std::uint16_t, lanes> runs;
      std::uint16_t* settled = row.settled + first;
      for (const auto& pair : pairs) {
        const auto one = step_of(pair, false) + simd::load<lanes>(settled);
        const auto two = step_of(pair, true) + simd::load<lanes>(settled + lanes);
        if (settle) {
          simd::store(settled, one);
          simd::store(settled + lanes, two);
        }
        extend(runs, one);
        extend(runs, two);
        settled += 2 * lanes;
      }
      if (settle) continue;
      seen.add(widened_half<false>(runs));
      seen.add(widened_half<true>(runs));
    }
    return count_range{simd::smallest_lane(seen.least), simd::largest_lane(seen.greatest)};
  };
  return simd::dispatch<simd::avx2>(kernel);
}

}  // namespace gridalg::detail::patterns
