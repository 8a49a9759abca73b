// Numbers each cell with its part.
//
// Parts usually come in row order and leave no gap. Then each rests on the skyline of those before,
// which shows that none overlap, and every cell is written once. Otherwise the cells are cleared
// first, and each is tested as it is written.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstring>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/partition/common/paint.hpp>
#include <gridalg/detail/simd/dispatch.hpp>
#include <span>
#include <utility>

namespace gridalg::detail::partition {

/// Returns false, with some cells written, unless the parts stack up to the whole grid.
template <int N, class Label>
GRIDALG_INLINE bool label_stacked(shape size, std::span<const rect> parts, Label* numbers) {
  if (is_empty(size) || std::cmp_greater(size.rows, highest<Label>)) return false;
  buffer<Label> skyline(size.cols, 0);
  index_t unlabelled = size.rows * size.cols;
  for (Label number = 0; const rect part : parts) {
    if (!contains(size, part) || part.rows == 0 || part.cols == 0 ||
        !paint<N>(skyline.data() + part.col, 0, {1, part.cols},
                  static_cast<Label>(part.row + part.rows), static_cast<Label>(part.row))) {
      return false;
    }
    fill<N>(numbers + part.row * size.cols + part.col, size.cols, {part.rows, part.cols}, number++);
    unlabelled -= part.rows * part.cols;
  }
  return unlabelled == 0;
}

/// Writes all the cells of a grid of this size, with every bit set where no part lies.
template <std::unsigned_integral Label>
void label_parts(shape size, std::span<const rect> parts, Label* numbers) {
  simd::dispatch<simd::avx2>([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int n = simd::lanes<Label, Bytes>;
    if (label_stacked<n>(size, parts, numbers)) return;
    if (!is_empty(size))
      std::memset(numbers, -1, static_cast<std::size_t>(size.rows * size.cols) * sizeof(Label));
    for (std::size_t number = 0; number < parts.size(); ++number) {
      const rect part = parts[number];
      require_inside(size, part);
      if (part.rows > 0 && part.cols > 0 &&
          !paint<n>(numbers + part.row * size.cols + part.col, size.cols, {part.rows, part.cols},
                    static_cast<Label>(number), highest<Label>)) {
        fail_overlap(parts, number);
      }
    }
  });
}

}  // namespace gridalg::detail::partition
