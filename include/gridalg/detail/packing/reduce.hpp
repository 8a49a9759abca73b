// Drops spots that a best packing can do without, and splits the rest into parts.
//
// Suppose that every best packing holds a spot. A rival that could replace it must then be kept
// out by some third spot of the packing. If just one spot can do that, every best packing holds
// that one too, and the argument goes on from there. If none can, the supposition was false: the
// first spot is "unconfined", and is dropped.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/packing/overlaps.hpp>
#include <gridalg/detail/packing/puzzle.hpp>
#include <utility>

namespace gridalg::detail::pack {

class reducer {
 public:
  reducer(puzzle& task, const part& whole)
      : task_(task),
        whole_(whole),
        stock_(whole.stock),
        graph_(task, whole.spots),
        marks_(graph_.spots(), task.work),
        cell_trials_(graph_.cells(), task.work),
        rivals_(task.work),
        gathered_(task.work) {
    for (id spot = 0; spot < graph_.spots(); ++spot) {
      if (stock_.of(form_of(spot).piece).most == 0) marks_[spot].trial = gone;
    }
  }

  /// Passes go down and up in turn while they repay their time, each near the last one's drops.
  void drop_unconfined() {
    if (graph_.cells_of.items.size() > most_crowded * graph_.cells()) return;
    const id count = graph_.spots();
    list<id> last_pass(graph_.cells(), task_.work);  // that must look at the cell's spots
    for (id pass = 0, dropped = count; dropped > count / 256; ++pass) {
      dropped = 0;
      task_.work.spend(count);
      const auto is_due = [&](id cell) { return last_pass[cell] >= pass; };
      for (id i = 0; i < count; ++i) {
        const id spot = pass % 2 == 0 ? i : count - 1 - i;
        const auto cells = graph_.cells_of[spot];
        if (is_gone(spot) || std::none_of(cells.begin(), cells.end(), is_due)) continue;
        if (!unconfined(spot)) continue;
        marks_[spot].trial = gone;
        ++dropped;
        for (const id rival : rivals_) {
          for (const id cell : graph_.cells_of[rival]) last_pass[cell] = pass + 1;
        }
      }
    }
  }

  /// Adds to `taken` the spots that are decided, and returns the parts that are left. All spots of
  /// limited pieces are in one part, since they draw on one stock.
  list<part> split(list<id>& taken) {
    take_lone_spots(taken);
    ++trial_;
    list<part> parts(task_.work);
    if (drop_idle_limits()) {
      for (id spot = 0; spot < graph_.spots(); ++spot) {
        if (stock_.of(form_of(spot).piece).limited()) gather(spot);
      }
      part& linked = parts.push_back(grow_part(stock_));
      for (id piece = 0; piece < stock_.size(); ++piece) {
        linked.floor = add(linked.floor, multiply(task_.value_of(piece), stock_[piece].least));
      }
    }
    for (id spot = 0; spot < graph_.spots(); ++spot) {
      if (gather(spot)) parts.push_back(grow_part(inventory(task_.work)));
    }
    return parts;
  }

 private:
  /// Spots that are gone carry this trial, so one comparison passes over them and the marked.
  static constexpr std::uint64_t gone = highest<std::uint64_t>;
  /// Longer arguments drop little more, and shorter ones leave wide boards several times harder.
  static constexpr int longest_argument = 16;
  /// Where more spots than this lie on the average cell, hardly any can be dropped.
  static constexpr std::size_t most_crowded = 40;

  struct mark {
    std::uint64_t trial = 0;  ///< the last in which it was supposed, or overlapped such a spot
    id blocker = none;        ///< the supposed spot that overlaps it, if there is just one
  };

  [[nodiscard]] const form& form_of(id spot) const { return task_.form_of(whole_.spots[spot]); }

  [[nodiscard]] bool is_gone(id spot) const { return marks_[spot].trial == gone; }

  [[nodiscard]] bool replaces(id taken, id left) const {
    return task_.pieces.size() == 1 || can_replace(form_of(taken), form_of(left), stock_);
  }

  void suppose(id spot) {
    marks_[spot] = {trial_, none};
    for (const id cell : graph_.cells_of[spot]) {
      cell_trials_[cell] = trial_;
      task_.work.spend(graph_.spots_at[cell].size());
      for (const id rival : graph_.spots_at[cell]) {
        mark& seen = marks_[rival];
        if (seen.trial < trial_) {
          seen = {trial_, spot};
          rivals_.push_back(rival);
        } else if (seen.blocker != spot) {
          seen.blocker = none;
        }
      }
    }
  }

  /// How many unmarked spots overlap this one, counting up to 2. `found` is one of them.
  int count_outsiders(id spot, id& found) const {
    found = none;
    for (const id cell : graph_.cells_of[spot]) {
      if (cell_trials_[cell] == trial_) continue;
      for (const id other : graph_.spots_at[cell]) {
        if (marks_[other].trial >= trial_ || other == found) continue;
        if (found != none) return 2;
        found = other;
      }
    }
    return found == none ? 0 : 1;
  }

  bool unconfined(id spot) {
    ++trial_;
    rivals_.clear();
    for (int length = 0; length < longest_argument && spot != none; ++length) {
      suppose(std::exchange(spot, none));
      for (std::size_t i = rivals_.size(); i-- > 0;) {
        const id rival = rivals_[i];
        const id blocker = marks_[rival].blocker;
        if (blocker == none || !replaces(rival, blocker)) continue;
        id outsider = none;
        const int outsiders = count_outsiders(rival, outsider);
        if (outsiders == 0) return true;
        if (outsiders == 1 && spot == none) spot = outsider;
      }
    }
    return false;
  }

  /// A spot with no rival is taken, unless its piece may run out.
  void take_lone_spots(list<id>& taken) {
    ++trial_;
    for (id spot = 0; spot < graph_.spots(); ++spot) {
      const id piece = form_of(spot).piece;
      if (is_gone(spot) || stock_.of(piece).most != supply::endless) continue;
      id rival = none;
      if (count_outsiders(spot, rival) > 1) continue;  // it counts itself
      marks_[spot].trial = gone;
      taken.push_back(whole_.spots[spot]);
      if (!stock_.empty()) stock_[piece] = stock_[piece].after(1);
    }
  }

  /// Lifts each upper limit that cannot be passed, and returns whether any limit is left.
  bool drop_idle_limits() {
    if (stock_.empty()) return false;
    list<index_t> room(stock_.size(), task_.work);
    for (id spot = 0; spot < graph_.spots(); ++spot) {
      const form& lying = form_of(spot);
      const index_t by_area = graph_.cells() / std::ssize(lying.offsets);
      if (!is_gone(spot) && room[lying.piece] < by_area) ++room[lying.piece];
    }
    for (id piece = 0; piece < stock_.size(); ++piece) {
      supply& left = stock_[piece];
      if (left.least > room[piece]) fail_by_supplies();
      if (left.most >= room[piece] && (task_.value_of(piece) > 0 || left.least == 0)) {
        left.most = supply::endless;
      }
    }
    return std::any_of(stock_.begin(), stock_.end(), [](supply left) { return left.limited(); });
  }

  /// Moves a spot into the part that is growing, unless it is gone.
  bool gather(id spot) {
    if (std::exchange(marks_[spot].trial, gone) == gone) return false;
    gathered_.push_back(spot);
    return true;
  }

  part grow_part(const inventory& stock) {
    index_t cells = 0;
    for (std::size_t next = 0; next < gathered_.size(); ++next) {  // NOLINT(modernize-loop-convert)
      for (const id cell : graph_.cells_of[gathered_[next]]) {
        if (std::exchange(cell_trials_[cell], trial_) == trial_) continue;
        ++cells;
        task_.work.spend(graph_.spots_at[cell].size());
        for (const id rival : graph_.spots_at[cell]) gather(rival);
      }
    }
    part grown{gathered_, stock, bound_by_area(task_.pieces, cells, task_.unit)};
    gathered_.clear();
    for (id& spot : grown.spots) spot = whole_.spots[spot];
    return grown;
  }

  puzzle& task_;
  const part& whole_;
  inventory stock_;
  overlaps graph_;
  list<mark> marks_;
  list<std::uint64_t> cell_trials_;
  list<id> rivals_;
  list<id> gathered_;
  std::uint64_t trial_ = 0;
};

}  // namespace gridalg::detail::pack
