// Variances of floats whose magnitudes are too spread for exact sums, from a pyramid of moments.
//
// Nodes are merged in two passes: the first finds their mean, and the second measures them from it.
// So one outlier among millions costs no digits, and on equal cells every distance is exactly 0.
#pragma once

#include <cmath>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/sums/tables/sum_pyramid.hpp>

namespace gridalg::detail::tables {

/// Some cells, measured from a pivot that is their mean but for its rounding. Sums are kept as
/// means, so they overflow only if the variance does.
struct mean_moments {
  double count = 0;
  double pivot = 0;
  double distance = 0;  ///< the mean of the cells' distances from the pivot
  double square = 0;    ///< and of their squares

  /// Of the nodes that for_each(visit) visits.
  template <class ForEach>
  GRIDALG_INLINE static mean_moments merged(const ForEach& for_each) {
    double count = 0;
    double first = 0;
    for_each([&](const mean_moments& part) GRIDALG_KERNEL {
      first = count == 0 ? part.pivot : first;
      count += part.count;
    });
    if (count == 0) return {};
    const double per_cell = 1 / count;
    double offset = 0;
    for_each([&](const mean_moments& part)
                 GRIDALG_KERNEL { offset += part.count * per_cell * (part.pivot - first); });
    mean_moments whole{count, without_excess(first + offset)};
    for_each([&](const mean_moments& part) GRIDALG_KERNEL {
      const double share = part.count * per_cell;
      const double shift = part.pivot - whole.pivot;
      const double moved = part.distance + shift;
      whole.distance += share * moved;
      whole.square += share * part.square + share * shift * (part.distance + moved);
    });
    return whole;
  }

  friend mean_moments sum_of_four(const mean_moments& a, const mean_moments& b,
                                  const mean_moments& c, const mean_moments& d) {
    return merged([&](const auto& visit) GRIDALG_KERNEL {
      visit(a);
      visit(b);
      visit(c);
      visit(d);
    });
  }
};

template <class Float>
class variance_pyramid {
 public:
  /// A NaN is left out.
  void assign(const row_source<Float>& cells, int threads) {
    nodes_.assign(cells, threads, [](Float value) {
      return is_nan(value) ? mean_moments{} : mean_moments{1, value};
    });
  }

  /// Of a rectangle of finite cells.
  [[nodiscard]] double variance(const rect& area) const {
    const mean_moments whole = mean_moments::merged(
        [&](const auto& visit) GRIDALG_KERNEL { nodes_.for_each_node(area, visit); });
    // Not a clamp to 0, which would hide an overflow; only that gives NaN.
    const double variance =
        without_excess(std::abs(whole.square - whole.distance * whole.distance));
    return is_finite(variance) ? variance : plus_infinity;
  }

 private:
  sum_pyramid<mean_moments> nodes_;
};

}  // namespace gridalg::detail::tables
