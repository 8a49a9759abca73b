// The part that each cell lies in.
#pragma once

#include <algorithm>
#include <gridalg/grid/grid.hpp>
#include <span>
#include <stdexcept>

namespace gridalg {

/// A grid of each cell's index in `parts`, and -1 where no part lies. Takes O(rows * cols) time.
/// @throws std::out_of_range if a part lies outside the grid.
/// @throws std::invalid_argument if two parts overlap, or for a negative size.
[[nodiscard]] inline grid<int> labels(shape size, std::span<const rect> parts) {
  if (std::ssize(parts) > detail::highest<int>) {
    detail::fail<std::invalid_argument>(parts.size(), " parts are too many to label with int");
  }
  grid<int> numbers(size, -1);
  int number = 0;
  for (const rect& part : parts) {
    detail::require_inside(size, part);
    for (index_t row = part.row; row < part.row + part.rows && part.cols > 0; ++row) {
      int* first = &numbers(row, part.col);
      int taken = -1;
      for (index_t i = 0; i < part.cols; ++i) taken = (std::max)(taken, first[i]);
      if (taken >= 0)
        detail::fail<std::invalid_argument>("parts ", taken, " and ", number, " overlap");
      std::fill_n(first, part.cols, number);
    }
    ++number;
  }
  return numbers;
}

}  // namespace gridalg
