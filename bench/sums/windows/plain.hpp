// What people write by hand, on flat arrays whose memory is allocated beforehand.
#pragma once

#include <cstddef>
#include <gridalg/grid/geometry.hpp>

namespace plain {

/// Running sums down the columns and along each row, in the output's type, so that floats drift.
/// `columns` has room for a row.
template <class T, class Sum>
void window_sums(const T* cells, gridalg::shape size, gridalg::shape window, Sum* columns,
                 Sum* out);

/// Turns mean squares into variances.
template <class Real>
void subtract_squares(Real* squares, const Real* means, std::size_t count);

}  // namespace plain
