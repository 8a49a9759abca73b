// The search for a best packing: reduce, split, and attack the parts that are still open in rounds
// of growing effort. Whenever a limit is met, the layout is a packing and the bounds are true.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/packing/attack.hpp>
#include <gridalg/tiling/packing/layout.hpp>
#include <gridalg/tiling/packing/matching.hpp>
#include <gridalg/tiling/packing/puzzle.hpp>
#include <gridalg/tiling/packing/reduce.hpp>
#include <gridalg/tiling/packing/strips.hpp>
#include <optional>
#include <stdexcept>
#include <utility>

namespace gridalg::detail::pack {

[[noreturn]] inline void fail_by_supplies() {
  fail<std::invalid_argument>("no packing of this board uses every piece .at_least times");
}

class search {
 public:
  search(puzzle& task, layout& board, const limits& allowed)
      : task_(task), board_(board), allowed_(allowed), solver_(task), open_(task.work) {}

  /// Lays a best packing of `whole`, or where the limits allow it the best found. Returns how much
  /// more a packing might be worth.
  worth run(part whole) {
    open_.push_back(std::move(whole));
    try {
      if (!match(open_.front())) split_and_attack();
      return 0;
    } catch (const limit_exceeded&) {
      if (!task_.work.accepts_best_so_far()) throw;
      worth gap = 0;
      for (part& each : open_) {
        if (!each.value) board_.fill(each);
        if (!each.value) throw;
        gap = add_bounds(gap, each.gap());
      }
      return gap;
    }
  }

 private:
  /// A part this large gets a greedy packing first, which on a regular board may be the best.
  static constexpr std::size_t many_spots = 5000;

  bool match(const part& whole) {
    const form& first = task_.forms.front();
    const auto alike = [&](const form& each) {
      return each.offsets.size() == 2 && each.value == first.value &&
             (whole.stock.empty() || each.piece == first.piece);
    };
    if (!std::all_of(task_.forms.begin(), task_.forms.end(), alike)) return false;
    matching pairs(task_, whole.spots);
    if (!pairs.colour()) return false;
    const auto lay = [&](id index) { board_.lay({&whole.spots[index], 1}); };
    try {
      pairs.grow(whole.stock.of(first.piece).most);
    } catch (const limit_exceeded&) {
      pairs.for_each_spot(lay);
      throw;
    }
    pairs.for_each_spot(lay);
    if (!board_.meets_least_supplies()) fail_by_supplies();
    return true;
  }

  void split_and_attack() {
    list<id> taken(task_.work);
    open_ = reducer(task_, open_.front()).split(taken);
    board_.lay(taken);
    double bound = board_.rough_value();
    for (const part& each : open_) bound += static_cast<double>(each.bound);
    first_gap_ = bound - board_.rough_value();
    bound_ = bound;
    for (int round = 0; !open_.empty(); ++round) {
      for (part& each : open_) work_on(each, round);
      std::erase_if(open_, [](const part& each) { return each.settled(); });
    }
  }

  void work_on(part& given, int round) {
    const std::uint64_t start = task_.work.spent();
    bound_ -= static_cast<double>(given.bound);
    if (round == 0 && given.spots.size() > many_spots) board_.fill(given);
    report(given);
    if (const auto found = solver_.attack(given, round)) {
      board_.lift(given.spots);
      board_.lay(*found);
    }
    const std::uint64_t effort = task_.work.spent() - start;
    if (given.settled() && !given.value) fail_by_supplies();
    if (!given.value) board_.fill(given);
    report(given);
    if (!given.settled() && solver_.widest > 20) {
      if (given.value && round >= 1) repack_strips(given, effort);
      if (!given.settled()) require_hope();
    }
    bound_ += static_cast<double>(given.bound);
  }

  /// The wider the gap, the less a proof is to be hoped for, and the more time the strips get.
  void repack_strips(part& given, std::uint64_t effort) {
    const auto gap = static_cast<std::uint64_t>((std::min)(given.gap(), worth{8}));
    const std::uint64_t end = task_.work.spent() + effort * gap * 2 / 4;
    while (!given.settled() && task_.work.spent() < end) {
      strips_.improve(given);
      report(given);
    }
  }

  void require_hope() const {
    if (allowed_.time || allowed_.steps || task_.work.spent() < allowed_.memory / 4) return;
    throw limit_exceeded(
        limit::memory,
        concat("gridalg: no proof of the best packing is in reach of ", allowed_.memory,
               " bytes; raise .memory, or set .time to get the best packing found"));
  }

  /// `current` is the part whose bound is left out of bound_ while it is worked on.
  void report(const part& current) {
    if (!allowed_.on_progress) return;
    progress& status = task_.work.status;
    const double bound = bound_ + static_cast<double>(current.bound);
    const auto unit = static_cast<double>(task_.unit);
    status.bound = bound * unit;
    if (!board_.meets_least_supplies()) return;
    status.best = board_.rough_value() * unit;
    status.fraction =
        std::clamp(1 - (bound - board_.rough_value()) / (std::max)(first_gap_, 1.0), 0.0, 1.0);
  }

  puzzle& task_;
  layout& board_;
  const limits& allowed_;
  attacker solver_;
  strip_search strips_{task_, board_, solver_};
  list<part> open_;
  double bound_ = 0;
  double first_gap_ = 0;
};

}  // namespace gridalg::detail::pack
