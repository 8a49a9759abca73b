// The textbook searches for a rectangle, on flat arrays that are allocated beforehand.
#pragma once

#include <cstdint>
#include <gridalg/grid/geometry.hpp>
#include <span>

namespace plain {

/// Kadane's method on each range of rows. `line` has room for a row.
template <class T>
T max_rect_sum(const T* cells, gridalg::shape size, T* line);

/// By a stack over each row's histogram. Both arrays have room for a row and one more.
gridalg::index_t largest_area(const bool* mask, gridalg::shape size, int* heights, int* stack);

/// Four bare loads for each rectangle.
void sums(const std::uint32_t* table, gridalg::index_t stride, std::span<const gridalg::rect> areas,
          std::int64_t* out);

}  // namespace plain
