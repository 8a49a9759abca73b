// Finds a tiling of a large rectangle as a stack of thin bands. Pieces that fit together rigidly,
// as T tetrominoes do, defeat a search of the whole, but a thin band has few states.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/detail/tiling/search/depth_first.hpp>
#include <gridalg/tiling/placement.hpp>
#include <utility>
#include <vector>

namespace gridalg::detail::tiling::search {

/// Whether it is a wide rectangle that needs no piece in particular, and has some without limit.
inline bool suits_bands(const problem& task) {
  constexpr index_t widest_without_bands = 12;
  if (task.width() <= widest_without_bands || !task.is_uniform()) return false;
  for (const supply allowed : task.stock) {
    if (allowed.least > 0) return false;
  }
  for (const oriented_piece& lying : task.orientations) {
    if (!task.stock.of(lying.piece).limited()) return true;
  }
  return false;
}

/// For a problem that suits_bands. Bands are repeated, so one with a limited piece is of no use.
template <std::same_as<problem> Problem>  // so that only programs that search compile it
class band_search {
 public:
  /// The bands are stacked in this direction.
  band_search(const Problem& task, heading way)
      : task_(task),
        box_(task.box()),
        down_(way == heading::down),
        length_(static_cast<std::size_t>(down_ ? box_.rows : box_.cols)),
        bands_(task.work),
        last_band_(length_ + 1, task.work) {
    bands_.push_back(band(task.work));
  }

  /// Tries ever thicker bands, until some add up to the length. Never exhausted, since a rectangle
  /// may have only tilings that do not split.
  search_outcome resume(std::uint64_t pause_at) {
    while (last_band_[length_] == 0) {
      if (bands_.size() > length_ / 2 || !try_band(bands_.size(), pause_at))
        return search_outcome::paused;
    }
    return search_outcome::found;
  }

  [[nodiscard]] std::vector<placement> tiling() const {
    std::size_t count = 0;
    for (std::size_t end = length_; end > 0; end -= last_band_[end])
      count += bands_[last_band_[end]].size();
    std::vector<placement> placed = task_.room_for_placements(count);
    for (std::size_t end = length_; end > 0; end -= last_band_[end]) {
      const auto start = static_cast<index_t>(length_ - end);
      for (placement copy : bands_[last_band_[end]]) {
        copy.origin.row += box_.row + (down_ ? start : 0);
        copy.origin.col += box_.col + (down_ ? 0 : start);
        task_.work.pace();
        placed.push_back(copy);
      }
    }
    return placed;
  }

 private:
  using band = metered_vector<placement>;

  /// Returns whether it could tell in time if the band has a tiling.
  bool try_band(std::size_t thickness, std::uint64_t pause_at) {
    budget& work = task_.work;
    if (work.spent() > pause_at) return false;
    const auto side = static_cast<index_t>(thickness);
    const shape size = down_ ? shape{side, box_.cols} : shape{box_.rows, side};
    const Problem thin = tiling_problem({size, true, work}, task_.pieces, work);
    band found(work);
    if (!plainly_has_no_tiling(thin)) {
      depth_first search(thin);
      const search_outcome outcome = search.resume(pause_at);
      if (outcome == search_outcome::paused) return false;
      if (outcome == search_outcome::found) found.assign(search.tiling());
      const auto is_limited = [&](const placement& placed) {
        return task_.stock.of(static_cast<std::size_t>(placed.piece)).limited();
      };
      if (std::any_of(found.begin(), found.end(), is_limited)) found.clear();
    }
    work.spend(length_);
    for (std::size_t end = thickness; !found.empty() && end <= length_; ++end) {
      if (end == thickness || last_band_[end - thickness] != 0) last_band_[end] = thickness;
    }
    bands_.push_back(std::move(found));
    return true;
  }

  const Problem& task_;
  rect box_;
  bool down_;
  std::size_t length_;
  metered_vector<band> bands_;             // by thickness; empty if it has no tiling
  metered_vector<std::size_t> last_band_;  // of a stack of each length; 0 if none is known
};

}  // namespace gridalg::detail::tiling::search
