// What a window keeps of floating-point cells for their variance or covariance. Each is a Kind, as
// plain_sums is. Totals only ever merge, so no cell can affect a window that does not hold it.
#pragma once

#include <gridalg/detail/sums/windows/plan.hpp>
#include <gridalg/detail/sums/windows/totals.hpp>

namespace gridalg::detail::windows {

/// For floats, where every cell counts: their sum, and the sum of their squared distances from the
/// mean (the pairwise update of Chan, Golub and LeVeque). Digits could be lost only where the cells
/// lie close together, and there a double holds their sums and the gap between two means exactly.
struct central_moments {
  using lane = double;
  static constexpr int planes = 2;
  static constexpr bool stores_count = false;
  static constexpr int vectors = 4;

  /// Whether a double has room for a float times the products of sizes that merge() meets.
  static bool are_exact(const window_plan& plan) {
    constexpr index_t spare = index_t{1} << 30;  // 53 bits less 25, and halves make a quarter
    const index_t rows = plan.rows.window;
    const index_t cols = plan.cols.window;
    return plan.rects.empty() && rows <= spare / rows && cols <= spare / rows / cols;
  }

  static merge_sizes sizes(double own, double other, double unit) {
    return {own, other, own * other > 0 ? 1 / (own * other * (own + other) * unit) : 0};
  }

  template <int N>
  struct total {
    simd::vec<double, N> sum;
    simd::vec<double, N> squares;
  };

  template <int N>
  GRIDALG_INLINE static total<N> of(const simd::vec<double, N>& value,
                                    const simd::vec<double, N>& count) {
    return {plain_sums<double>::of(value, count), {}};
  }

  template <int N>
  GRIDALG_INLINE static total<N> merge(const total<N>& a, const total<N>& b,
                                       const merge_sizes& sizes) {
    const auto gap =
        b.sum * simd::load_broadcast<N>(sizes.own) - a.sum * simd::load_broadcast<N>(sizes.other);
    return {a.sum + b.sum,
            gap * simd::load_broadcast<N>(sizes.scale) * gap + (a.squares + b.squares)};
  }

  template <int N>
  GRIDALG_INLINE static total<N> add(const total<N>& a, const simd::vec<double, N>& value,
                                     const simd::vec<double, N>& /*count*/,
                                     const merge_sizes& sizes) {
    const auto gap = value * simd::load_broadcast<N>(sizes.own) - a.sum;
    return {a.sum + value, gap * simd::load_broadcast<N>(sizes.scale) * gap + a.squares};
  }

  /// The variance is dividend() / divisor(). It is NaN for cells of which one is not finite.
  template <int N>
  GRIDALG_INLINE static auto dividend(const total<N>& kept, const simd::vec<double, N>& /*count*/) {
    return kept.sum * simd::vec<double, N>() + kept.squares;
  }

  template <class Total, class Count>
  GRIDALG_INLINE static Count divisor(const Total& /*kept*/, const Count& count,
                                      const Count& ddof) {
    return count - ddof;
  }

  template <int N>
  GRIDALG_INLINE static total<N> load(const double* from, index_t stride) {
    return {simd::load<N>(from), simd::load<N>(from + stride)};
  }

  template <int N>
  GRIDALG_INLINE static void store(double* to, index_t stride, const total<N>& kept) {
    simd::store(to, kept.sum);
    simd::store(to + stride, kept.squares);
  }
};

/// For any cells: their distances from a pivot that is one of them, and the squares of those (the
/// same authors' shifted data). The pivot is as near to the mean as the cells are close, so little
/// cancels, and on equal cells every distance is 0. Unless Masked, every cell counts.
template <bool Masked>
struct shifted_moments {
  using lane = double;
  static constexpr int planes = Masked ? 4 : 3;
  static constexpr bool stores_count = Masked;
  static constexpr int vectors = 2;

  static merge_sizes sizes(double own, double other, double unit) {
    return {own, other, other * unit};
  }

  template <int N>
  struct total {
    simd::vec<double, N> pivot;
    simd::vec<double, N> distances;
    simd::vec<double, N> squares;
    simd::vec<double, N> count;  // only if Masked
  };

  template <int N>
  GRIDALG_INLINE static total<N> of(const simd::vec<double, N>& value,
                                    const simd::vec<double, N>& count) {
    return {value, value * simd::vec<double, N>(), {}, count};
  }

  /// Keeps the first pivot, unless that total has no cell to be one.
  template <int N>
  GRIDALG_INLINE static total<N> merge(const total<N>& a, const total<N>& b,
                                       const merge_sizes& sizes) {
    const auto pivot = Masked ? simd::if_equal(a.count, {}, b.pivot, a.pivot) : a.pivot;
    const auto shift = b.pivot - pivot;
    const auto moved =
        (Masked ? b.count : simd::load_broadcast<N>(sizes.scale)) * shift + b.distances;
    return {pivot, a.distances + moved, shift * (b.distances + moved) + (a.squares + b.squares),
            Masked ? a.count + b.count : a.count};
  }

  template <int N>
  GRIDALG_INLINE static total<N> add(const total<N>& a, const simd::vec<double, N>& value,
                                     const simd::vec<double, N>& count,
                                     const merge_sizes& /*sizes*/) {
    const auto pivot = Masked ? simd::if_equal(a.count, {}, value, a.pivot) : a.pivot;
    const auto shift = Masked ? (value - pivot) * count : value - pivot;
    return {pivot, a.distances + shift, shift * shift + a.squares,
            Masked ? a.count + count : a.count};
  }

  template <int N>
  GRIDALG_INLINE static auto dividend(const total<N>& kept, const simd::vec<double, N>& count) {
    // The magnitude, and not a clamp to 0, which would hide an overflow to minus infinity.
    return simd::magnitude((Masked ? kept.count : count) * kept.squares -
                           kept.distances * kept.distances);
  }

  template <class Total, class Count>
  GRIDALG_INLINE static Count divisor(const Total& kept, const Count& count, const Count& ddof) {
    return Masked ? kept.count * (kept.count - ddof) : count * (count - ddof);
  }

  template <int N>
  GRIDALG_INLINE static total<N> load(const double* from, index_t stride) {
    return {simd::load<N>(from), simd::load<N>(from + stride), simd::load<N>(from + 2 * stride),
            Masked ? simd::load<N>(from + 3 * stride) : simd::vec<double, N>()};
  }

  template <int N>
  GRIDALG_INLINE static void store(double* to, index_t stride, const total<N>& kept) {
    simd::store(to, kept.pivot);
    simd::store(to + stride, kept.distances);
    simd::store(to + 2 * stride, kept.squares);
    if constexpr (Masked) simd::store(to + 3 * stride, kept.count);
  }
};

/// The same for the cells of two grids, with the products of their distances in place of squares.
template <bool Masked>
struct shifted_products : shifted_moments<Masked> {
  static constexpr int planes = Masked ? 6 : 5;
  static constexpr bool is_paired = true;
  static constexpr int vectors = 2;

  template <int N>
  struct total {
    simd::vec<double, N> pivot;
    simd::vec<double, N> distances;
    simd::vec<double, N> partner_pivot;
    simd::vec<double, N> partner_distances;
    simd::vec<double, N> products;
    simd::vec<double, N> count;  // only if Masked
  };

  template <int N>
  GRIDALG_INLINE static total<N> of(const simd::vec<double, N>& value,
                                    const simd::vec<double, N>& count,
                                    const simd::vec<double, N>& partner) {
    const simd::vec<double, N> zero;
    return {value, value * zero, partner, partner * zero, zero, count};
  }

  template <int N>
  GRIDALG_INLINE static total<N> merge(const total<N>& a, const total<N>& b,
                                       const merge_sizes& sizes) {
    const auto pivot = Masked ? simd::if_equal(a.count, {}, b.pivot, a.pivot) : a.pivot;
    const auto partner_pivot =
        Masked ? simd::if_equal(a.count, {}, b.partner_pivot, a.partner_pivot) : a.partner_pivot;
    const auto count = Masked ? b.count : simd::load_broadcast<N>(sizes.scale);
    const auto shift = b.pivot - pivot;
    const auto partner_shift = b.partner_pivot - partner_pivot;
    const auto moved = count * shift + b.distances;
    return {pivot,
            a.distances + moved,
            partner_pivot,
            a.partner_distances + (count * partner_shift + b.partner_distances),
            shift * b.partner_distances + (partner_shift * moved + (a.products + b.products)),
            Masked ? a.count + b.count : a.count};
  }

  template <int N>
  GRIDALG_INLINE static auto dividend(const total<N>& kept, const simd::vec<double, N>& count) {
    return (Masked ? kept.count : count) * kept.products - kept.distances * kept.partner_distances;
  }

  template <int N>
  GRIDALG_INLINE static total<N> load(const double* from, index_t stride) {
    const auto plane = [=](index_t index)
                           GRIDALG_KERNEL { return simd::load<N>(from + index * stride); };
    return {plane(0), plane(1), plane(2),
            plane(3), plane(4), Masked ? plane(5) : simd::vec<double, N>()};
  }

  template <int N>
  GRIDALG_INLINE static void store(double* to, index_t stride, const total<N>& kept) {
    simd::store(to, kept.pivot);
    simd::store(to + stride, kept.distances);
    simd::store(to + 2 * stride, kept.partner_pivot);
    simd::store(to + 3 * stride, kept.partner_distances);
    simd::store(to + 4 * stride, kept.products);
    if constexpr (Masked) simd::store(to + 5 * stride, kept.count);
  }
};

}  // namespace gridalg::detail::windows
