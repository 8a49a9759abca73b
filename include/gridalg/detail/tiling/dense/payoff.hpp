// Whether the dense form is beating the sorted one. It holds states that cannot be reached, and
// pieces that fit rigidly or in short supply can make those nearly all. A sample of the weights
// after each row tells how many states the sorted form would have had.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/dense/layout.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>

namespace gridalg::detail::tiling::dense {

class payoff {
 public:
  using zero_test = bool (*)(const char* weight);

  GRIDALG_SHARED payoff(const problem& task, index_t rows, std::size_t weight_size,
                        zero_test is_zero)
      : size_(weight_size), is_zero_(is_zero) {
    // Low pieces that lie freely reach so many states that planning always pays in the end, even
    // if a board's first rows hardly show it.
    bool is_low = task.stock.empty();
    for (const oriented_piece& lying : task.orientations) is_low = is_low && lying.size.rows <= 2;
    // The rows of a rectangle come to share their plans, after about as many as it is wide.
    const index_t repeats = task.is_rectangle() ? (std::max)(rows / task.width(), index_t{1}) : 1;
    if (!is_low)
      part_cost_ = moves_for_a_part / static_cast<double>(task.orientations.size()) /
                   static_cast<double>(repeats);
  }

  /// Takes the tiles after one more row, and the local parts that have been planned in all.
  GRIDALG_SHARED bool still_pays(const metered_vector<char*>& tiles, std::size_t parts_planned) {
    constexpr std::size_t weights = tile_side * tile_side;
    constexpr std::size_t samples = 64;
    constexpr std::size_t scatter = 101;  // steps through a tile's weights in no pattern
    double live = 0;
    for (std::size_t i = 0; i < samples && !tiles.empty(); ++i) {
      place_ = (place_ + scatter) % weights;
      live += is_zero_(tiles[i * tiles.size() / samples] + place_ * size_) ? 0 : 1;
    }
    spared_ += static_cast<double>(tiles.size() * weights) * (live / samples - lane_cost);
    return static_cast<double>(parts_planned) * part_cost_ <= spared_;
  }

 private:
  // Costs are in states of the sorted form, for one row.
  static constexpr double lane_cost = 1.0 / 128;
  static constexpr double moves_for_a_part = 16;  // to plan a part takes as long as so many moves

  std::size_t size_;
  zero_test is_zero_;
  std::size_t place_ = 0;
  double part_cost_ = 0;
  double spared_ = 1 << 12;  // with some credit for the first rows
};

}  // namespace gridalg::detail::tiling::dense
