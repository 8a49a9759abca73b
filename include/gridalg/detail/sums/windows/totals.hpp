// What a window keeps of its cells is a Kind, and the simplest is their sum.
//
// In memory each number of a total has a row of its own, a plane, and the planes lie `stride`
// apart.
#pragma once

#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/lane_moves.hpp>
#include <gridalg/detail/simd/batch.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::windows {

/// The sizes of two totals that are merged, were no cell absent. They are the same all along a row,
/// so a Kind need not store them.
struct merge_sizes {
  double own;    // in units: rows down a column, and columns along a row
  double other;  // likewise
  double scale;  // whatever else the Kind needs
};

/// Every Kind has these members.
template <class Lane>
struct plain_sums {
  using lane = Lane;
  static constexpr int planes = 1;
  /// Whether the last plane counts the cells that are not absent.
  static constexpr bool stores_count = false;
  /// How many vectors of totals a kernel can keep in the registers of AVX2.
  static constexpr int vectors = 4;

  /// Of totals whose units have this many cells each.
  static merge_sizes sizes(double own, double other, double /*unit*/) { return {own, other, 0}; }

  /// Of single cells. An absent cell has the value 0 and the count 0.
  template <class Numbers>
  GRIDALG_INLINE static Numbers of(const Numbers& value, const Numbers& /*count*/) {
    return value + Numbers();  // so that a sum of zeros is never negative, however it is made
  }

  template <class Numbers>
  GRIDALG_INLINE static Numbers merge(const Numbers& a, const Numbers& b,
                                      const merge_sizes& /*sizes*/) {
    return a + b;
  }

  /// merge(total, of(value, count)), where sizes.other is 1.
  template <int N>
  GRIDALG_INLINE static simd::vec<Lane, N> add(const simd::vec<Lane, N>& total,
                                               const simd::vec<Lane, N>& value,
                                               const simd::vec<Lane, N>& /*count*/,
                                               const merge_sizes& sizes) {
    // Converting a float keeps the adders busy, and a product with 1 moves this to the multipliers.
    return value * simd::load_broadcast<N>(sizes.other) + total;
  }

  template <int N>
  GRIDALG_INLINE static simd::vec<Lane, N> load(const Lane* from, index_t /*stride*/) {
    return simd::load<N>(from);
  }

  template <int N>
  GRIDALG_INLINE static void store(Lane* to, index_t /*stride*/, const simd::vec<Lane, N>& total) {
    simd::store(to, total);
  }
};

/// A Kind whose total of no cells is not zero has that as its `blank`.
template <class Kind>
concept has_blank = requires { Kind::blank; };

/// Where there is AVX few processors take the baseline, and its kernels are kept quick to compile.
/// A plain loop that widens bytes is vectorised only if they fill a vector.
inline constexpr int baseline_vectors = GRIDALG_AVX ? 1 : GRIDALG_GNU ? 2 : 4;

/// The lanes that a kernel takes at a time.
template <class Kind, int Bytes>
inline constexpr int step_of = simd::lanes < typename Kind::lane,
                     Bytes == simd::baseline ? baseline_vectors *Bytes
                                             : Kind::vectors *simd::avx2 > ;

/// Spare lanes after a row of totals, so that a kernel may end on a whole step.
template <class Lane>
inline constexpr index_t spare_lanes = step_of<plain_sums<Lane>, simd::widest>;

/// Asks the cache for a step of Count items that lies this many bytes further on.
template <int Count, class T>
GRIDALG_INLINE void read_ahead_of(const T* items, index_t bytes = 2048) {
  const auto distance = static_cast<std::size_t>(bytes);
  GRIDALG_UNROLL
  for (std::size_t line = 0; line < Count * sizeof(T); line += cache_line)
    read_ahead(items, distance + line);
}

template <class Kind, int Count, int Bytes>
GRIDALG_INLINE auto load_totals(simd::batch_shape<Count, Bytes> /*shape*/,
                                const typename Kind::lane* from, index_t stride) {
  if constexpr (Count > simd::lanes<typename Kind::lane, Bytes>) {
    constexpr simd::batch_shape<Count / 2, Bytes> half;
    return simd::halves{load_totals<Kind>(half, from, stride),
                        load_totals<Kind>(half, from + Count / 2, stride)};
  } else {
    return Kind::template load<Count>(from, stride);
  }
}

template <class Kind, int Count, class Totals>
GRIDALG_INLINE void store_totals(typename Kind::lane* to, index_t stride, const Totals& totals) {
  if constexpr (requires { totals.high; }) {
    store_totals<Kind, Count / 2>(to, stride, totals.low);
    store_totals<Kind, Count / 2>(to + Count / 2, stride, totals.high);
  } else {
    Kind::store(to, stride, totals);
  }
}

template <class Kind, class Totals>
GRIDALG_INLINE Totals merge_totals(const Totals& a, const Totals& b, const merge_sizes& sizes) {
  if constexpr (requires { a.high; }) {
    return {windows::merge_totals<Kind>(a.low, b.low, sizes),
            windows::merge_totals<Kind>(a.high, b.high, sizes)};
  } else {
    return Kind::merge(a, b, sizes);
  }
}

}  // namespace gridalg::detail::windows
