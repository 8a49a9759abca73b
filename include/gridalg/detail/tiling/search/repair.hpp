// Finds a tiling by local search, where the board is too wide for a search in row order: that
// learns of a mistake only a row later, and retries everything in between first.
//
// A greedy pass leaves some holes. Then again and again a piece is laid over a hole, and evicts the
// pieces that it overlaps; of all ways to do so, the one that gains the most weight. Weights fall
// towards the last corner, so holes drift there, meet and close. And a cell weighs more each time
// that it is the hole, which drives holes out of places where they are stuck.
//
// A piece whose supply has run out evicts one of its own copies too, wherever that lies. A piece
// that is owed has turns as a hole has. Each adds to a bonus for laying and keeping it, and lays it
// anywhere if no hole is left.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/search/random_choice.hpp>
#include <gridalg/detail/tiling/search/search_outcome.hpp>
#include <gridalg/detail/tiling/search/tight_supplies.hpp>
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
        overlapped_(work_),
        kinds_(work_),
        slots_(work_) {
    for (const supply allowed : tight_supplies(task)) kinds_.push_back({allowed, work_});
    for (const kind& each : kinds_) owed_ += each.allowed.least > 0 ? 1 : 0;
    if (!kinds_.empty()) slots_.resize(sites_.size());
    constexpr index_t least_weight = 16;
    for (index_t position = 0, row = task_.rows(); row > 0; --row) {
      for (index_t col = task_.width(); col > 0; --col) {
        work_.pace();
        at(position++).weight = least_weight + row + col;
      }
    }
    if (owed_ > 0) lay_choosy_pieces(least_weight + task_.rows() + task_.width());
    for (index_t position = 0; position < task_.positions(); ++position) {
      if (task_.free()[position] && at(position).owner == nobody && !lay_greedily(position))
        holes_.push_back(position);
    }
  }

  /// It is exhausted only if it meets a cell that no piece can cover.
  search_outcome resume(std::uint64_t pause_at) {
    while (!holes_.empty() || owed_ > 0) {
      if (work_.spent() > pause_at) return search_outcome::paused;
      const std::size_t turn = random_.below(holes_.size() + owed_);
      if (turn >= holes_.size()) {
        press_owed(turn - holes_.size());
        continue;
      }
      std::swap(holes_[turn], holes_.back());
      const index_t hole = holes_.back();
      holes_.pop_back();
      if (at(hole).owner != nobody) continue;
      ++at(hole).weight;
      if (!cover(hole, nullptr)) return search_outcome::exhausted;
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

  /// A piece, where some supply is limited.
  struct kind {
    supply allowed;
    metered_vector<index_t> copies;  // tags
    std::int64_t bonus = 0;

    [[nodiscard]] bool is_owed() const { return std::ssize(copies) < allowed.least; }
    [[nodiscard]] bool has_run_out() const { return std::ssize(copies) >= allowed.most; }
  };

  struct move {
    index_t tag = nobody;
    index_t recalled = nobody;  // a copy that lies elsewhere, and must make way
    std::int64_t gain = lowest<std::int64_t>;
  };

  kind* kind_of(const oriented_piece& lying) {
    return kinds_.empty() ? nullptr : &kinds_[lying.piece];
  }

  site& at(index_t position) { return sites_[static_cast<std::size_t>(position)]; }

  template <class Visit>
  void for_each_piece(Visit visit) const {
    for (index_t position = 0; const site& here : sites_) {
      if (here.owner != nobody && task_.position_in(here.owner) == position) visit(here.owner);
      work_.pace();
      ++position;
    }
  }

  [[nodiscard]] bool is_bare(const oriented_piece& lying, index_t position) {
    return std::all_of(lying.offsets.begin(), lying.offsets.end(),
                       [&](index_t offset) { return at(position + offset).owner == nobody; });
  }

  /// A piece that is owed and has .allowed may have few places, which chance would not find again.
  /// So it is laid first, with a bonus that keeps it there until a hole has long been stuck.
  void lay_choosy_pieces(std::int64_t heaviest_cell) {
    constexpr std::int64_t cells_of_bonus = 16;
    for (index_t index = 0; const oriented_piece& lying : task_.orientations) {
      kind& own = kinds_[lying.piece];
      if (lying.allowed_plane >= 0 && own.is_owed()) {
        own.bonus = cells_of_bonus * heaviest_cell;
        task_.for_each_position(lying, [&](index_t position) {
          work_.pace(lying.offsets.size());
          if (own.is_owed() && is_bare(lying, position)) lay(task_.tag_of(position, index));
        });
      }
      ++index;
    }
  }

  /// Lays the first piece that fits and is owed, or else the first that fits.
  bool lay_greedily(index_t position) {
    const cell first = task_.cell_at(position);
    index_t best = nobody;
    for (index_t index = 0; const oriented_piece& lying : task_.orientations) {
      work_.spend(lying.offsets.size());
      const kind* own = kind_of(lying);
      const index_t tag = task_.tag_of(position, index++);
      if (own && (own->has_run_out() || (best != nobody && !own->is_owed()))) continue;
      if (!task_.fits(lying, first) || !is_bare(lying, position)) continue;
      best = tag;
      if (owed_ == 0 || own->is_owed()) break;
    }
    if (best != nobody) lay(best);
    return best != nobody;
  }

  void press_owed(std::size_t nth) {
    constexpr std::int64_t bonus_per_turn = 4;  // a small piece's weight rises as quickly
    work_.spend(kinds_.size());
    kind* owed = kinds_.begin();
    while (!owed->is_owed() || nth-- > 0) ++owed;
    owed->bonus += bonus_per_turn;
    if (holes_.empty()) cover(static_cast<index_t>(random_.below(sites_.size())), owed);
  }

  /// Makes the best move over a cell, of any piece if `only` is null. Returns whether there is one.
  bool cover(index_t spot, const kind* only) {
    move best;
    std::size_t ties = 0;
    for (index_t index = -1; const oriented_piece& lying : task_.orientations) {
      ++index;
      const kind* own = kind_of(lying);
      if (own && (own->allowed.most == 0 || (only && own != only))) continue;
      for (const index_t offset : lying.offsets) {
        work_.spend(lying.offsets.size());
        const index_t position = spot - offset;
        if (position < 0 || !task_.fits(lying, task_.cell_at(position))) continue;
        move next{task_.tag_of(position, index), nobody, gain(lying, position)};
        if (own) mind_supplies(next, *own);
        if (next.gain < best.gain) continue;
        ties = next.gain > best.gain ? 1 : ties + 1;
        if (random_.below(ties) == 0) best = next;
      }
    }
    if (best.recalled != nobody) evict(best.recalled);
    if (best.tag != nobody) lay(best.tag);
    return best.tag != nobody;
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

  /// Of the move whose gain was the last to be worked out.
  void mind_supplies(move& next, const kind& own) {
    bool evicts_its_own = false;
    for (const index_t tag : overlapped_) {
      if (tag == nobody) continue;
      const kind& other = *kind_of(task_.orientation_in(tag));
      if (&other == &own && !evicts_its_own) {
        evicts_its_own = true;
      } else if (std::ssize(other.copies) <= other.allowed.least) {
        next.gain -= other.bonus;
      }
    }
    if (evicts_its_own) return;
    if (own.is_owed()) next.gain += own.bonus;
    if (!own.has_run_out()) return;
    next.recalled = own.copies[random_.below(own.copies.size())];
    next.gain -= at(task_.position_in(next.recalled)).owner_weight;
  }

  void lay(index_t tag) {
    const index_t position = task_.position_in(tag);
    const oriented_piece& lying = task_.orientation_in(tag);
    std::int64_t total = 0;
    for (const index_t offset : lying.offsets) {
      if (at(position + offset).owner != nobody) evict(at(position + offset).owner);
      total += at(position + offset).weight;
    }
    for (const index_t offset : lying.offsets)
      at(position + offset) = {tag, at(position + offset).weight, total};
    if (kind* own = kind_of(lying)) {
      slots_.data()[position] = own->copies.size();
      own->copies.push_back(tag);
      if (std::ssize(own->copies) == own->allowed.least) --owed_;
    }
  }

  void evict(index_t tag) {
    const index_t position = task_.position_in(tag);
    const oriented_piece& lying = task_.orientation_in(tag);
    for (const index_t offset : lying.offsets) {
      at(position + offset) = {.weight = at(position + offset).weight};
      holes_.push_back(position + offset);
    }
    if (kind* own = kind_of(lying)) {
      if (std::ssize(own->copies) == own->allowed.least) ++owed_;
      const std::size_t slot = slots_.data()[position];
      own->copies[slot] = own->copies.back();
      slots_.data()[task_.position_in(own->copies.back())] = slot;
      own->copies.pop_back();
    }
  }

  const Problem& task_;
  budget& work_;
  metered_vector<site> sites_;
  metered_vector<index_t> holes_;  // and cells that have been covered since
  metered_vector<index_t> overlapped_;
  metered_vector<kind> kinds_;         // one for each piece, or none
  metered_vector<std::size_t> slots_;  // by a copy's position: its place in its kind's list
  std::size_t owed_ = 0;               // kinds
  random_choice random_;
};

}  // namespace gridalg::detail::tiling::search
