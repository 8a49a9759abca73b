// A baseline for any pieces: flat arrays of counts, indexed by the mask of the cells ahead, with a
// list of the masks in use so that the others cost nothing.
#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>
#include "tiling/textbook.hpp"

namespace textbook {

template <class Count>
class array_sweep {
 public:
  explicit array_sweep(mask_table masks) : masks_(std::move(masks)) {
    std::uint64_t reached = 1;
    for (const auto& here : masks_) {
      for (const std::uint64_t piece : here) reached |= piece;
    }
    for (layer* one : {&now_, &next_}) {
      one->counts.resize(std::bit_ceil(reached + 1) / 2);
      one->is_live.resize(one->counts.size());
    }
  }

  Count count();

 private:
  struct layer {
    std::vector<Count> counts;
    std::vector<bool> is_live;
    std::vector<std::uint64_t> live;
  };

  mask_table masks_;
  layer now_;
  layer next_;
};

template <class Count>
Count array_sweep<Count>::count() {
  const auto reach = [&](std::uint64_t mask, const Count& ways) {
    if (next_.is_live[mask]) {
      next_.counts[mask] += ways;
      return;
    }
    next_.is_live[mask] = true;
    next_.live.push_back(mask);
    next_.counts[mask] = ways;
  };
  reach(0, Count(1));
  for (const auto& here : masks_) {
    std::swap(now_, next_);
    for (const std::uint64_t mask : now_.live) {
      now_.is_live[mask] = false;
      if (mask % 2 != 0) {
        reach(mask / 2, now_.counts[mask]);
        continue;
      }
      for (const std::uint64_t piece : here) {
        if ((mask & piece) == 0) reach((mask | piece) / 2, now_.counts[mask]);
      }
    }
    now_.live.clear();
  }
  const bool is_tiled = !next_.live.empty();
  next_.live.clear();
  next_.is_live[0] = false;
  return is_tiled ? next_.counts[0] : Count(0);
}

}  // namespace textbook
