// The least and the greatest count among a row of windows.
//
// A window's count is the one before plus a step, so the counts are prefix sums, which are dear
// across the lanes of a vector. So the steps are transposed, a block of eight vectors at a time,
// to give each lane a run of 16 windows. A lane sums its own run by plain additions, and only the
// runs' totals go across lanes.
#pragma once

#include <array>
#include <cstdint>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/simd/in_register.hpp>
#include <gridalg/detail/simd/scan.hpp>
#include <gridalg/grid/geometry.hpp>
#include <type_traits>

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
  std::uint16_t* settled;      ///< steps, in the order of the kernels' lanes
  index_t width;
  index_t count;  ///< of the steps, which is one less than that of the windows

  /// The widest vectors that are worth it. They decide the order of the settled steps.
  [[nodiscard]] int most_bytes() const {
    return count > block_windows / 2 ? simd::widest : simd::avx2;
  }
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

/// Calls take(i, steps) for the i-th step of each run in the block from `first` on. Lane k of the
/// h-th 16 bytes has the h-th run of vector k. Steps past the last are 0.
template <int Bytes, bool Settled, class Take>
GRIDALG_INLINE void for_each_step(const window_steps& row, index_t first, const Take& take) {
  constexpr int lanes = Bytes / 2;
  using pairs = simd::vec<std::uint16_t, lanes>;
  pairs block[block_vectors];
  const std::uint8_t* columns = row.recent + first;
  GRIDALG_UNROLL
  for (index_t k = 0; k < block_vectors; ++k) {
    block[k] = simd::reinterpret<std::uint16_t>(simd::load<Bytes>(columns + row.width + k * Bytes) -
                                                simd::load<Bytes>(columns + k * Bytes));
  }
  if (const index_t left = row.count - first; left < index_t{block_vectors} * Bytes) {
    const std::uint8_t* mask = ones_then_zeros<std::uint8_t>.data() + (block_windows - left);
    GRIDALG_UNROLL
    for (index_t k = 0; k < block_vectors; ++k) {
      block[k] = block[k] & simd::reinterpret<std::uint16_t>(simd::load<Bytes>(mask + k * Bytes));
    }
  }
  GRIDALG_UNROLL
  for (int round = 0; round < 3; ++round) {  // three perfect shuffles transpose 8 by 8
    pairs next[block_vectors];
    GRIDALG_UNROLL
    for (index_t k = 0; k < block_vectors / 2; ++k) {
      next[2 * k] = simd::shuffle<unpacked<lanes, false>>(block[k], block[k + 4]);
      next[2 * k + 1] = simd::shuffle<unpacked<lanes, true>>(block[k], block[k + 4]);
    }
    GRIDALG_UNROLL
    for (index_t k = 0; k < block_vectors; ++k) block[k] = next[k];
  }
  const auto take_high_bytes = [&](index_t i, const pairs& both) GRIDALG_KERNEL {
    auto steps = simd::reinterpret<std::uint16_t>(simd::reinterpret<std::int16_t>(both) >> 8);
    if constexpr (Settled) steps = steps + simd::load<lanes>(row.settled + first + i * lanes);
    take(i, steps);
  };
  GRIDALG_UNROLL
  for (index_t k = 0; k < block_vectors; ++k) {
    take_high_bytes(2 * k, block[k] << 8);
    take_high_bytes(2 * k + 1, block[k]);
  }
}

/// Adds the recent steps to the settled ones.
template <class Steps = window_steps>
void settle_steps(const Steps& row) {
  simd::dispatch(
      [=]<int Bytes>() GRIDALG_KERNEL {
        for (index_t first = 0; first < row.count; first += index_t{block_vectors} * Bytes) {
          for_each_step<Bytes, true>(row, first, [&](index_t i, const auto& steps) GRIDALG_KERNEL {
            simd::store(row.settled + first + i * (Bytes / 2), steps);
          });
        }
      },
      row.most_bytes());
}

/// The counts of the runs so far. Lanes add without a sign and compare with one.
template <class Lane, int Bytes>
struct joined_runs {
  static constexpr int lanes = simd::lanes<Lane, Bytes>;
  static constexpr int part = simd::lanes<Lane, simd::baseline>;  // the lanes in 16 bytes
  using counts = simd::vec<Lane, lanes>;
  using signed_lane = std::make_signed_t<Lane>;

  counts last;  // that of the last window so far, in every lane
  simd::vec<signed_lane, lanes> least;
  simd::vec<signed_lane, lanes> greatest;

  /// Takes each run's total and extremes, all measured from the window before it.
  GRIDALG_INLINE void add(const counts& totals, const counts& lowest, const counts& highest) {
    counts together = totals;  // of the runs that were in one vector
    counts before;
    sum_across_parts(together, before);
    const counts sums = sums_in_parts(together);
    before = before + (sums - together) + last;
    least = simd::smaller(least, simd::reinterpret<signed_lane>(before + lowest));
    greatest = simd::larger(greatest, simd::reinterpret<signed_lane>(before + highest));
    last = last + simd::shuffle<last_of_part>(sums, sums);
  }

  /// The same for one half of each 16 bytes of narrower lanes.
  template <bool Upper, class Runs>
  GRIDALG_INLINE void add_half(const Runs& totals, const Runs& lowest, const Runs& highest) {
    const auto widened = [](const Runs& runs) GRIDALG_KERNEL {
      const auto twice = simd::shuffle<unpacked<2 * lanes, Upper>>(runs, runs);
      return simd::reinterpret<Lane>(simd::reinterpret<signed_lane>(twice) >> 16);
    };
    add(widened(totals), widened(lowest), widened(highest));
  }

  /// For shuffle(zeros, v): the upper Step lanes of each 2 * Step get the lower ones.
  template <int Step>
  static constexpr int from_lower(int lane) {
    return (lane & Step) == 0 ? lane : lanes + lane - Step;
  }

  /// Sets each part to the sum of all, and adds to `before` the sum of those before it.
  template <int Step = part>
  GRIDALG_INLINE static void sum_across_parts(counts& all, counts& before) {
    if constexpr (Step < lanes) {
      before = before + simd::shuffle<from_lower<Step>>(counts(), all);
      all = all + simd::shuffle<simd::partner<Step>>(all, all);
      sum_across_parts<2 * Step>(all, before);
    }
  }

  static constexpr int last_of_part(int lane) { return lane | (part - 1); }

  template <int Step = 1>
  GRIDALG_INLINE static counts sums_in_parts(const counts& v) {
    if constexpr (Step == part) {
      return v;
    } else {
      return sums_in_parts<2 * Step>(v +
                                     simd::shuffle<simd::shifted<lanes, part, Step>>(counts(), v));
    }
  }
};

/// The extremes of the counts, were the first `offset` plus the sum of its recent columns. They
/// must fit a signed Lane, and the sums within a run 16 bits.
template <class Lane, bool Settled>
count_range count_extremes(const window_steps& row, index_t offset) {
  return simd::dispatch(
      [=]<int Bytes>() GRIDALG_KERNEL {
        using joined = joined_runs<Lane, Bytes>;
        constexpr int lanes = joined::lanes;
        const auto recent = [&](index_t col) GRIDALG_KERNEL {
          return simd::reinterpret<Lane>(simd::load_as<typename joined::signed_lane, lanes>(
              reinterpret_cast<const std::int8_t*>(row.recent) + col));
        };
        const index_t whole = row.width - row.width % lanes;
        auto leading = simd::first_lanes(recent(whole), row.width - whole);
        for (index_t col = 0; col < whole; col += lanes) leading = leading + recent(col);
        const Lane sum =
            simd::fold(leading, [](const auto& a, const auto& b) GRIDALG_KERNEL { return a + b; });
        const auto start = simd::broadcast<lanes>(static_cast<Lane>(offset + sum));
        const auto signed_start = simd::reinterpret<typename joined::signed_lane>(start);
        joined seen{start, signed_start, signed_start};

        for (index_t first = 0; first < row.count; first += index_t{block_vectors} * Bytes) {
          simd::vec<std::int16_t, Bytes / 2> total, lowest, highest;
          for_each_step<Bytes, Settled>(row, first,
                                        [&](index_t i, const auto& steps) GRIDALG_KERNEL {
                                          total = total + simd::reinterpret<std::int16_t>(steps);
                                          lowest = i == 0 ? total : simd::smaller(lowest, total);
                                          highest = i == 0 ? total : simd::larger(highest, total);
                                          simd::keep_in_register(lowest);
                                          simd::keep_in_register(highest);
                                        });
          if constexpr (sizeof(Lane) == 2) {
            seen.add(simd::reinterpret<Lane>(total), simd::reinterpret<Lane>(lowest),
                     simd::reinterpret<Lane>(highest));
          } else {
            seen.template add_half<false>(total, lowest, highest);
            seen.template add_half<true>(total, lowest, highest);
          }
        }
        return count_range{simd::smallest_lane(seen.least), simd::largest_lane(seen.greatest)};
      },
      row.most_bytes());
}

}  // namespace gridalg::detail::patterns
