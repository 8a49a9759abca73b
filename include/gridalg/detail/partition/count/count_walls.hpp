// Counts the partitions of a narrow grid by their walls, a cell at a time.
//
// Walls make rectangles just when no inner vertex is a loose end or a bend. So a state need only
// say which walls run down through the last row, and whether one runs along the top of the cell
// just done. A part begins at each cell with a wall on its left and on its top.
#pragma once

#include <gridalg/detail/partition/count/tally.hpp>
#include <gridalg/grid/grid.hpp>
#include <utility>
#include <vector>

namespace gridalg::detail::cutting {

class wall_sweep {
 public:
  /// It has 2^cols states: bit 0 is the wall on top, and bit c the wall left of column c.
  wall_sweep(shape size, part_count parts, budget& work) : size_(size), parts_(parts), work_(work) {
    const auto cols = static_cast<double>(size.cols);
    tally::reserve(std::exp2(cols), static_cast<double>(size.rows) * cols, parts, work);
    states_.resize(std::size_t{1} << size.cols);
  }

  /// Calls use(rows) after each row; count() is then for the grid so far.
  template <class Use>
  void run(Use use) {
    states_[1] = tally::one();
    states_[1].add_part(parts_);
    for (index_t row = 0; row < size_.rows; ++row) {
      work_.status = {static_cast<double>(row) / static_cast<double>(size_.rows), states_.size()};
      if (row > 0) start_row();
      for (index_t col = 1; col < size_.cols; ++col) pass_vertex(std::size_t{1} << col);
      use(row + 1);
    }
  }

  [[nodiscard]] natural count() const {
    natural all;
    for (const tally& state : states_) all += state.of(parts_);
    return all;
  }

 private:
  // A wall may end at the right edge, and one may start at the left.
  void start_row() {
    for (std::size_t walls = 0; walls < states_.size(); walls += 2) {
      work_.spend(2 * states_[walls].steps());
      states_[walls] += states_[walls + 1];
      states_[walls + 1] = states_[walls];
      states_[walls + 1].add_part(parts_);
    }
  }

  // Walls that come in from above or from the left go straight on, and may branch. Of two that
  // meet, one may stop.
  void pass_vertex(std::size_t down) {
    for (std::size_t walls = 0; walls < states_.size(); walls += 2) {
      if ((walls & down) != 0) continue;
      tally& across_only = states_[walls | 1];
      tally& down_only = states_[walls | down];
      tally& both = states_[walls | down | 1];
      work_.spend(4 * both.steps());
      branched_ = across_only;
      across_only += both;
      down_only += both;
      branched_ += down_only;
      branched_.add_part(parts_);
      std::swap(both, branched_);
    }
  }

  shape size_;
  part_count parts_;
  budget& work_;
  std::vector<tally> states_;
  tally branched_;  // kept for its memory
};

}  // namespace gridalg::detail::cutting
