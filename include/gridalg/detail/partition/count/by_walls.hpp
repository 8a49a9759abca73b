// Counts the partitions of a narrow grid by their walls, a cell at a time: a broken-profile DP.
//
// Walls make rectangles just when no inner vertex is a loose end or a bend. So a state need only
// say which walls run down through the last row, and whether one runs along the top of the cell
// just done. A part begins at each cell with a wall on its left and on its top.
#pragma once

#include <cmath>
#include <gridalg/detail/partition/count/count_polynomials.hpp>

namespace gridalg::detail::partition::count {

class wall_sweep {
 public:
  /// It has 2^cols states: bit 0 is the wall on top, and bit c the wall left of column c.
  GRIDALG_SHARED wall_sweep(shape size, part_count parts, budget& work)
      : size_(size),
        work_(work),
        counts_(std::exp2(static_cast<double>(size.cols)) + 1, most_bits(part_rules(size), parts),
                parts, work),
        states_(index_t{1} << size.cols) {
    counts_.set_to_one(1, true);
  }

  /// Returns false after the last row.
  GRIDALG_SHARED bool add_row() {
    if (rows_ == size_.rows) return false;
    work_.status.fraction = static_cast<double>(rows_) / static_cast<double>(size_.rows);
    work_.status.states = static_cast<std::size_t>(states_);
    if (rows_++ > 0) start_row();
    for (index_t col = 1; col < size_.cols; ++col) pass_vertex(index_t{1} << col);
    return true;
  }

  /// For the rows so far.
  GRIDALG_SHARED void write_count(natural& count) {
    count.clear();
    for (index_t walls = 0; walls < states_; ++walls) count += counts_.wanted(walls);
  }

 private:
  // A wall may end at the right edge, and one may start at the left.
  void start_row() {
    for (index_t walls = 0; walls < states_; walls += 2) {
      work_.spend(2);
      counts_.add(walls, walls + 1);
      counts_.assign(walls + 1, walls, true);
    }
  }

  // Walls that come in from above or from the left go straight on, and may branch. Of two that
  // meet, one may stop.
  void pass_vertex(index_t down) {
    const index_t branched = states_;  // the one polynomial that is no state's
    for (index_t walls = 0; walls < states_; walls += 2) {
      if ((walls & down) != 0) continue;
      const index_t across_only = walls | 1;
      const index_t down_only = walls | down;
      const index_t both = walls | down | 1;
      work_.spend(4);
      counts_.assign(branched, across_only);
      counts_.add(across_only, both);
      counts_.add(down_only, both);
      counts_.add(branched, down_only);
      counts_.assign(both, branched, true);
    }
  }

  shape size_;
  budget& work_;
  count_polynomials counts_;
  index_t states_;
  index_t rows_ = 0;
};

}  // namespace gridalg::detail::partition::count
