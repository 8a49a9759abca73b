// The contest solutions, as baselines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridalg/grid.hpp>
#include <span>
#include <vector>
#include "support/random.hpp"

namespace textbook {

using namespace gridalg;

inline grid<int> random_digits(index_t side, int least = 0) {
  return support::random_source(1).grid<int>({side, side}, least, 9);
}

/// A contestant's prefix sums.
class flat_table {
 public:
  explicit flat_table(shape size)
      : stride_(size.cols + 1), sums_(static_cast<std::size_t>((size.rows + 1) * stride_)) {}

  void assign(const grid<int>& digits);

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

/// The largest product of three parts' sums, with a loop for each layout. Fills the table.
std::int64_t best_of_three(const grid<int>& digits, flat_table& table);

/// Writes each part's index into its cells.
void label(std::span<const rect> parts, grid<int>& numbers);

}  // namespace textbook
