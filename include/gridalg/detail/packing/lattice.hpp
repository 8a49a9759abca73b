// The lattice that holds the most dies. A place where a die fits counts for one lattice, that of
// its row and column modulo the die's sides, and a whole run of places is counted at its two ends.
#pragma once

#include <cstddef>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/bit_plane.hpp>
#include <gridalg/detail/tiling/model/bit_grid.hpp>
#include <gridalg/grid/geometry.hpp>
#include <vector>

namespace gridalg::detail::packing {

class lattice_counts {
 public:
  /// The die has cells, and is no larger than the board.
  lattice_counts(const tiling::bit_grid& free, shape die, budget& work)
      : die_(die),
        width_(free.size().cols),
        corners_{free.size().rows - die.rows + 1, width_ - die.cols + 1},
        places_(work) {
    copy_bits(free, places_);
    erode(places_, die, width_);
  }

  [[nodiscard]] GRIDALG_SHARED std::vector<rect> best_dies() const {
    cell first;
    index_t most = 0;
    metered_vector<index_t> changes(places_.work());
    for (index_t phase = 0; phase < die_.rows; ++phase) {
      changes.assign(static_cast<std::size_t>(die_.cols), 0);
      for (index_t row = phase; row < corners_.rows; row += die_.rows)
        count_row(row, changes.data());
      for (index_t col = 0, count = 0; col < die_.cols; ++col) {
        count += changes.data()[col];
        if (count <= most) continue;
        most = count;
        first = {phase, col};
      }
    }
    places_.work().reserve(static_cast<std::size_t>(most), sizeof(rect));
    std::vector<rect> dies;
    dies.reserve(static_cast<std::size_t>(most));
    for (index_t row = first.row; row < corners_.rows; row += die_.rows) {
      for (index_t col = first.col; col < corners_.cols; col += die_.cols) {
        places_.work().pace();
        if (places_from(row, col) >= tiling::top_bit)
          dies.push_back({row, col, die_.rows, die_.cols});
      }
    }
    return dies;
  }

 private:
  [[nodiscard]] tiling::word places_from(index_t row, index_t col) const {
    return tiling::bits_from(places_.data(), row * width_ + col) &
           tiling::leading_bits(corners_.cols - col);
  }

  /// `changes` holds by how much each column's lattice has more than the one before.
  void count_row(index_t row, index_t* changes) const {
    tiling::word before = 0;
    for (index_t col = 0; col <= corners_.cols; col += tiling::word_bits) {
      places_.work().spend(4);
      const tiling::word here = places_from(row, col);
      for_each_bit(here ^ (here >> 1 | before << 63), 0, [&](index_t bit) {
        const index_t sign = here << bit >= tiling::top_bit ? -1 : 1;
        changes[0] += sign * ((col + bit) / die_.cols + 1);
        changes[(col + bit) % die_.cols] -= sign;
      });
      before = here;
    }
  }

  shape die_;
  index_t width_;
  shape corners_;  ///< the top-left cells at which a die lies within the board
  bit_plane places_;
};

}  // namespace gridalg::detail::packing
