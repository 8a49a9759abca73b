// The order in which a window visits a grid. Each thread's band of rows is cut into tiles, and the
// phases into batches, so that the sums of their columns stay in the cache.
#pragma once

#include <algorithm>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/threads.hpp>

namespace gridalg::detail::patterns {

/// All windows inside an area, in some of the phases.
struct tile {
  rect area;
  shape window;
  index_t first_phase;
  index_t phases;

  [[nodiscard]] index_t places_across() const { return area.cols - window.cols + 1; }
};

/// Cuts up the windows on a grid, which must hold at least one.
class tile_plan {
 public:
  /// A tile is about `tile_cols` wide, or so wide that it shares few columns with the next.
  tile_plan(shape size, shape window, index_t phases, index_t tile_cols)
      : window_(window), phases_(phases), places_(size.cols - window.cols + 1) {
    step_ = window.cols > places_ / 4 ? places_ : (std::max)(tile_cols, 4 * window.cols);
    cols_ = (std::min)(step_, places_) + window.cols - 1;
  }

  /// The width of the widest tile.
  [[nodiscard]] index_t cols() const { return cols_; }

  /// Calls work(tile) for the windows whose top rows are in the band.
  template <class Work>
  void for_each_tile(band tops, const Work& work) const {
    constexpr index_t cached_columns = 1 << 16;
    constexpr index_t least_batch = 4;  // to share the reading of each row
    const index_t batch =
        phases_ <= least_batch ? phases_ : least_batch + cached_columns / (cols_ + least_cols);
    const index_t rows = tops.end - tops.begin + window_.rows - 1;
    for (index_t col = 0; col < places_; col += step_) {
      const rect area{tops.begin, col, rows, (std::min)(step_, places_ - col) + window_.cols - 1};
      for (index_t first = 0; first < phases_; first += batch) {
        work(tile{area, window_, first, (std::min)(batch, phases_ - first)});
      }
    }
  }

 private:
  static constexpr index_t least_cols = 256;  // rows are padded by about this much

  shape window_;
  index_t phases_;
  index_t places_;
  index_t step_ = 0;
  index_t cols_ = 0;
};

/// The rows that enter the window in one step down.
struct step_down {
  index_t top;   ///< the window's top row once the first of them is in
  index_t rows;  ///< at least one
  bool filling;  ///< no rows leave; the window is full when its top row is the tile's
};

/// Loads the strips that enter and leave, and calls take(step_down), for as long as that returns
/// true. Returns whether it always did.
template <class Strip, class Take>
bool slide_down(const tile& part, index_t strip, Strip& entering, Strip& leaving,
                const Take& take) {
  const index_t full = part.area.row + part.window.rows;
  const index_t end = part.area.row + part.area.rows;
  for (index_t row = part.area.row; row < end;) {
    const bool filling = row < full;
    const index_t rows = (std::min)(strip, (filling ? full : end) - row);
    entering.load(row, rows);
    if (!filling) leaving.load(row - part.window.rows, rows);
    if (!take(step_down{row + 1 - part.window.rows, rows, filling})) return false;
    row += rows;
  }
  return true;
}

}  // namespace gridalg::detail::patterns
