// A tiling as an exact cover with multiplicities, by Knuth's Algorithm X. The items are the cells
// and the pieces, and each candidate draws on some. The search always branches on the item with the
// fewest candidates left, so it starts where clues, placed pieces or a ragged edge leave least
// choice, wherever on the board that is.
//
// An early mistake would cost all the time, so it starts afresh after a number of dead ends, which
// grows without bound. Items that were dead ends are taken sooner in later runs (Boussemart and
// others' weighted degree).
#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/graph/adjacency.hpp>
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
class exact_cover_search {
 public:
  GRIDALG_SHARED explicit exact_cover_search(const Problem& task)
      : task_(task),
        work_(task.work),
        first_piece_(graph::to_id(static_cast<std::uint64_t>(task.positions()))),
        items_(graph::to_id(std::uint64_t{first_piece_} + task.pieces.size()), work_),
        spare_area_(task.area()) {
    for (id position = 0; position < first_piece_; ++position) {
      work_.pace();
      if (task.free()[static_cast<index_t>(position)]) require(position, {1, 1});
    }
    const inventory supplies = tight_supplies(task);
    for (id number = 0; const piece& kind : task.pieces) {
      const supply allowed =
          supplies.empty() ? supply{0, task.area() / kind.area()} : supplies[number];
      require(first_piece_ + number++, allowed);
      spare_area_ = (std::max)(spare_area_ - allowed.least * kind.area(), index_t{-1});
    }
    list_candidates();
  }

  GRIDALG_SHARED search_outcome resume(std::uint64_t pause_at) {
    while (work_.spent() <= pause_at) {
      if (dead_ends_ > patience * (run_ & (0 - run_))) start_afresh();
      if (spare_area_ >= 0 && !branch()) return search_outcome::found;
      if (!take_next()) return search_outcome::exhausted;
    }
    return search_outcome::paused;
  }

  [[nodiscard]] std::vector<placement> tiling() const {
    std::vector<placement> placed = task_.room_for_placements(path_.size());
    for (const fork& each : path_) placed.push_back(task_.placement_of(tags_[each.taken]));
    return placed;
  }

 private:
  using id = graph::id;

  /// The nth run may meet so many dead ends, times the greatest power of two that divides n.
  static constexpr std::uint64_t patience = 50;
  /// An item's weight is this, and one more for each recent dead end at it.
  static constexpr std::uint64_t plain_weight = 10;

  struct item {
    index_t least = 0;  // of the candidates still to be taken; below 0 once more have been
    index_t most = 0;
    std::uint64_t blame = 0;
  };

  struct option {
    std::int64_t merit;
    id candidate;
  };

  struct fork {
    std::size_t first_option;  // those from here on are untried
    std::size_t first_blocked;
    id taken = graph::none;
  };

  void require(id index, supply allowed) {
    items_[index] = {allowed.least, allowed.most};
    if (allowed.least > 0) required_.push_back(index);
  }

  void list_candidates() {
    items_of_.restart(0, 0);
    for (index_t index = 0; const oriented_piece& lying : task_.orientations) {
      const id own = first_piece_ + static_cast<id>(lying.piece);
      task_.for_each_position(lying, [&](index_t position) {
        if (items_[own].most == 0) return;
        work_.spend(lying.offsets.size());
        tags_.push_back(task_.tag_of(position, index));
        for (const index_t offset : lying.offsets)
          items_of_.items.push_back(static_cast<id>(position + offset));
        items_of_.items.push_back(own);
        graph::to_id(items_of_.items.size());
        items_of_.end_list();
      });
      ++index;
    }
    candidates_at_.invert(items_of_, items_.size());
    for (id index = 0; index < items_.size(); ++index)
      choices_.push_back(static_cast<id>(candidates_at_[index].size()));
    is_blocked_.resize(tags_.size());
  }

  /// Adds a fork at the most pressing item, unless that is a dead end. Returns false if there is
  /// none.
  bool branch() {
    work_.spend(required_.size());
    id best = graph::none;
    std::uint64_t fewest = 1;
    std::uint64_t heaviest = 0;
    for (const id index : required_) {
      item& each = items_[index];
      if (each.least <= 0) continue;
      if (static_cast<index_t>(choices_[index]) < each.least) {
        ++each.blame;
        return true;
      }
      const std::uint64_t choices = choices_[index] == 1 ? 0 : choices_[index];
      const std::uint64_t weight = plain_weight + each.blame;
      if (choices * heaviest >= fewest * weight) continue;
      best = index;
      fewest = choices;
      heaviest = weight;
    }
    if (best == graph::none) return false;
    path_.push_back({options_.size(), blocked_.size()});
    work_.spend(candidates_at_[best].size());
    for (const id candidate : candidates_at_[best]) {
      if (is_blocked_[candidate] == 0) options_.push_back({merit_of(candidate), candidate});
    }
    return true;
  }

  /// The binary logarithm in sixteenths, roughly, of a number from 1 to 2^32.
  static std::int64_t log_of(std::uint64_t number) {
    const int whole = 63 - std::countl_zero(number);
    return 16 * whole + static_cast<std::int64_t>((number << 4 >> whole) & 15);
  }

  /// What will be hard to do later comes first: pieces that are owed, that are large, or that have
  /// few places for their copies, and cells that few candidates cover. The factors are those that
  /// did best on patches of 40 polyominoes and rectangles.
  std::int64_t merit_of(id candidate) {
    constexpr std::int64_t if_owed = 256;
    constexpr std::int64_t per_cell = 23;
    constexpr std::int64_t for_the_piece = 2;
    constexpr std::int64_t for_the_cells = 4;
    constexpr std::size_t noise = 12;
    const graph::id_range drawn = items_of_[candidate];
    work_.spend(drawn.size());
    const auto area = static_cast<std::int64_t>(drawn.size() - 1);
    std::int64_t crowding = 0;
    for (const id index : graph::id_range(drawn.begin(), drawn.end() - 1))
      crowding += log_of(choices_[index]);
    const item& own = items_[drawn.back()];
    const std::int64_t need =
        log_of(static_cast<std::uint64_t>(own.most)) - log_of(choices_[drawn.back()]);
    return (own.least > 0 ? if_owed : 0) + per_cell * area + for_the_piece * need -
           for_the_cells * crowding / area + static_cast<std::int64_t>(random_.below(noise));
  }

  /// Takes the best untried option of the last fork that has one. Returns false if none has.
  bool take_next() {
    if (!path_.empty() && path_.back().taken != graph::none) ++dead_ends_;
    while (!path_.empty() && path_.back().first_option == options_.size()) retreat();
    if (path_.empty()) return false;
    fork& last = path_.back();
    put_back(last);
    work_.spend(options_.size() - last.first_option);
    for (option* other = &options_[last.first_option]; other != options_.end(); ++other) {
      if (other->merit > options_.back().merit) std::swap(*other, options_.back());
    }
    last.taken = options_.back().candidate;
    options_.pop_back();
    block(last.taken);
    draw(last.taken, 1);
    for (const id index : items_of_[last.taken]) {
      if (items_[index].most > 0) continue;
      work_.spend(candidates_at_[index].size() / 2);
      for (const id rival : candidates_at_[index]) {
        if (is_blocked_[rival] == 0) block(rival);
      }
    }
    return true;
  }

  /// `copies` is 1, or -1 to undo that.
  void draw(id candidate, index_t copies) {
    const graph::id_range drawn = items_of_[candidate];
    const bool is_owed = items_[drawn.back()].least > (copies > 0 ? 0 : -1);
    if (!is_owed) spare_area_ -= copies * static_cast<index_t>(drawn.size() - 1);
    for (const id index : drawn) {
      items_[index].least -= copies;
      items_[index].most -= copies;
    }
  }

  GRIDALG_INLINE void block(id candidate) {
    work_.spend(items_of_[candidate].size());
    is_blocked_[candidate] = 1;
    blocked_.push_back(candidate);
    for (const id index : items_of_[candidate]) --choices_[index];
  }

  GRIDALG_SHARED void put_back(fork& last) {
    if (last.taken != graph::none) draw(last.taken, -1);
    for (; blocked_.size() > last.first_blocked; blocked_.pop_back()) {
      work_.pace(items_of_[blocked_.back()].size());
      is_blocked_[blocked_.back()] = 0;
      for (const id index : items_of_[blocked_.back()]) ++choices_[index];
    }
  }

  void retreat() {
    put_back(path_.back());
    options_.truncate(path_.back().first_option);
    path_.pop_back();
  }

  void start_afresh() {
    while (!path_.empty()) retreat();
    for (const id index : required_) items_[index].blame = items_[index].blame * 7 / 8;
    dead_ends_ = 0;
    ++run_;
  }

  const Problem& task_;
  budget& work_;
  id first_piece_;  // items are positions, and then pieces
  metered_vector<item> items_;
  index_t spare_area_;                      // uncovered, beyond that of the pieces that are owed
  metered_vector<id> required_{work_};      // the items that start with a least
  metered_vector<id> choices_{work_};       // for each item, its candidates that are not blocked
  metered_vector<index_t> tags_{work_};     // of each candidate
  metered_vector<char> is_blocked_{work_};  // each candidate: taken, or on an item that is used up
  graph::adjacency items_of_{work_};        // each candidate; its piece is the last
  graph::adjacency candidates_at_{work_};
  metered_vector<id> blocked_{work_};  // in the order that they were
  metered_vector<option> options_{work_};
  metered_vector<fork> path_{work_};
  std::uint64_t run_ = 1;
  std::uint64_t dead_ends_ = 0;  // in this run
  random_choice random_;
};

}  // namespace gridalg::detail::tiling::search
