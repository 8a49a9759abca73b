// What is kept of a set of floating-point cells, for N sets at once. Tallies only ever merge, so no
// cell can affect a window that does not hold it.
//
// A sum needs one number. A variance needs four: the count, a pivot that is one of the cells, and
// the sums of the cells' distances from it and of their squares. The pivot is as near to the mean
// as the set is tight, so little cancels, and on equal cells every distance is exactly 0.
#pragma once

#include <gridalg/detail/simd/vec.hpp>
#include <gridalg/grid/geometry.hpp>
#include <utility>

namespace gridalg::detail {

/// In memory, each of a tally's numbers has a row of its own: a plane.
inline constexpr int sum_planes = 1;
inline constexpr int variance_planes = 4;

/// A new tally is that of no cells.
template <int Planes, int N>
struct tally {
  using numbers = simd::vec<double, N>;
  numbers plane[static_cast<std::size_t>(Planes)];

  /// Calls visit(plane), unrolled so that the planes stay in registers.
  template <class Visit>
  GRIDALG_INLINE static void for_each_plane(const Visit& visit) {
    [&]<int... P>(std::integer_sequence<int, P...>)
        GRIDALG_KERNEL { (visit(P), ...); }(std::make_integer_sequence<int, Planes>());
  }

  GRIDALG_INLINE static tally load(const double* from, index_t stride) {
    tally loaded;
    for_each_plane([&](int p)
                       GRIDALG_KERNEL { loaded.plane[p] = simd::load<N>(from + p * stride); });
    return loaded;
  }

  GRIDALG_INLINE void store(double* to, index_t stride) const {
    for_each_plane([&](int p) GRIDALG_KERNEL { simd::store(to + p * stride, plane[p]); });
  }

  /// Of single cells. `count` is 1, or 0 for an absent cell, whose value must be 0.
  GRIDALG_INLINE static tally of(const numbers& value, const numbers& count) {
    if constexpr (Planes == sum_planes) {
      return {{value}};
    } else {
      const numbers zero_or_nan = value - value;  // NOLINT(misc-redundant-expression)
      return {{count, value, zero_or_nan, numbers()}};
    }
  }

  GRIDALG_INLINE tally operator+(const tally& other) const {
    if constexpr (Planes == sum_planes) {
      return {{plane[0] + other.plane[0]}};
    } else {
      const auto& [count, pivot, distances, squares] = plane;
      const auto& [its_count, its_pivot, its_distances, its_squares] = other.plane;
      const numbers kept = simd::if_equal(count, numbers(), its_pivot, pivot);
      const numbers shift = its_pivot - kept;
      const numbers moved = its_distances + its_count * shift;
      return {{count + its_count, kept, distances + moved,
               (squares + its_squares) + shift * (its_distances + moved)}};
    }
  }

  /// NaN for no cells, and for cells of which one is not finite.
  [[nodiscard]] GRIDALG_INLINE numbers variance() const {
    const auto& [count, pivot, distances, squares] = plane;
    return simd::larger(count * squares - distances * distances, numbers()) / (count * count);
  }
};

}  // namespace gridalg::detail
