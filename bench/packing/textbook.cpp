#include <algorithm>
#include <cstddef>
#include "packing/textbook.hpp"

namespace textbook {

int chip_search::solve(const gridalg::grid<bool>& board) {
  width_ = static_cast<int>(board.rows());
  height_ = static_cast<int>(board.cols());
  fits_.assign(static_cast<std::size_t>(height_), 0);
  for (int row = 0; row + 1 < height_; ++row) {
    for (int col = 0; col + 1 < width_; ++col) {
      if (board(col, row) && board(col + 1, row) && board(col, row + 1) &&
          board(col + 1, row + 1)) {
        fits_[static_cast<std::size_t>(row)] |= 1U << col;
      }
    }
  }
  memo_.assign(static_cast<std::size_t>(height_) << (width_ - 1), -1);
  return from_row(0, 0);
}

int chip_search::from_row(int row, unsigned above) {
  if (row + 1 >= height_) return 0;
  int& best = memo_[static_cast<std::size_t>(row) << (width_ - 1) | above];
  const unsigned blocked = above | above << 1 | above >> 1;
  if (best < 0) best = from_cell(row, 0, fits_[static_cast<std::size_t>(row)] & ~blocked, 0);
  return best;
}

int chip_search::from_cell(int row, int col, unsigned allowed, unsigned starts) {
  if (col + 1 >= width_) return from_row(row + 1, starts);
  const int skipped = from_cell(row, col + 1, allowed, starts);
  if ((allowed >> col & 1) == 0) return skipped;
  return std::max(skipped, 1 + from_cell(row, col + 2, allowed, starts | 1U << col));
}

}  // namespace textbook
