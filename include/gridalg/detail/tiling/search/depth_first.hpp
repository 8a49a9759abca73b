// The states and moves of the sweep, taken depth first, so that a tiling comes out before any table
// is full. Dead ends are remembered: besides the way to each tiling, the search costs about as much
// as the sweep at the worst.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/state_table.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/search/search_outcome.hpp>
#include <gridalg/detail/tiling/sweep/tiling_moves.hpp>
#include <gridalg/tiling/placement.hpp>
#include <span>

namespace gridalg::detail::tiling::search {

class depth_first {
 public:
  GRIDALG_SHARED explicit depth_first(const problem& task)
      : task_(task),
        moves_(task),
        ordered_(task.work),
        frontier_(moves_.all.words(), task.work),
        masks_(moves_.first_mask),
        path_(task.work),
        placed_(task.work),
        dead_(task.work) {
    sweep::set_leading_bits(frontier_.data(), task.reach());
    ordered_.restart(moves_.all.words());
    for (const urgency rank : {urgency::owed, urgency::plentiful, urgency::scarce}) {
      for (std::size_t index = 0; index < moves_.all.size(); ++index) {
        task.work.pace(frontier_.size());
        if (urgency_of(moves_.all[index]) == rank)
          ordered_.add(moves_.all, index, moves_.all[index].tag);
      }
    }
  }

  /// Goes on to the next tiling.
  search_outcome resume(std::uint64_t pause_at = highest<std::uint64_t>) {
    return sweep::with_width(frontier_.size(),
                             [&](auto width) { return descend(width, pause_at); });
  }

  /// What resume() has just found.
  [[nodiscard]] std::span<const placement> tiling() const { return {placed_.data(), depth_}; }

 private:
  /// A state whose current cell is open.
  struct fork {
    index_t position = 0;
    cell first{};
    std::size_t tried = 0;    // moves
    std::uint64_t entry = 0;  // the number of states entered, up to this one
  };

  /// Pieces that are owed come first and scarce ones last, or the search would learn only at the
  /// far end that it has too few or too many of them.
  enum class urgency { owed, plentiful, scarce };

  [[nodiscard]] const oriented_piece& orientation_of(const sweep::move& move) const {
    return task_.orientations[static_cast<std::size_t>(move.tag)];
  }

  [[nodiscard]] urgency urgency_of(const sweep::move& move) const {
    if (task_.stock.empty()) return urgency::plentiful;
    const piece& kind = task_.pieces[orientation_of(move).piece];
    const bool needs_full_counter = std::any_of(move.expected, move.expected + frontier_.size(),
                                                [](word bits) { return bits != 0; });
    if (kind.at_least() > 0) return needs_full_counter ? urgency::scarce : urgency::owed;
    return kind.at_most() == supply::endless ? urgency::plentiful : urgency::scarce;
  }

  template <class Width>
  GRIDALG_SHARED search_outcome descend(Width width, std::uint64_t pause_at) {
    for (fork reached; entered_ == 0 || depth_ > 0;) {
      if (entered_ > 0) {
        if (task_.work.spent() > pause_at) return search_outcome::paused;
        if (!take_next_move(width)) {
          leave(width);
          continue;
        }
        reached = path_[depth_ - 1];
      }
      if (enter(width, reached.position, reached.first)) return search_outcome::found;
    }
    return search_outcome::exhausted;
  }

  /// Leaves the state after the move in the mask at depth_.
  template <class Width>
  bool take_next_move(Width width) {
    fork& from = path_[depth_ - 1];
    word* next = &masks_[depth_ * width.words()];
    const auto mask = width.held(next - width.words());
    for (std::size_t index = from.tried; index < ordered_.size(); ++index) {
      const sweep::move move = ordered_.at(index, width);
      if (!width.matches(&mask[0], move.tested, move.expected)) continue;
      const oriented_piece& lying = orientation_of(move);
      if (!task_.fits(lying, from.first)) continue;
      if (moves_.pockets.applies() &&
          !moves_.pockets.at(from.position, from.first.col).passes(mask[0] + move.added[0])) {
        continue;
      }
      width.add(&mask[0], move.added, next);
      from.tried = index + 1;
      placed_[depth_ - 1] = task_.placement_of(lying, from.first);
      return true;
    }
    return false;
  }

  /// Takes the mask at depth_ on to its first open cell, or returns true if it is a whole tiling.
  template <class Width>
  bool enter(Width width, index_t position, cell first) {
    constexpr std::uint64_t entries_between_estimates = 1 << 10;
    if (++entered_ % entries_between_estimates == 0) estimate_progress();
    word* mask = &masks_[depth_ * width.words()];
    const auto frontier = width.held(frontier_.data());
    const index_t end = task_.positions();
    const index_t start = position;
    for (; position < end && (mask[0] >= top_bit || !task_.free()[position]); ++position) {
      if constexpr (Width::is_long) task_.work.pace(width.words());
      width.shift(mask, frontier, mask);
      if (++first.col == task_.width()) first = {first.row + 1, 0};
    }
    task_.work.spend((ordered_.size() + static_cast<std::size_t>(position - start)) *
                     width.words());
    if (position == end) {
      if (!moves_.counters.are_met(mask)) return false;
      last_success_ = entered_;
      return true;
    }
    if (dead_.size() > 0 && dead_.contains({position, mask, width.words()})) return false;
    if (depth_ == path_.size()) deepen();
    path_[depth_++] = {position, first, 0, entered_};
    return false;
  }

  template <class Width>
  void leave(Width width) {
    // A dead end that is quicker to find again than to look up is not worth its memory.
    constexpr std::uint64_t shallow = 2;
    const fork& left = path_[--depth_];
    if (last_success_ >= left.entry || entered_ - left.entry <= shallow) return;
    dead_.insert({left.position, &masks_[depth_ * width.words()], width.words()});
    task_.work.status.states = dead_.size();
  }

  GRIDALG_SHARED void deepen() {
    path_.push_back({});
    placed_.push_back({});
    masks_.resize(masks_.size() + frontier_.size());
  }

  GRIDALG_COLD void estimate_progress() {
    constexpr std::size_t forks_that_matter = 8;
    double done = 0;
    for (std::size_t depth = (std::min)(depth_, forks_that_matter); depth-- > 0;) {
      done = (done + static_cast<double>(path_[depth].tried - 1)) /
             static_cast<double>(ordered_.size());
    }
    task_.work.status.fraction = done;
  }

  const problem& task_;
  sweep::tiling_moves moves_;
  sweep::move_list ordered_;  // the most urgent first
  metered_vector<word> frontier_;
  metered_vector<word> masks_;  // of each fork on the path, and of the state after the last
  metered_vector<fork> path_;   // the first depth_ are in use
  metered_vector<placement> placed_;
  std::size_t depth_ = 0;
  state_table dead_;
  std::uint64_t entered_ = 0;
  std::uint64_t last_success_ = 0;
};

}  // namespace gridalg::detail::tiling::search
