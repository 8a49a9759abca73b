// The variance of some numbers, in a form that merges without cancelling.
//
// The numbers are measured from a pivot that lies among them: the shifted data of Chan, Golub and
// LeVeque. The pivot is as near to the mean as the set is tight, so little cancels, and on equal
// numbers every distance is exactly 0.
#pragma once

#include <gridalg/detail/compiler.hpp>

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

}  // namespace gridalg::detail::tables
