// Finds a tiling by local search, where the board is too wide for a search in row order: that
// learns of a mistake only a row later, and retries everything in between first.
//
// A greedy pass leaves some holes. Then again and again a piece is laid over a hole, and evicts the
// pieces that it overlaps; of all ways to do so, the one that gains the most weight. Weights fall
// towards the last corner, so holes drift there, meet and close. And a cell weighs more each time
// that it is the hole, which drives holes out of places where they are stuck. Supplies are ignored.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/layout.hpp>
#include <gridalg/detail/tiling/model/puzzle.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/tiling/placement.hpp>
#include <utility>
#include <vector>

namespace gridalg::detail {

class repair_search {
 public:
  explicit repair_search(const puzzle& task)
      : board_(task.board),
        work_(task.work),
        spots_(static_cast<std::size_t>(board_.steps()), work_),
        holes_(work_),
        overlapped_(work_) {
    constexpr index_t least_weight = 16;
    for (index_t step = 0, row = board_.rows(); row > 0; --row) {
      for (index_t col = board_.width(); col > 0; --col)
        at(step++).weight = least_weight + row + col;
    }
    for (index_t step = 0; step < board_.steps(); ++step) {
      if (board_.is_free(step) && at(step).owner == nobody && !lay_greedily(step))
        holes_.push_back(step);
    }
  }

  /// Pauses once the budget has spent so many steps in all. It is exhausted only if it meets a cell
  /// that no piece can cover.
  search_outcome resume(std::uint64_t pause_at) {
    while (!holes_.empty()) {
      if (work_.spent() > pause_at) return search_outcome::paused;
      std::swap(holes_[random_below(holes_.size())], holes_.back());
      const index_t hole = holes_.back();
      holes_.pop_back();
      if (at(hole).owner != nobody) continue;
      ++at(hole).weight;
      const index_t tag = best_cover(hole);
      if (tag == nobody) return search_outcome::exhausted;
      lay(tag);
    }
    return search_outcome::found;
  }

  [[nodiscard]] std::vector<placement> tiling() const {
    std::size_t count = 0;
    for_each_piece([&](index_t /*tag*/) { ++count; });
    std::vector<placement> placed = room_for_tiling(count, work_);
    for_each_piece([&](index_t tag) { placed.push_back(board_.placement_of(tag)); });
    return placed;
  }

 private:
  static constexpr index_t nobody = -1;

  struct spot {
    index_t owner = nobody;  // the tag of the piece that covers it
    std::int64_t weight = 0;
    std::int64_t owner_weight = 0;  // of all the owner's cells, which cannot change while it lies
  };

  spot& at(index_t step) { return spots_[static_cast<std::size_t>(step)]; }

  template <class Visit>
  void for_each_piece(Visit visit) const {
    for (index_t step = 0; const spot& here : spots_) {
      if (here.owner != nobody && board_.step_of(here.owner) == step) visit(here.owner);
      ++step;
    }
  }

  bool lay_greedily(index_t step) {
    const cell position = board_.position_of(step);
    for (index_t index = 0; const layout::footprint& print : board_.footprints()) {
      work_.spend(print.offsets.size());
      const auto is_bare = [&](index_t offset) { return at(step + offset).owner == nobody; };
      if (board_.fits(print, position) &&
          std::all_of(print.offsets.begin(), print.offsets.end(), is_bare)) {
        lay(board_.tag_of(step, index));
        return true;
      }
      ++index;
    }
    return false;
  }

  index_t best_cover(index_t hole) {
    index_t best = nobody;
    std::int64_t best_gain = lowest<std::int64_t>;
    std::size_t ties = 0;
    for (index_t index = 0; const layout::footprint& print : board_.footprints()) {
      for (const index_t offset : print.offsets) {
        work_.spend(print.offsets.size());
        const index_t step = hole - offset;
        if (step < 0 || !board_.fits(print, board_.position_of(step))) continue;
        const std::int64_t gained = gain(print, step);
        if (gained < best_gain) continue;
        ties = gained > best_gain ? 1 : ties + 1;
        best_gain = gained;
        if (random_below(ties) == 0) best = board_.tag_of(step, index);
      }
      ++index;
    }
    return best;
  }

  /// The weight that a piece would cover, less that of the pieces that it would evict.
  std::int64_t gain(const layout::footprint& print, index_t step) {
    std::int64_t gained = 0;
    overlapped_.clear();
    for (const index_t offset : print.offsets) {
      const spot& under = at(step + offset);
      gained += under.weight;
      if (std::find(overlapped_.begin(), overlapped_.end(), under.owner) != overlapped_.end())
        continue;
      overlapped_.push_back(under.owner);
      gained -= under.owner_weight;
    }
    return gained;
  }

  void lay(index_t tag) {
    const index_t step = board_.step_of(tag);
    const auto& offsets = board_.footprint_at(tag).offsets;
    std::int64_t total = 0;
    for (const index_t offset : offsets) {
      if (at(step + offset).owner != nobody) evict(at(step + offset).owner);
      total += at(step + offset).weight;
    }
    for (const index_t offset : offsets) at(step + offset) = {tag, at(step + offset).weight, total};
  }

  void evict(index_t tag) {
    const index_t step = board_.step_of(tag);
    for (const index_t offset : board_.footprint_at(tag).offsets) {
      at(step + offset) = {.weight = at(step + offset).weight};
      holes_.push_back(step + offset);
    }
  }

  // A fixed generator (Knuth's MMIX), so that the same input gives the same tiling everywhere.
  std::size_t random_below(std::size_t bound) {
    seed_ = seed_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::size_t>(seed_ >> 32) % bound;
  }

  const layout& board_;
  budget& work_;
  metered_vector<spot> spots_;
  metered_vector<index_t> holes_;  // and cells that have been covered since
  metered_vector<index_t> overlapped_;
  std::uint64_t seed_ = 0;
};

}  // namespace gridalg::detail
