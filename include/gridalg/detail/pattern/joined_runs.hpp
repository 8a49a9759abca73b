// The extremes of a long prefix sum, from those of its runs, which arrive a vector at a time. Lane
// k of a vector's h-th 16 bytes is run h of its k-th group, since that is how a transposition
// within 16 bytes leaves them.
#pragma once

#include <cstdint>
#include <gridalg/detail/simd/scan.hpp>
#include <type_traits>

namespace gridalg::detail::patterns {

/// A run's total and extremes, all measured from the sum before it.
template <class Lane, int N>
struct run_sums {
  simd::vec<Lane, N> total;
  simd::vec<Lane, N> lowest;
  simd::vec<Lane, N> highest;
};

/// Lane is unsigned, so that it may wrap on the way. The sums are compared as signed numbers.
template <class Lane, int Bytes>
class joined_runs {
  static constexpr int lanes = simd::lanes<Lane, Bytes>;
  static constexpr int part = simd::lanes<Lane, simd::baseline>;
  using sums = simd::vec<Lane, lanes>;
  using signed_lane = std::make_signed_t<Lane>;

 public:
  sums last;  ///< the sum so far, in every lane
  simd::vec<signed_lane, lanes> least;
  simd::vec<signed_lane, lanes> greatest;

  GRIDALG_INLINE explicit joined_runs(const sums& start)
      : last(start), least(simd::reinterpret<signed_lane>(start)), greatest(least) {}

  GRIDALG_INLINE void add(const run_sums<Lane, lanes>& runs) {
    sums groups = runs.total;
    sums before = last;
    sum_across_parts(groups, before);
    const sums ends = sums_in_parts(groups);
    before = before + (ends - groups);
    least = simd::smaller(least, simd::reinterpret<signed_lane>(before + runs.lowest));
    greatest = simd::larger(greatest, simd::reinterpret<signed_lane>(before + runs.highest));
    last = last + simd::shuffle<last_of_part>(ends, ends);
  }

 private:
  static constexpr int last_of_part(int lane) { return lane | (part - 1); }

  /// For shuffle(zeros, v): the upper Step lanes of each 2 * Step get the lower ones.
  template <int Step>
  static constexpr int from_lower(int lane) {
    return (lane & Step) == 0 ? lane : lanes + lane - Step;
  }

  /// Sets each part to the sum of all, and adds to `before` the sum of those before it.
  template <int Step = part>
  GRIDALG_INLINE static void sum_across_parts(sums& all, sums& before) {
    if constexpr (Step < lanes) {
      before = before + simd::shuffle<from_lower<Step>>(sums(), all);
      all = all + simd::shuffle<simd::partner<Step>>(all, all);
      sum_across_parts<2 * Step>(all, before);
    }
  }

  template <int Step = 1>
  GRIDALG_INLINE static sums sums_in_parts(const sums& v) {
    if constexpr (Step == part) {
      return v;
    } else {
      return sums_in_parts<2 * Step>(v +
                                     simd::shuffle<simd::shifted<lanes, part, Step>>(sums(), v));
    }
  }
};

}  // namespace gridalg::detail::patterns
