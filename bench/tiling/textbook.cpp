#include <algorithm>
#include <gridalg/tiling/modular.hpp>
#include <unordered_map>
#include "tiling/sweep/array_sweep.hpp"
#include "tiling/textbook.hpp"

namespace textbook {
namespace {

using gridalg::index_t;

constexpr int cell_bits = 52;
constexpr std::uint64_t cell_part = (std::uint64_t{1} << cell_bits) - 1;

std::uint64_t next_cell(std::uint64_t mask) {
  return (mask & ~cell_part) | (mask & cell_part) >> 1;
}

std::uint32_t plus(std::uint32_t a, std::uint32_t b) { return std::min(a + b, a + b - prime); }

struct backtracker {
  const mask_table& masks;
  std::uint64_t most;
  std::uint64_t found = 0;

  /// Whether to go on.
  bool from(std::size_t step, std::uint64_t mask, std::uint64_t* chosen) {
    for (; mask % 2 != 0; ++step) mask = next_cell(mask);
    if (step == masks.size()) return ++found < most;
    for (const std::uint64_t piece : masks[step]) {
      if ((mask & piece) != 0) continue;
      *chosen = piece;
      if (!from(step, mask | piece, chosen + 1)) return false;
    }
    return true;
  }
};

}  // namespace

template <bool Monomers>
std::uint32_t flat_sweep::count() {
  std::ranges::fill(counts_, 0);
  counts_[0] = 1;
  const std::size_t masks = counts_.size();
  for (index_t row = 0; row < size_.rows; ++row) {
    for (std::size_t bit = 1; bit < masks; bit *= 2) {
      std::ranges::fill(next_, 0);
      for (std::size_t mask = 0; mask < masks; ++mask) {
        const std::uint32_t ways = counts_[mask];
        if (!Monomers && ways == 0) continue;
        next_[mask ^ bit] = plus(next_[mask ^ bit], ways);
        if ((mask & bit) != 0) continue;
        if (Monomers) next_[mask] = plus(next_[mask], ways);
        if (2 * bit < masks && (mask & 2 * bit) == 0)
          next_[mask | 2 * bit] = plus(next_[mask | 2 * bit], ways);
      }
      counts_.swap(next_);
    }
  }
  return counts_[0];
}

std::uint32_t flat_sweep::dominoes() { return count<false>(); }
std::uint32_t flat_sweep::monomers_and_dominoes() { return count<true>(); }

template class array_sweep<gridalg::modular<prime>>;

mask_table masks_at(gridalg::shape size, const gridalg::piece_list& pieces) {
  mask_table masks(static_cast<std::size_t>(size.rows * size.cols));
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

std::uint32_t count_in_hash_map(const mask_table& masks) {
  std::unordered_map<std::uint64_t, std::uint32_t> states{{0, 1}};
  std::unordered_map<std::uint64_t, std::uint32_t> next;
  for (const auto& here : masks) {
    next.clear();
    for (const auto& [mask, ways] : states) {
      const auto reach = [&next, more = ways](std::uint64_t covered) {
        std::uint32_t& total = next[next_cell(covered)];
        total = plus(total, more);
      };
      if (mask % 2 != 0) {
        reach(mask);
        continue;
      }
      for (const std::uint64_t piece : here) {
        if ((mask & piece) == 0) reach(mask | piece);
      }
    }
    states.swap(next);
  }
  std::uint32_t total = 0;
  for (const auto& [mask, ways] : states) total = plus(total, ways);
  return total;
}

std::uint64_t list_tilings(const mask_table& masks, std::uint64_t* chosen, std::uint64_t most) {
  backtracker search{masks, most};
  search.from(0, 0, chosen);
  return search.found;
}

void label(std::span<const gridalg::placement> tiling, const gridalg::piece_list& pieces,
           gridalg::grid<int>& numbers) {
  const std::span<const gridalg::piece> kinds(pieces.begin(), pieces.end());
  for (int number = 0; const auto& [piece, origin, quarter_turns, flipped] : tiling) {
    for (const auto& lying : kinds[static_cast<std::size_t>(piece)].orientations()) {
      if (lying.quarter_turns != quarter_turns || lying.flipped != flipped) continue;
      for (const auto [row, col] : lying.cells)
        numbers(origin.row + row, origin.col + col) = number;
    }
    ++number;
  }
}

}  // namespace textbook
