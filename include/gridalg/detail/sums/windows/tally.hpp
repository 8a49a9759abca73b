// What is kept of a set of floating-point cells, for N sets at once. Tallies only ever merge, so no
// cell can affect a window that does not hold it.
//
// A sum needs one number. A variance needs four: the count, a pivot that is one of the cells, and
// the sums of the cells' distances from it and of their squares. The pivot is as near to the mean
// as the set is tight, so little cancels, and on equal cells every distance is exactly 0.
#pragma once

#include <gridalg/detail/simd/vec.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail {

/// Each tally has the same members. A new one is that of no cells. In memory each of its numbers
/// has a row of its own, a plane, and the planes lie `stride` apart.
template <int N>
struct sum_tally {
  using numbers = simd::vec<double, N>;
  static constexpr int planes = 1;
  static constexpr bool stores_count = false;

  numbers sum;

  /// Of single cells. An absent cell has the value 0 and the count 0.
  GRIDALG_INLINE static sum_tally of(const numbers& value, const numbers& /*count*/) {
    return {value};
  }

  GRIDALG_INLINE static sum_tally load(const double* from, index_t /*stride*/, double /*known*/) {
    return {simd::load<N>(from)};
  }

  GRIDALG_INLINE void store(double* to, index_t /*stride*/) const { simd::store(to, sum); }

  /// simd::shuffle on each plane.
  template <auto Source>
  [[nodiscard]] GRIDALG_INLINE sum_tally shuffle(const sum_tally& other) const {
    return {simd::shuffle<Source>(sum, other.sum)};
  }

  GRIDALG_INLINE sum_tally operator+(const sum_tally& other) const { return {sum + other.sum}; }

  [[nodiscard]] GRIDALG_INLINE numbers result() const { return sum; }
};

/// Where no cell is absent, the tallies of a row all have the same count. It is then not stored,
/// and load is told it.
template <int N, bool StoresCount>
struct variance_tally {
  using numbers = simd::vec<double, N>;
  static constexpr int planes = StoresCount ? 4 : 3;
  static constexpr bool stores_count = StoresCount;

  numbers count;
  numbers pivot;
  numbers distances;
  numbers squares;

  GRIDALG_INLINE static variance_tally of(const numbers& value, const numbers& count) {
    const numbers nothing = simd::broadcast<N>(-0.0);  // unlike 0.0, it can be left out of a sum
    return {count, value, nothing, nothing};
  }

  GRIDALG_INLINE static variance_tally load(const double* from, index_t stride, double known) {
    return {StoresCount ? simd::load<N>(from + 3 * stride) : simd::broadcast<N>(known),
            simd::load<N>(from), simd::load<N>(from + stride), simd::load<N>(from + 2 * stride)};
  }

  GRIDALG_INLINE void store(double* to, index_t stride) const {
    simd::store(to, pivot);
    simd::store(to + stride, distances);
    simd::store(to + 2 * stride, squares);
    if constexpr (StoresCount) simd::store(to + 3 * stride, count);
  }

  template <auto Source>
  [[nodiscard]] GRIDALG_INLINE variance_tally shuffle(const variance_tally& other) const {
    return {StoresCount ? simd::shuffle<Source>(count, other.count) : count,
            simd::shuffle<Source>(pivot, other.pivot),
            simd::shuffle<Source>(distances, other.distances),
            simd::shuffle<Source>(squares, other.squares)};
  }

  /// Moves the other's distances to this pivot, unless this tally has no cell to be one.
  GRIDALG_INLINE variance_tally operator+(const variance_tally& other) const {
    const numbers kept = simd::if_equal(count, numbers(), other.pivot, pivot);
    const numbers shift = other.pivot - kept;
    const numbers moved = other.distances + other.count * shift;
    return {count + other.count, kept, distances + moved,
            (squares + other.squares) + shift * (other.distances + moved)};
  }

  /// The variance: NaN for no cells, and for cells of which one is not finite.
  [[nodiscard]] GRIDALG_INLINE numbers result() const {
    // The magnitude, and not a clamp to 0, which would hide an overflow to minus infinity.
    numbers spread = count * squares - distances * distances;
    return simd::larger(spread, numbers() - spread) / (count * count);
  }
};

template <int N>
using full_variance_tally = variance_tally<N, false>;
template <int N>
using gappy_variance_tally = variance_tally<N, true>;

}  // namespace gridalg::detail
