// The contest solution for three parts: prefix sums, and a loop for each layout.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/grid.hpp>
#include <vector>
#include "support/random.hpp"

namespace three_cuts {

using namespace gridalg;

inline grid<int> random_digits(index_t side, int least = 0) {
  return support::random_source(1).grid<int>({side, side}, least, 9);
}

/// A contestant's prefix sums.
class flat_table {
 public:
  explicit flat_table(const grid<int>& digits)
      : stride_(digits.cols() + 1), sums_(static_cast<std::size_t>((digits.rows() + 1) * stride_)) {
    for (index_t row = 0; row < digits.rows(); ++row) {
      int* below = sums_.data() + (row + 1) * stride_ + 1;
      int running = 0;
      for (index_t col = 0; col < digits.cols(); ++col)
        below[col] = below[col - stride_] + (running += digits(row, col));
    }
  }

  [[nodiscard]] std::int64_t sum(index_t top, index_t left, index_t bottom, index_t right) const {
    const int* at = sums_.data();
    return at[bottom * stride_ + right] - at[top * stride_ + right] - at[bottom * stride_ + left] +
           at[top * stride_ + left];
  }

  [[nodiscard]] std::int64_t sum(const rect& part) const {
    return sum(part.row, part.col, part.row + part.rows, part.col + part.cols);
  }

 private:
  index_t stride_;
  std::vector<int> sums_;
};

inline std::int64_t textbook(const grid<int>& digits) {
  const flat_table t(digits);
  const index_t n = digits.rows();
  const index_t m = digits.cols();
  std::int64_t best = 0;
  for (index_t i = 1; i < n; ++i) {
    for (index_t j = i + 1; j < n; ++j)
      best = std::max(best, t.sum(0, 0, i, m) * t.sum(i, 0, j, m) * t.sum(j, 0, n, m));
  }
  for (index_t i = 1; i < m; ++i) {
    for (index_t j = i + 1; j < m; ++j)
      best = std::max(best, t.sum(0, 0, n, i) * t.sum(0, i, n, j) * t.sum(0, j, n, m));
  }
  for (index_t i = 1; i < n; ++i) {
    for (index_t j = 1; j < m; ++j) {
      const std::int64_t top_left = t.sum(0, 0, i, j);
      const std::int64_t top_right = t.sum(0, j, i, m);
      const std::int64_t bottom_left = t.sum(i, 0, n, j);
      const std::int64_t bottom_right = t.sum(i, j, n, m);
      best = std::max(best, top_left * top_right * (bottom_left + bottom_right));
      best = std::max(best, (top_left + top_right) * bottom_left * bottom_right);
      best = std::max(best, top_left * bottom_left * (top_right + bottom_right));
      best = std::max(best, (top_left + bottom_left) * top_right * bottom_right);
    }
  }
  return best;
}

}  // namespace three_cuts
