// The largest rectangle of true cells.
//
// The true cells that end on a row are a histogram. A stack holds the columns at which it has risen
// and not yet fallen, and each fall ends the widest rectangle of some height.
#pragma once

#include <cstdint>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/grid/geometry.hpp>
#include <tuple>

namespace gridalg::detail::rectangles {

/// Of two with one area, the first in row order, and then the wider.
inline bool is_larger(const rect& a, const rect& b) {
  return std::tuple(b.rows * b.cols, a.row, a.col, a.rows) <
         std::tuple(a.rows * a.cols, b.row, b.col, b.rows);
}

/// Height holds the number of rows.
template <class Height, class Flag>
rect largest_true_rect(const row_source<Flag>& mask) {
  struct rise {
    index_t col;
    Height height;
  };
  const auto [rows, cols] = mask.size();
  buffer<Height> heights(cols + 1, 0);
  buffer<rise> rises(cols + 2);
  row_reader<Flag> read(mask);
  rect best;
  for (index_t row = 0; row < rows; ++row) {
    fill_run<simd::avx2>(
        heights.data(), cols,
        [above = heights.data(), flags = reinterpret_cast<const std::uint8_t*>(read(row))](
            index_t i) { return (above[i] + 1) * flags[i]; });
    rise* last = rises.data();
    *last = {0, 0};
    for (index_t col = 0; col <= cols; ++col) {
      const Height height = heights[col];
      if (height == last->height) continue;
      index_t first = col;
      for (; last->height > height; --last) {
        first = last->col;
        if (last->height * (col - first) < best.rows * best.cols) continue;
        const rect ended{row + 1 - last->height, first, last->height, col - first};
        if (is_larger(ended, best)) best = ended;
      }
      last[1] = {first, height};
      last += last->height < height ? 1 : 0;
    }
  }
  return best;
}

}  // namespace gridalg::detail::rectangles
