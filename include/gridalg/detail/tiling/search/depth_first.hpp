// The states and moves of the sweep, taken depth first, so that a tiling comes out before any table
// is full. Dead ends are remembered: besides the way to each tiling, the search costs about as much
// as the sweep at the worst.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/puzzle.hpp>
#include <gridalg/detail/tiling/search/dead_states.hpp>
#include <gridalg/detail/tiling/sweep/mask.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/tiling/placement.hpp>
#include <iterator>
#include <span>

namespace gridalg::detail {

template <class Mask>
class depth_first {
 public:
  depth_first(const puzzle& task, const Mask& zero)
      : task_(task),
        moves_(most_urgent_first(task, zero)),
        frontier_(zero.first_bits(task.board.reach())),
        next_(task.stock.first_mask(zero)),
        path_(task.work),
        placed_(task.work),
        dead_(zero, task.work) {}

  /// Goes on to the next tiling, but pauses once the budget has spent so many steps in all.
  search_outcome resume(std::uint64_t pause_at = highest<std::uint64_t>) {
    if (entered_ == 0 && enter(0, {})) return search_outcome::found;
    while (depth_ > 0) {
      if (task_.work.spent() > pause_at) return search_outcome::paused;
      fork& last = path_[depth_ - 1];
      if (!take_next_move(last)) {
        leave();
      } else if (enter(last.step, last.position)) {
        return search_outcome::found;
      }
    }
    return search_outcome::exhausted;
  }

  /// What resume() has just found.
  [[nodiscard]] std::span<const placement> tiling() const { return {placed_.data(), depth_}; }

 private:
  /// A state whose current cell is open.
  struct fork {
    Mask mask;
    index_t step = 0;
    cell position{};
    std::size_t tried = 0;    // moves
    std::uint64_t entry = 0;  // the number of states entered, up to this one
  };

  /// Pieces that are owed come first and scarce ones last, or the search would learn only at the
  /// far end that it has too few or too many of them.
  static metered_vector<sweep_move<Mask>> most_urgent_first(const puzzle& task, const Mask& zero) {
    auto moves = detail::moves_of(task, zero);
    if (task.stock.unlimited()) return moves;
    enum urgency { owed, plentiful, scarce };
    const auto urgency_of = [&](const sweep_move<Mask>& move) {
      const piece& kind = task.piece_of(task.board.footprint_of(move.tag));
      const bool needs_full_counter = zero < move.expected;
      if (kind.at_least() > 0) return needs_full_counter ? scarce : owed;
      return kind.at_most() == highest<index_t> ? plentiful : scarce;
    };
    metered_vector<sweep_move<Mask>> sorted(task.work);
    for (const urgency rank : {owed, plentiful, scarce}) {
      std::copy_if(moves.begin(), moves.end(), std::back_inserter(sorted),
                   [&](const auto& move) { return urgency_of(move) == rank; });
    }
    return sorted;
  }

  /// Leaves the state after the move in next_.
  bool take_next_move(fork& from) {
    const layout& board = task_.board;
    const std::span<const sweep_move<Mask>> moves = moves_;
    for (std::size_t index = from.tried; index < moves.size(); ++index) {
      const sweep_move<Mask>& move = moves[index];
      if (!move.applies_to(from.mask) || !board.fits(board.footprint_of(move.tag), from.position))
        continue;
      next_ = from.mask;
      next_.add(move.added);
      if (task_.pockets.applies() && !task_.pockets.at(from.step, from.position.col).passes(next_))
        continue;
      from.tried = index + 1;
      placed_[depth_ - 1] = board.placement_of(board.footprint_of(move.tag), from.position);
      return true;
    }
    return false;
  }

  /// Takes next_ on to its first open cell, or returns true if it is a whole tiling.
  bool enter(index_t step, cell position) {
    constexpr std::uint64_t entries_between_estimates = 1 << 10;
    if (++entered_ % entries_between_estimates == 0) estimate_progress();
    const layout& board = task_.board;
    const index_t former_step = step;
    for (; step < board.steps() && (next_.get(0) != 0 || !board.is_free(step)); ++step) {
      next_.shift(frontier_);
      if (++position.col == board.width()) position = {position.row + 1, 0};
    }
    task_.work.spend((moves_.size() + static_cast<std::size_t>(step - former_step)) *
                     next_.words.size());
    if (step == board.steps()) {
      if (!task_.stock.met(next_)) return false;
      last_success_ = entered_;
      return true;
    }
    if (dead_.contains(step, next_)) return false;
    if (depth_ == path_.size()) {
      task_.work.reserve(next_.heap_bytes());
      path_.push_back({next_});
      placed_.push_back({});
    }
    fork& reached = path_[depth_++];
    reached.mask = next_;
    reached.step = step;
    reached.position = position;
    reached.tried = 0;
    reached.entry = entered_;
    return false;
  }

  void leave() {
    // A dead end that is quicker to find again than to look up is not worth its memory.
    constexpr std::uint64_t shallow = 2;
    const fork& left = path_[--depth_];
    if (last_success_ < left.entry && entered_ - left.entry > shallow)
      dead_.insert(left.step, left.mask);
  }

  void estimate_progress() {
    constexpr std::size_t forks_that_matter = 8;
    double done = 0;
    for (std::size_t depth = (std::min)(depth_, forks_that_matter); depth-- > 0;) {
      done =
          (done + static_cast<double>(path_[depth].tried - 1)) / static_cast<double>(moves_.size());
    }
    task_.work.status.fraction = done;
  }

  const puzzle& task_;
  metered_vector<sweep_move<Mask>> moves_;
  Mask frontier_;
  Mask next_;
  metered_vector<fork> path_;  // the first depth_ are in use
  metered_vector<placement> placed_;
  std::size_t depth_ = 0;
  dead_states<Mask> dead_;
  std::uint64_t entered_ = 0;
  std::uint64_t last_success_ = 0;
};

}  // namespace gridalg::detail
