// The contest solutions, with flat arrays, as baselines.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/grid.hpp>
#include <vector>

namespace textbook {

using gridalg::index_t;

/// A 32-bit prefix table of marks; mark_row(row) returns the function that marks a column.
/// The least of cost(marks) over all windows.
template <class MarkRow, class Cost>
int least_window(gridalg::shape size, index_t side, std::vector<int>& table, MarkRow mark_row,
                 Cost cost) {
  const index_t stride = size.cols + 1;
  int* sums = table.data();
  for (index_t row = 0; row < size.rows; ++row) {
    auto mark = mark_row(row);
    int running = 0;
    for (index_t col = 0; col < size.cols; ++col) {
      running += mark(col);
      sums[(row + 1) * stride + col + 1] = sums[row * stride + col + 1] + running;
    }
  }
  int best = INT32_MAX;
  for (index_t row = 0; row + side <= size.rows; ++row) {
    const int* top = sums + row * stride;
    const int* bottom = top + side * stride;
    for (index_t col = 0; col + side <= size.cols; ++col) {
      best = std::min(best, cost(bottom[col + side] - bottom[col] - top[col + side] + top[col]));
    }
  }
  return best;
}

inline std::vector<int> table_for(gridalg::shape size) {
  return std::vector<int>(static_cast<std::size_t>((size.rows + 1) * (size.cols + 1)));
}

/// One table serves both colourings of a board of B and W.
inline int checkerboard(const gridalg::grid<char>& board, index_t side) {
  const gridalg::shape size = shape_of(board);
  auto table = table_for(size);
  const auto mark_row = [&](index_t row) {
    return [row, cells = &board(row, 0)](index_t col) {
      return (cells[col] == 'B') != ((row + col) % 2 == 0);
    };
  };
  const auto area = static_cast<int>(side * side);
  return least_window(size, side, table, mark_row,
                      [area](int marks) { return std::min(marks, area - marks); });
}

/// One table for each phase.
template <class T>
int any_motif(const gridalg::grid<T>& board, const gridalg::grid<T>& motif, index_t side) {
  auto table = table_for(shape_of(board));
  int best = INT32_MAX;
  for (index_t down = 0; down < motif.rows(); ++down) {
    for (index_t right = 0; right < motif.cols(); ++right) {
      const auto mark_row = [&](index_t row) {
        return [cells = &board(row, 0), wanted = &motif((row + down) % motif.rows(), 0), at = right,
                period = motif.cols()](index_t col) mutable {
          const bool differs = cells[col] != wanted[at];
          at = at + 1 == period ? 0 : at + 1;
          return differs;
        };
      };
      best = std::min(best, least_window(shape_of(board), side, table, mark_row,
                                         [](int marks) { return marks; }));
    }
  }
  return best;
}

}  // namespace textbook
