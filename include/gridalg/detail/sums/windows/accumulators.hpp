// What is kept of a set of floating-point cells, for N sets at once. Accumulators only ever merge,
// so no cell can affect a window that does not hold it.
//
// A sum needs one number, and a variance its shifted moments, whose pivot is one of the cells.
#pragma once

#include <gridalg/detail/simd/vec.hpp>
#include <gridalg/detail/sums/tables/moments.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::windows {

/// Each accumulator has the same members. A new one is that of no cells. In memory each of its
/// numbers has a row of its own, a plane, and the planes lie `stride` apart.
template <int N>
struct sum_accumulator {
  using numbers = simd::vec<double, N>;
  static constexpr int planes = 1;
  static constexpr bool stores_count = false;

  numbers sum;

  /// Of single cells. An absent cell has the value 0 and the count 0.
  GRIDALG_INLINE static sum_accumulator of(const numbers& value, const numbers& /*count*/) {
    return {value};
  }

  GRIDALG_INLINE static sum_accumulator load(const double* from, index_t /*stride*/,
                                             double /*known*/) {
    return {simd::load<N>(from)};
  }

  GRIDALG_INLINE void store(double* to, index_t /*stride*/) const { simd::store(to, sum); }

  /// simd::shuffle on each plane.
  template <auto Source>
  [[nodiscard]] GRIDALG_INLINE sum_accumulator shuffle(const sum_accumulator& other) const {
    return {simd::shuffle<Source>(sum, other.sum)};
  }

  GRIDALG_INLINE sum_accumulator operator+(const sum_accumulator& other) const {
    return {sum + other.sum};
  }

  [[nodiscard]] GRIDALG_INLINE numbers result() const { return sum; }
};

/// Where no cell is absent, the accumulators of a row all have the same count. It is then not
/// stored, and load is told it.
template <int N, bool StoresCount>
struct variance_accumulator {
  using numbers = simd::vec<double, N>;
  static constexpr int planes = StoresCount ? 4 : 3;
  static constexpr bool stores_count = StoresCount;

  tables::shifted_moments<numbers> moments;

  GRIDALG_INLINE static variance_accumulator of(const numbers& value, const numbers& count) {
    const numbers nothing = simd::broadcast<N>(-0.0);  // unlike 0.0, it can be left out of a sum
    return {{count, value, nothing, nothing}};
  }

  GRIDALG_INLINE static variance_accumulator load(const double* from, index_t stride,
                                                  double known) {
    return {{StoresCount ? simd::load<N>(from + 3 * stride) : simd::broadcast<N>(known),
             simd::load<N>(from), simd::load<N>(from + stride), simd::load<N>(from + 2 * stride)}};
  }

  GRIDALG_INLINE void store(double* to, index_t stride) const {
    simd::store(to, moments.pivot);
    simd::store(to + stride, moments.distances);
    simd::store(to + 2 * stride, moments.squares);
    if constexpr (StoresCount) simd::store(to + 3 * stride, moments.count);
  }

  template <auto Source>
  [[nodiscard]] GRIDALG_INLINE variance_accumulator
  shuffle(const variance_accumulator& other) const {
    const auto& [count, pivot, distances, squares] = other.moments;
    return {{StoresCount ? simd::shuffle<Source>(moments.count, count) : moments.count,
             simd::shuffle<Source>(moments.pivot, pivot),
             simd::shuffle<Source>(moments.distances, distances),
             simd::shuffle<Source>(moments.squares, squares)}};
  }

  /// Keeps this pivot, unless this accumulator has no cell to be one.
  GRIDALG_INLINE variance_accumulator operator+(const variance_accumulator& other) const {
    const auto& [count, pivot, distances, squares] = moments;
    variance_accumulator sum{
        {count, simd::if_equal(count, numbers(), other.moments.pivot, pivot), distances, squares}};
    sum.moments.merge(other.moments);
    return sum;
  }

  /// The variance: NaN for no cells, and for cells of which one is not finite.
  [[nodiscard]] GRIDALG_INLINE numbers result() const {
    const auto& [count, pivot, distances, squares] = moments;
    // The magnitude, and not a clamp to 0, which would hide an overflow to minus infinity.
    numbers spread = count * squares - distances * distances;
    return simd::larger(spread, numbers() - spread) / (count * count);
  }
};

template <int N>
using dense_variance_accumulator = variance_accumulator<N, false>;
template <int N>
using masked_variance_accumulator = variance_accumulator<N, true>;

}  // namespace gridalg::detail::windows
