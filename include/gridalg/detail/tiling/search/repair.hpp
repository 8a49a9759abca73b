// Finds a tiling by local search, where the board is too wide for a search in row order: that
// learns of a mistake only a row later, and retries everything in between first.
//
// A greedy pass leaves some holes. Then again and again a piece is laid over a hole, and evicts the
// pieces that it overlaps; of all ways to do so, the one that gains the most weight. Weights fall
// towards the last corner, so holes drift there, meet and close. And a cell weighs more each time
// that it is the hole, which drives holes out of places where they are stuck. Supplies are ignored.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/search/search_outcome.hpp>
#include <gridalg/tiling/placement.hpp>
#include <utility>
#include <vector>

namespace gridalg::detail::tiling::search {

template <std::same_as<problem> Problem>  // so that only programs that search compile it
class repair_search {
 public:
  explicit repair_search(const Problem& task)
      : task_(task),
        work_(task.work),
        sites_(static_cast<std::size_t>(task_.positions()), work_),
        holes_(work_),
        overlapped_(work_) {
    constexpr index_t least_weight = 16;
    for (index_t position = 0, row = task_.rows(); row > 0; --row) {
      for (index_t col = task_.width(); col > 0; --col) {
        work_.pace();
        at(position++).weight = least_weight + row + col;
      }
    }
    for (index_t position = 0; position < task_.positions(); ++position) {
      if (task_.free()[position] && at(position).owner == nobody && !lay_greedily(position))
        holes_.push_back(position);
    }
  }

  /// It is exhausted only if it meets a cell that no piece can cover.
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
    std::vector<placement> placed = task_.room_for_placements(count);
    for_each_piece([&](index_t tag) { placed.push_back(task_.placement_of(tag)); });
    return placed;
  }

 private:
  static constexpr index_t nobody = -1;

  struct site {
    index_t owner = nobody;  // the tag of the piece that covers it
    std::int64_t weight = 0;
    std::int64_t owner_weight = 0;  // of all the owner's cells, which cannot change while it lies
  };

  site& at(index_t position) { return sites_[static_cast<std::size_t>(position)]; }

  template <class Visit>
  void for_each_piece(Visit visit) const {
    for (index_t position = 0; const site& here : sites_) {
      if (here.owner != nobody && task_.position_in(here.owner) == position) visit(here.owner);
      work_.pace();
      ++position;
    }
  }

  bool lay_greedily(index_t position) {
    const cell first = task_.cell_at(position);
    for (index_t index = 0; const oriented_piece& lying : task_.orientations) {
      work_.spend(lying.offsets.size());
      const auto is_bare = [&](index_t offset) { return at(position + offset).owner == nobody; };
      if (task_.fits(lying, first) &&
          std::all_of(lying.offsets.begin(), lying.offsets.end(), is_bare)) {
        lay(task_.tag_of(position, index));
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
    for (index_t index = 0; const oriented_piece& lying : task_.orientations) {
      for (const index_t offset : lying.offsets) {
        work_.spend(lying.offsets.size());
        const index_t position = hole - offset;
        if (position < 0 || !task_.fits(lying, task_.cell_at(position))) continue;
        const std::int64_t gained = gain(lying, position);
        if (gained < best_gain) continue;
        ties = gained > best_gain ? 1 : ties + 1;
        best_gain = gained;
        if (random_below(ties) == 0) best = task_.tag_of(position, index);
      }
      ++index;
    }
    return best;
  }

  /// The weight that a piece would cover, less that of the pieces that it would evict.
  std::int64_t gain(const oriented_piece& lying, index_t position) {
    std::int64_t gained = 0;
    overlapped_.clear();
    for (const index_t offset : lying.offsets) {
      const site& under = at(position + offset);
      work_.pace(overlapped_.size());
      gained += under.weight;
      if (std::find(overlapped_.begin(), overlapped_.end(), under.owner) != overlapped_.end())
        continue;
      overlapped_.push_back(under.owner);
      gained -= under.owner_weight;
    }
    return gained;
  }

  void lay(index_t tag) {
    const index_t position = task_.position_in(tag);
    const auto& offsets = task_.orientation_in(tag).offsets;
    std::int64_t total = 0;
    for (const index_t offset : offsets) {
      if (at(position + offset).owner != nobody) evict(at(position + offset).owner);
      total += at(position + offset).weight;
    }
    for (const index_t offset : offsets)
      at(position + offset) = {tag, at(position + offset).weight, total};
  }

  void evict(index_t tag) {
    const index_t position = task_.position_in(tag);
    for (const index_t offset : task_.orientation_in(tag).offsets) {
      at(position + offset) = {.weight = at(position + offset).weight};
      holes_.push_back(position + offset);
    }
  }

  // A fixed generator (Knuth's MMIX), so that the same input gives the same tiling everywhere.
  std::size_t random_below(std::size_t bound) {
    seed_ = seed_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::size_t>(seed_ >> 32) % bound;
  }

  const Problem& task_;
  budget& work_;
  metered_vector<site> sites_;
  metered_vector<index_t> holes_;  // and cells that have been covered since
  metered_vector<index_t> overlapped_;
  std::uint64_t seed_ = 0;
};

}  // namespace gridalg::detail::tiling::search
