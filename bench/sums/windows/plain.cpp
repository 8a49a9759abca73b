#include <algorithm>
#include <cstdint>
#include "sums/windows/plain.hpp"

namespace plain {

using gridalg::index_t;
using gridalg::shape;

template <class T, class Sum>
void window_sums(const T* cells, shape size, shape window, Sum* columns, Sum* out) {
  std::fill_n(columns, size.cols, Sum{});
  for (index_t row = 0; row < size.rows; ++row) {
    for (index_t col = 0; col < size.cols; ++col) columns[col] += cells[row * size.cols + col];
    const index_t top = row - window.rows + 1;
    if (top < 0) continue;
    Sum sum{};
    for (index_t col = 0; col < window.cols; ++col) sum += columns[col];
    *out++ = sum;
    for (index_t col = window.cols; col < size.cols; ++col) {
      *out++ = sum += columns[col] - columns[col - window.cols];
    }
    for (index_t col = 0; col < size.cols; ++col) columns[col] -= cells[top * size.cols + col];
  }
}

template void window_sums(const std::uint8_t*, shape, shape, int*, int*);
template void window_sums(const float*, shape, shape, float*, float*);
template void window_sums(const double*, shape, shape, double*, double*);

template <class Real>
void subtract_squares(Real* squares, const Real* means, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) squares[i] -= means[i] * means[i];
}

template void subtract_squares(float*, const float*, std::size_t);
template void subtract_squares(double*, const double*, std::size_t);

}  // namespace plain
