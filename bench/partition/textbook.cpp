#include <algorithm>
#include "partition/textbook.hpp"

namespace textbook {

void flat_table::assign(const grid<int>& digits) {
  for (index_t row = 0; row < digits.rows(); ++row) {
    int* below = sums_.data() + (row + 1) * stride_ + 1;
    int running = 0;
    for (index_t col = 0; col < digits.cols(); ++col)
      below[col] = below[col - stride_] + (running += digits(row, col));
  }
}

std::int64_t best_of_three(const grid<int>& digits, flat_table& table) {
  table.assign(digits);
  const flat_table& t = table;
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

void label(std::span<const rect> parts, grid<int>& numbers) {
  for (int number = 0; const rect& part : parts) {
    for (index_t row = part.row; row < part.row + part.rows; ++row)
      std::fill_n(&numbers(row, part.col), part.cols, number);
    ++number;
  }
}

}  // namespace textbook
