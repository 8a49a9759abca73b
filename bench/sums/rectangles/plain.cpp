#include <algorithm>
#include "sums/rectangles/plain.hpp"

namespace plain {

using gridalg::index_t;

template <class T>
T max_rect_sum(const T* cells, gridalg::shape size, T* line) {
  T best = cells[0];
  for (index_t top = 0; top < size.rows; ++top) {
    std::fill_n(line, size.cols, 0);
    for (const T* row = cells + top * size.cols; row != cells + size.rows * size.cols;
         row += size.cols) {
      T ending = 0;
      for (index_t col = 0; col < size.cols; ++col) {
        ending = std::max<T>(ending, 0) + (line[col] += row[col]);
        best = std::max(best, ending);
      }
    }
  }
  return best;
}

template int max_rect_sum(const int*, gridalg::shape, int*);
template double max_rect_sum(const double*, gridalg::shape, double*);

index_t largest_area(const bool* mask, gridalg::shape size, int* heights, int* stack) {
  index_t best = 0;
  std::fill_n(heights, size.cols + 1, 0);
  for (index_t row = 0; row < size.rows; ++row, mask += size.cols) {
    for (index_t col = 0; col < size.cols; ++col) heights[col] = mask[col] ? heights[col] + 1 : 0;
    for (int col = 0, depth = 0; col <= size.cols; stack[depth++] = col++) {
      while (depth > 0 && heights[stack[depth - 1]] >= heights[col]) {
        const index_t height = heights[stack[--depth]];
        best = std::max(best, height * (depth == 0 ? col : col - stack[depth - 1] - 1));
      }
    }
  }
  return best;
}

void sums(const std::uint32_t* table, index_t stride, std::span<const gridalg::rect> areas,
          std::int64_t* out) {
  for (const auto& [row, col, rows, cols] : areas) {
    const std::uint32_t* const top = table + row * stride + col;
    *out++ = top[rows * stride + cols] - top[rows * stride] - top[cols] + top[0];
  }
}

}  // namespace plain
