// The variance of some numbers, in a form that merges without cancelling.
//
// The numbers are measured from a pivot that lies among them: the shifted data of Chan, Golub and
// LeVeque. The pivot is as near to the mean as the set is tight, so little cancels, and on equal
// numbers every distance is exactly 0.
#pragma once

#include <cmath>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/numeric/ieee.hpp>

namespace gridalg::detail::tables {

/// Real is double or a vector of them.
template <class Real>
struct shifted_moments {
  Real count{};
  Real pivot{};
  Real distances{};  ///< the sum of the numbers' distances from the pivot
  Real squares{};    ///< and of their squares

  /// Takes in the other's numbers, measured from this pivot.
  GRIDALG_INLINE void merge(const shifted_moments& other) {
    const Real shift = other.pivot - pivot;
    const Real moved = other.distances + other.count * shift;
    count = count + other.count;
    distances = distances + moved;
    squares = (squares + other.squares) + shift * (other.distances + moved);
  }
};

/// The moments of any number of cells. Its pivot follows the mean, so one outlier among millions
/// costs no digits, and its sums are kept as means, so they overflow only if the variance does. A
/// default one holds no cells.
class mean_moments {
 public:
  mean_moments() = default;
  explicit mean_moments(double value) : means_{1, value} {}

  friend mean_moments operator+(mean_moments a, const mean_moments& b) {
    if (a.means_.count == 0) return b;
    const double count = a.means_.count + b.means_.count;
    const shifted_moments<double> first = a.share_of(count);
    const shifted_moments<double> second = b.share_of(count);
    a.means_ = {0, without_excess(first.pivot + (second.pivot - first.pivot) * second.count)};
    a.means_.merge(first);
    a.means_.merge(second);
    a.means_.count = count;
    return a;
  }

  [[nodiscard]] double variance() const {
    const double variance = means_.squares - means_.distances * means_.distances;
    return std::abs(variance);  // not a clamp to 0, which would hide an overflow
  }

 private:
  [[nodiscard]] shifted_moments<double> share_of(double whole) const {
    const double share = means_.count / whole;
    return {share, means_.pivot, means_.distances * share, means_.squares * share};
  }

  shifted_moments<double> means_;  // but for the count
};

}  // namespace gridalg::detail::tables
