// 2x2 chips beside the textbook method. Each row packs a batch of boards, so that the processor
// cannot learn one board's branches.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/grid.hpp>
#include <gridalg/tiling/max_packing.hpp>
#include <vector>
#include "support/harness.hpp"
#include "support/random.hpp"

using namespace gridalg;

namespace {

/// Goes along the narrow side cell by cell, placing a chip or not, and remembers the best total for
/// each row and mask of the chips that start in the row before.
class textbook {
 public:
  int solve(const grid<bool>& board) {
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

 private:
  int from_row(int row, unsigned above) {
    if (row + 1 >= height_) return 0;
    int& best = memo_[static_cast<std::size_t>(row) << (width_ - 1) | above];
    const unsigned blocked = above | above << 1 | above >> 1;
    if (best < 0) best = from_cell(row, 0, fits_[static_cast<std::size_t>(row)] & ~blocked, 0);
    return best;
  }

  int from_cell(int row, int col, unsigned allowed, unsigned starts) {
    if (col + 1 >= width_) return from_row(row + 1, starts);
    const int skipped = from_cell(row, col + 1, allowed, starts);
    if ((allowed >> col & 1) == 0) return skipped;
    return std::max(skipped, 1 + from_cell(row, col + 2, allowed, starts | 1U << col));
  }

  int width_ = 0;
  int height_ = 0;
  std::vector<unsigned> fits_;
  std::vector<int> memo_;
};

/// The boards' share of defects rises evenly from `least` to `most` percent.
void chips(support::trial& trial, shape size, int count, int least, int most) {
  support::random_source random(2024);
  std::vector<grid<bool>> boards;
  boards.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) {
    boards.push_back(random.mask(size, 1 - (least + (most - least) * i / (count - 1.0)) / 100));
  }
  const piece chip("##/##", turning::none);
  textbook plain;
  const auto ours = [&] {
    std::int64_t total = 0;
    for (const auto& board : boards) total += max_packing(board, chip).value;
    return total;
  };
  const auto peer = [&] {
    std::int64_t total = 0;
    for (const auto& board : boards) total += plain.solve(board);
    return total;
  };
  trial.race(ours, peer);
}

const support::rows rows([] {
  add_row("max_packing/2x2 on 200 boards 10x25, 0-15% defects vs textbook", chips, {10, 25}, 200, 0,
          15);
  add_row("max_packing/2x2 on 200 boards 10x25, no defects vs textbook", chips, {10, 25}, 200, 0,
          0);
  add_row("max_packing/2x2 on 200 boards 10x25, 5% defects vs textbook", chips, {10, 25}, 200, 5,
          5);
  add_row("max_packing/2x2 on 200 boards 10x25, 15% defects vs textbook", chips, {10, 25}, 200, 15,
          15);
  add_row("max_packing/2x2 on 20 boards 16x64, 5% defects vs textbook", chips, {16, 64}, 20, 5, 5);
  add_row("max_packing/2x2 on 200 boards 8x8, 0-15% defects vs textbook", chips, {8, 8}, 200, 0,
          15);
});

}  // namespace
