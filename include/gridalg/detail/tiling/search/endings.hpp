// The ways to finish a tiling from the states near the board's end, where a listing spends most of
// its time and meets the same few states again and again.
//
// They form a graph without dead ends. A step lays one piece, and names the first step from the
// state that it leads to, and the next step from its own. To walk it takes no masks and no tests.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/state_table.hpp>
#include <gridalg/tiling/placement.hpp>

namespace gridalg::detail::tiling::search {

class endings {
 public:
  using step_id = std::uint32_t;
  static constexpr step_id none = highest<step_id>;

  /// The most cells that an ending spans, and so the most pieces in one.
  static constexpr std::size_t longest = 64;

  /// The steps from one state, while the search is still finding them.
  struct choices {
    step_id first = none;
    step_id last = none;
  };

  explicit endings(budget& work) : states_(work), first_steps_(work), steps_(work) {}

  /// Whether they would outgrow the cache, or take memory that the search may need.
  [[nodiscard]] bool is_full() const {
    constexpr std::size_t most_bytes = 1 << 20;
    constexpr std::size_t memory_share = 32;
    const std::size_t bytes = steps_.size() * sizeof(step) + states_.bytes();
    return bytes >= (std::min)(most_bytes, steps_.work().bytes_left() / memory_share);
  }

  void clear() {
    states_.clear();
    first_steps_.clear();
    steps_.clear();
  }

  /// `rest` is none if the piece is the last.
  GRIDALG_SHARED void add_step(choices& from, const placement& placed, step_id rest) {
    const auto added = static_cast<step_id>(steps_.size());
    steps_.push_back({placed, rest, none});
    (from.first == none ? from.first : steps_[from.last].other) = added;
    from.last = added;
  }

  /// Once all the steps from a new state have been added.
  void remember(const state_table::key& state, const choices& from) {
    states_.insert(state);
    first_steps_.push_back(from.first);
  }

  [[nodiscard]] step_id first_step(const state_table::key& state) const {
    const std::size_t number = states_.find(state);
    return number == state_table::absent ? none : first_steps_[number];
  }

  /// Begins a walk of the endings from this step, which follow `depth` pieces.
  void start(step_id first, std::size_t depth) { untaken_[waiting_++] = {first, depth}; }

  [[nodiscard]] bool has_next() const { return waiting_ > 0; }

  /// Turns the last tiling into the next, and returns its number of pieces.
  GRIDALG_INLINE std::size_t write_next(placement* tiling) {
    const step* const steps = steps_.data();
    std::size_t waiting = waiting_ - 1;
    const std::size_t kept = untaken_[waiting].depth;
    std::size_t depth = kept;
    for (step_id at = untaken_[waiting].first; at != none; at = steps[at].rest) {
      if (steps[at].other != none) untaken_[waiting++] = {steps[at].other, depth};
      tiling[depth++] = steps[at].placed;
    }
    waiting_ = waiting;
    steps_.work().spend(depth - kept);
    return depth;
  }

 private:
  struct step {
    placement placed;
    step_id rest;
    step_id other;
  };

  struct branch {
    step_id first;
    std::size_t depth;
  };

  state_table states_;
  metered_vector<step_id> first_steps_;  // of each state
  metered_vector<step> steps_;
  std::array<branch, longest> untaken_{};
  std::size_t waiting_ = 0;
};

}  // namespace gridalg::detail::tiling::search
