// The search for a best packing: reduce, split, and attack the parts that are still open in rounds
// of growing effort. Whenever a limit is met, the layout is a packing and the bounds are true.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/packing/attack.hpp>
#include <gridalg/detail/packing/layout.hpp>
#include <gridalg/detail/packing/matching.hpp>
#include <gridalg/detail/packing/puzzle.hpp>
#include <gridalg/detail/packing/reduce.hpp>
#include <gridalg/detail/packing/strips.hpp>
#include <gridalg/limits.hpp>
#include <utility>

namespace gridalg::detail::pack {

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
  /// With no more cells open than this, a few more rounds are sure to end in a proof.
  static constexpr index_t sure_width = 20;
  static constexpr std::uint64_t hopeless_gap = 8;

  /// Solves the whole as a matching, if it is one.
  bool match(const part& whole) {
    const form& first = task_.forms.front();
    const auto is_edge = [&](const form& each) {
      return whole.stock.empty() ? each.offsets.size() <= 2
                                 : each.offsets.size() == 2 && each.piece == first.piece;
    };
    if (!std::all_of(task_.forms.begin(), task_.forms.end(), is_edge)) return false;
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
    {
      reducer reduced(task_, open_.front());
      reduced.drop_unconfined();
      list<id> taken(task_.work);
      open_ = reduced.split(taken);
      board_.lay(taken);
    }
    for (const part& each : open_) first_gap_ += static_cast<double>(each.bound);
    other_bounds_ = board_.rough_value() + first_gap_;
    for (int round = 0; !open_.empty(); ++round) {
      for (part& each : open_) {
        other_bounds_ -= static_cast<double>(each.bound);
        work_on(each, round);
        other_bounds_ += static_cast<double>(each.bound);
      }
      open_.erase_if([](const part& each) { return each.settled(); });
    }
  }

  void work_on(part& given, int round) {
    const std::uint64_t start = task_.work.spent();
    if (round == 0 && given.spots.size() > many_spots) board_.fill(given);
    report(given);
    if (const auto found = solver_.attack(given, round, steps_for_cuts(given, round))) {
      board_.lift(given.spots);
      board_.lay(*found);
    }
    if (!given.value) {
      if (given.settled()) fail_by_supplies();
      board_.fill(given);
    }
    report(given);
    if (given.settled() || given.widest <= sure_width) return;

    // The wider the gap, the less hope of a proof, and the more of the time goes to strips.
    const std::uint64_t gap = pieces_short(given);
    if (given.value && (round >= 2 || gap == hopeless_gap)) {
      const std::uint64_t end = task_.work.spent() + (task_.work.spent() - start) * gap / 2;
      while (!given.settled() && task_.work.spent() < end) {
        strips_.improve(given);
        report(given);
      }
    }
    given.spent += task_.work.spent() - start;
    if (!given.settled()) require_hope(given.spent * gap);
  }

  /// As long as all earlier rounds took. But most parts are settled before cuts would pay, and one
  /// that is narrow and all but settled yields to the beam sooner.
  [[nodiscard]] std::uint64_t steps_for_cuts(const part& given, int round) const {
    if (round < 2) return 0;
    return round < 5 && given.widest <= 32 && pieces_short(given) <= 2 ? 0 : given.spent;
  }

  /// The part's gap in pieces of the highest value, from 1 to hopeless_gap.
  [[nodiscard]] std::uint64_t pieces_short(const part& given) const {
    worth dearest = 1;
    for (const form& each : task_.forms) dearest = (std::max)(dearest, each.value);
    return (std::min)(static_cast<std::uint64_t>(ceil_div(given.gap(), dearest)), hopeless_gap);
  }

  /// A beam forgets as it goes, so it could run for hours before it ran out of memory. Unless the
  /// caller has set an end, it is given up after a step for each byte that it might have used.
  void require_hope(std::uint64_t steps) const {
    const std::size_t patience = (std::max)(allowed_.memory, limits{}.memory);
    if (allowed_.time || allowed_.steps || steps < patience) return;
    throw limit_exceeded(
        limit::memory,
        concat("gridalg: no proof of the best packing is in reach of ", allowed_.memory,
               " bytes; raise .memory, or set .time to get the best packing found"));
  }

  void report(const part& current) {
    if (!allowed_.on_progress) return;
    progress& status = task_.work.status;
    const double bound = other_bounds_ + static_cast<double>(current.bound);
    status.bound = task_.rough_true_value(bound);
    if (!board_.meets_least_supplies()) return;
    const double best = board_.rough_value();
    status.best = task_.rough_true_value(best);
    status.fraction = std::clamp(1 - (bound - best) / (std::max)(first_gap_, 1.0), 0.0, 1.0);
  }

  puzzle& task_;
  layout& board_;
  const limits& allowed_;
  attacker solver_;
  strip_search strips_{task_, board_, solver_};
  list<part> open_;
  double other_bounds_ = 0;  ///< of all but the part in hand, for reports of progress
  double first_gap_ = 0;
};

}  // namespace gridalg::detail::pack
