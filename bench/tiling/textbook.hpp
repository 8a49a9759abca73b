// The baselines, for a full rectangle with few columns, as a good contestant would write them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridalg/tiling/piece_list.hpp>
#include <unordered_map>
#include <vector>

namespace textbook {

using gridalg::index_t;

/// The low bits of a mask are the cells from the current one on; the high bits mark the pieces that
/// may be used once.
inline constexpr int cell_bits = 52;
inline constexpr std::uint64_t cell_part = (std::uint64_t{1} << cell_bits) - 1;

inline std::uint64_t next_cell(std::uint64_t mask) {
  return (mask & ~cell_part) | (mask & cell_part) >> 1;
}

/// For each cell, the masks of the pieces that can begin there.
inline std::vector<std::vector<std::uint64_t>> masks_at(gridalg::shape size,
                                                        const gridalg::piece_list& pieces) {
  std::vector<std::vector<std::uint64_t>> masks(static_cast<std::size_t>(size.rows * size.cols));
  for (index_t step = 0; auto& here : masks) {
    for (int number = 0; const gridalg::piece& kind : pieces) {
      for (const gridalg::orientation& lying : kind.orientations()) {
        const index_t left = step % size.cols - lying.cells[0].col;
        if (left < 0 || left + lying.size.cols > size.cols ||
            step / size.cols + lying.size.rows > size.rows)
          continue;
        std::uint64_t mask = kind.at_most() == 1 ? std::uint64_t{1} << (cell_bits + number) : 0;
        for (const auto [row, col] : lying.cells)
          mask |= std::uint64_t{1} << (row * size.cols + col - lying.cells[0].col);
        here.push_back(mask);
      }
      ++number;
    }
    ++step;
  }
  return masks;
}

/// Cell by cell over std::unordered_map.
template <class Count>
Count count_tilings(gridalg::shape size, const gridalg::piece_list& pieces) {
  std::unordered_map<std::uint64_t, Count> states{{0, Count(1)}};
  std::unordered_map<std::uint64_t, Count> next;
  for (const auto& here : masks_at(size, pieces)) {
    next.clear();
    for (const auto& [mask, count] : states) {
      if (mask % 2 != 0) {
        next[next_cell(mask)] += count;
        continue;
      }
      for (const std::uint64_t piece : here) {
        if ((mask & piece) == 0) next[next_cell(mask | piece)] += count;
      }
    }
    states.swap(next);
  }
  Count total(0);
  for (const auto& [mask, count] : states) total += count;
  return total;
}

/// Counts by visiting each tiling.
inline std::uint64_t backtrack(const std::vector<std::vector<std::uint64_t>>& masks,
                               std::size_t step, std::uint64_t mask) {
  for (; mask % 2 != 0; ++step) mask = next_cell(mask);
  if (step == masks.size()) return 1;
  std::uint64_t tilings = 0;
  for (const std::uint64_t piece : masks[step]) {
    if ((mask & piece) == 0) tilings += backtrack(masks, step, mask | piece);
  }
  return tilings;
}

}  // namespace textbook
