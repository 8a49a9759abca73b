#include <algorithm>
#include "sums/tables/plain.hpp"

namespace plain {

namespace {

template <class Entry>
Entry four_corners(const Entry* table, index_t stride, const rect& area) {
  const Entry* top = table + area.row * stride + area.col;
  const Entry* bottom = top + area.rows * stride;
  return bottom[area.cols] - bottom[0] - top[area.cols] + top[0];
}

}  // namespace

template <class Cell>
tables<Cell>::tables(shape grid_size)
    : size(grid_size),
      entries(static_cast<std::size_t>((size.rows + 1) * (size.cols + 1))),
      squares(entries.size()) {}

template <class Cell>
void tables<Cell>::build_sums(const Cell* cells) {
  const auto [rows, cols] = size;
  for (index_t r = 0; r < rows; ++r, cells += cols) {
    entry* above = entries.data() + r * (cols + 1) + 1;
    entry* below = above + cols + 1;
    entry running = 0;
    for (index_t c = 0; c < cols; ++c) below[c] = above[c] + (running += cells[c]);
  }
}

template <class Cell>
void tables<Cell>::build_sums_and_squares(const Cell* cells) {
  const auto [rows, cols] = size;
  entry* sum = entries.data();
  double* square = squares.data();
  for (index_t r = 0; r < rows; ++r) {
    entry running = 0;
    double running_square = 0;
    for (index_t above = r * (cols + 1) + 1; above < (r + 1) * (cols + 1); ++above) {
      const Cell value = *cells++;
      const auto real = static_cast<double>(value);
      sum[above + cols + 1] = sum[above] + (running += value);
      square[above + cols + 1] = square[above] + (running_square += real * real);
    }
  }
}

template <class Cell>
void tables<Cell>::build_fenwick_tree(const Cell* cells) {
  const auto [rows, cols] = size;
  for (index_t r = 1; r <= rows; ++r, cells += cols) {
    entry* nodes = entries.data() + r * (cols + 1);
    std::copy_n(cells, cols, nodes + 1);
    for (index_t c = 1; c <= cols; ++c) {
      if (c + (c & -c) <= cols) nodes[c + (c & -c)] += nodes[c];
    }
    for (index_t step = 1; step < (r & -r); step *= 2) {
      const entry* child = nodes - step * (cols + 1);
      for (index_t c = 1; c <= cols; ++c) nodes[c] += child[c];
    }
  }
}

template <class Cell>
auto tables<Cell>::sums(std::span<const rect> areas) const -> total {
  total all = 0;
  for (const rect& area : areas) all += four_corners(entries.data(), size.cols + 1, area);
  return all;
}

template <class Cell>
double tables<Cell>::variances(std::span<const rect> areas) const {
  double all = 0;
  for (const rect& area : areas) {
    const double share = 1 / static_cast<double>(area.rows * area.cols);
    const double mean =
        static_cast<double>(four_corners(entries.data(), size.cols + 1, area)) * share;
    all += four_corners(squares.data(), size.cols + 1, area) * share - mean * mean;
  }
  return all;
}

template <class Cell>
auto tables<Cell>::fenwick_sums(std::span<const rect> areas) const -> total {
  const auto prefix = [nodes = entries.data(), stride = size.cols + 1](index_t rows, index_t cols) {
    entry sum = 0;
    for (index_t r = rows; r > 0; r &= r - 1) {
      for (index_t c = cols; c > 0; c &= c - 1) sum += nodes[r * stride + c];
    }
    return sum;
  };
  total all = 0;
  for (const auto& [row, col, rows, cols] : areas) {
    all += prefix(row + rows, col + cols) - prefix(row + rows, col) - prefix(row, col + cols) +
           prefix(row, col);
  }
  return all;
}

template <class Cell>
void tables<Cell>::fenwick_add(std::span<const rect> areas, entry change) {
  const auto [rows, cols] = size;
  entry* nodes = entries.data();
  for (const rect& area : areas) {
    for (index_t r = area.row + 1; r <= rows; r += r & -r) {
      for (index_t c = area.col + 1; c <= cols; c += c & -c) nodes[r * (cols + 1) + c] += change;
    }
  }
}

template <class Cell>
void tables<Cell>::accumulate(std::span<const rect> areas, const Cell* values, entry* totals) {
  const auto [rows, cols] = size;
  std::fill(entries.begin(), entries.end(), 0);
  for (const auto [row, col, height, width] : areas) {
    const entry value = *values++;
    entry* top = entries.data() + row * (cols + 1) + col;
    entry* bottom = top + height * (cols + 1);
    top[0] += value;
    top[width] -= value;
    bottom[0] -= value;
    bottom[width] += value;
  }
  for (index_t r = 0; r < rows; ++r, totals += cols) {
    const entry* marks = entries.data() + r * (cols + 1);
    entry running = 0;
    for (index_t c = 0; c < cols; ++c) {
      totals[c] = (running += marks[c]) + (r == 0 ? 0 : totals[c - cols]);
    }
  }
}

template struct tables<std::uint8_t>;
template struct tables<std::uint16_t>;
template struct tables<std::int32_t>;
template struct tables<std::int64_t>;
template struct tables<float>;
template struct tables<double>;

}  // namespace plain
