// Exactly uniform domino tilings of a board without holes, by Propp and Wilson's coupling from the
// past, in Wilson's form that reads each random bit once.
//
// Thurston's height function orders the tilings, and flips with the same coins keep that order. So
// a block of flips that brings the lowest tiling and the highest together brings all together. What
// one such block leaves, taken on to just before the next such block, is uniform.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/graph/bipartite_matching.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/state_table.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/sample/plaquettes.hpp>
#include <gridalg/tiling/placement.hpp>
#include <vector>

namespace gridalg::detail::tiling::sample {

/// Whether some cell that is not free has no way to the edge over such cells, corner to corner too.
GRIDALG_SHARED inline bool has_holes(const problem& task) {
  if (task.is_rectangle()) return false;
  bit_grid seen = task.free();
  metered_vector<cell> unvisited(task.work);
  const auto reach = [&](cell next) {
    const index_t position = next.row * task.width() + next.col;
    if (!contains(seen.size(), rect{next.row, next.col, 1, 1}) || seen[position]) return;
    seen.add(position, top_bit);
    unvisited.push_back(next);
  };
  for (index_t i = 0; i < (std::max)(task.rows(), task.width()); ++i) {
    for (const cell edge : {cell{0, i}, {i, 0}, {task.rows() - 1, i}, {i, task.width() - 1}})
      reach(edge);
  }
  while (!unvisited.empty()) {
    task.work.spend();
    const cell here = unvisited.back();
    unvisited.pop_back();
    for (index_t way = 0; way < 9; ++way) reach({here.row + way / 3 - 1, here.col + way % 3 - 1});
  }
  return !seen.is_full();
}

/// It outlives the task and its budget.
class coupled_flips {
 public:
  using tiling = std::vector<word>;

  plaquettes bits;
  tiling lowest;  ///< with white plaquettes upright and black ones flat, wherever they can flip
  tiling highest;

  /// The task has only dominoes and no holes, and the matching tiles it.
  GRIDALG_SHARED coupled_flips(const problem& task, const graph::bipartite_matching& pairs)
      : bits(task.free().size()), size_(task.free().size()), area_(task.area()) {
    task.work.reserve(tilings_in_use * bits.words(), sizeof(word));
    lowest.resize(bits.words());
    for (index_t position = 0; position < task.positions(); ++position) {
      task.work.pace();
      const graph::id mate = pairs.mate_of(static_cast<graph::id>(position));
      const index_t ahead = mate == graph::none ? 0 : static_cast<index_t>(mate) - position;
      if (ahead <= 0) continue;
      const index_t bit = bits.bit_of(task.cell_at(position), ahead != 1);
      lowest.data()[bit >> 6] |= top_bit >> (bit & 63);
    }
    highest = lowest;
    push_to_the_end(lowest, 0, task.work);
    push_to_the_end(highest, ~word{0}, task.work);
    for (const std::size_t upright : {0U, 1U})
      first_placements_[upright] = task.placement_of(task.orientations[upright], {});
    is_across_ = task.way() == heading::across;
  }

  /// Chooses a block so long that most bring the tilings together, from one trial. Any length
  /// would be exact, and the draws do not share the trial's coins.
  GRIDALG_SHARED void choose_block(budget& work) {
    walk trial(*this);
    for (std::uint64_t state = 0; trial.low != trial.high; ++rounds_) {
      work.spend(bits.words() * flips_in_a_round / 4);
      trial.take_round([&] { return hash_in(hash_in(++state, 0), 0); });
    }
    rounds_ += rounds_ / 3;
  }

  /// next_word() gives 64 random bits.
  template <class Next>
  [[nodiscard]] std::vector<placement> sample(Next next_word) const {
    for (walk block(*this);; block.low = lowest, block.high = highest) {
      const tiling before = block.drawn;
      for (std::size_t round = 0; round < rounds_; ++round) {
        block.take_round(next_word);
        if (!before.empty() && block.low == block.high) return placements_of(before);
      }
      if (block.low == block.high) block.drawn = block.low;
    }
  }

 private:
  static constexpr std::size_t tilings_in_use = 8;
  /// Of both colours, between two looks at whether the tilings have met.
  static constexpr std::size_t flips_in_a_round = 8;

  struct walk {
    plaquettes bits;
    tiling low;
    tiling high;
    tiling drawn;  // empty until a block has brought all together
    tiling spare;
    tiling coins;

    explicit walk(const coupled_flips& ends)
        : bits(ends.bits),
          low(ends.lowest),
          high(ends.highest),
          spare(bits.words()),
          coins(2 * bits.coins()) {}

    template <class Next>
    void take_round(Next&& next_word) {
      for (std::size_t flip = 0; flip < flips_in_a_round; ++flip) {
        for (word& coin : coins) coin = next_word();
        for (tiling* const each : {&low, &high, &drawn}) {
          if (!each->empty()) bits.flip_all(each->data(), spare.data(), coins.data());
        }
      }
    }
  };

  void push_to_the_end(tiling& now, word white_coins, budget& work) const {
    tiling coins(2 * bits.coins(), ~white_coins);
    std::fill_n(coins.begin(), bits.coins(), white_coins);
    tiling spare(bits.words());
    for (tiling before; before != now; work.spend(bits.words())) {
      before = now;
      bits.flip_all(now.data(), spare.data(), coins.data());
    }
  }

  [[nodiscard]] GRIDALG_SHARED std::vector<placement> placements_of(const tiling& drawn) const {
    std::vector<placement> placed(static_cast<std::size_t>(area_ / 2));
    placement* next = placed.data();
    for (index_t position = 0; position < size_.rows * size_.cols; ++position) {
      const cell first{position / size_.cols, position % size_.cols};
      for (const bool upright : {false, true}) {
        if (!bits.has(drawn.data(), first, upright)) continue;
        *next = first_placements_[upright ? 1 : 0];
        next->origin.row += is_across_ ? first.col : first.row;
        next++->origin.col += is_across_ ? first.row : first.col;
      }
    }
    return placed;
  }

  shape size_;
  index_t area_;
  placement first_placements_[2];  // flat and upright in the model, at its first position
  bool is_across_ = false;
  std::size_t rounds_ = 1;  // in a block
};

}  // namespace gridalg::detail::tiling::sample
