// The contest solution for 2x2 chips, as a baseline.
#pragma once

#include <gridalg/grid.hpp>
#include <vector>

namespace textbook {

/// Goes along the narrow side cell by cell, placing a chip or not, and remembers the best total for
/// each row and mask of the chips that start in the row before.
class chip_search {
 public:
  /// Keeps its memory from one board to the next.
  int solve(const gridalg::grid<bool>& board);

 private:
  int from_row(int row, unsigned above);
  int from_cell(int row, int col, unsigned allowed, unsigned starts);

  int width_ = 0;
  int height_ = 0;
  std::vector<unsigned> fits_;
  std::vector<int> memo_;
};

}  // namespace textbook
