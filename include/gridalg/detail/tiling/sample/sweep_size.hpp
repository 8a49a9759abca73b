// Tells beforehand that a sweep of dominoes on a board without holes would meet too many states.
//
// A tiling's height at a corner of the cells, less the lowest tiling's, is its lift there. Along a
// grid line the lift moves by one where just one of the two has a domino across the line, and any
// such path of lifts that stays under the highest tiling's belongs to a tiling. So the states at a
// cell are at least the paths along its lower line up to it, times those along its upper line on
// from it.
#pragma once

#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/sample/coupling.hpp>

namespace gridalg::detail::tiling::sample {

/// The paths of lifts along the line above one row, from one of its ends to each corner.
class line_paths {
 public:
  GRIDALG_SHARED line_paths(const problem& task, const coupled_flips& ends, index_t row,
                            bool from_right, double most)
      : paths_(static_cast<std::size_t>((task.width() + 1) * lifts), task.work) {
    const index_t way = from_right ? -1 : 1;
    index_t corner = from_right ? task.width() : 0;
    paths_.data()[corner * lifts] = 1;
    for (index_t highest_lift = 0, done = 0; done < task.width(); ++done, corner += way) {
      task.work.spend(lifts);
      const cell above{row - 1, from_right ? corner - 1 : corner};
      const bool can_cross = row > 0 && task.fits(task.orientations[1], above);
      const auto crosses = [&](const coupled_flips::tiling& tiling) {
        return can_cross && ends.bits.has(tiling.data(), above, true) ? 1 : 0;
      };
      const index_t rise = (row + above.col) % 2 == 0 ? way : -way;
      highest_lift += rise * (crosses(ends.highest) - crosses(ends.lowest));
      for (index_t lift = 0; lift <= highest_lift && lift < lifts; ++lift) {
        double& paths = paths_.data()[(corner + way) * lifts + lift];
        for (int crossed = 0; crossed <= (can_cross ? 1 : 0); ++crossed)
          paths += to(corner, lift - rise * (crossed - crosses(ends.lowest)));
        paths = (std::min)(paths, most);
      }
    }
  }

  /// Paths that rise further are left out. There would be plenty without them.
  static constexpr index_t lifts = 24;

  [[nodiscard]] double to(index_t corner, index_t lift) const {
    return lift < 0 || lift >= lifts ? 0 : paths_.data()[corner * lifts + lift];
  }

 private:
  metered_vector<double> paths_;
};

/// True only if the sweep lays over `most` dominoes.
GRIDALG_SHARED inline bool sweep_lays_over(const problem& task, const coupled_flips& ends,
                                           double most) {
  const auto lowest_has = [&](cell first, bool upright) -> index_t {
    return first.row >= 0 && first.col >= 0 && ends.bits.has(ends.lowest.data(), first, upright)
               ? 1
               : 0;
  };
  double laid = 0;
  for (index_t row = 0; row < task.rows() && laid <= most; ++row) {
    const line_paths upper(task, ends, row, true, most);
    const line_paths lower(task, ends, row + 1, false, most);
    for (index_t col = 0; col < task.width(); ++col) {
      // No domino crosses the left or the top of an open cell, though the lowest tiling's may.
      const index_t rise = (row + col) % 2 == 0 ? 1 : -1;
      const index_t past_one =
          -rise * (lowest_has({row, col - 1}, false) + lowest_has({row - 1, col}, true));
      const bool flat_fits = task.fits(task.orientations[0], {row, col});
      const bool upright_fits = task.fits(task.orientations[1], {row, col});
      const index_t past_two =
          flat_fits ? past_one + rise * lowest_has({row - 1, col + 1}, true) : 0;
      for (index_t lift = 0; lift < line_paths::lifts; ++lift) {
        const double open = upper.to(col + 1, lift + past_one);
        const double both_open = flat_fits && open > 0 ? upper.to(col + 2, lift + past_two) : 0;
        laid += lower.to(col, lift) * ((upright_fits ? open : 0) + both_open);
      }
    }
  }
  return laid > most;
}

}  // namespace gridalg::detail::tiling::sample
