// The search for a best packing: reduce, split, and solve the components that are still open in
// rounds of growing effort. Whenever a limit is met, the incumbent is a packing and the bounds are
// true.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/component_solver.hpp>
#include <gridalg/detail/packing/incumbent.hpp>
#include <gridalg/detail/packing/matching.hpp>
#include <gridalg/detail/packing/reduction.hpp>
#include <gridalg/detail/packing/schedule.hpp>
#include <gridalg/detail/packing/strips.hpp>
#include <gridalg/limits.hpp>

namespace gridalg::detail::packing {

class search {
 public:
  /// `open` holds one component, and always those that are not settled.
  GRIDALG_SHARED search(instance& task, incumbent& best, metered_vector<component>& open,
                        const limits& bounds)
      : task_(task), best_(best), open_(open), bounds_(bounds), solver_(task) {}
  GRIDALG_SHARED ~search() = default;

  /// Returns true with a best packing laid, or false if it has no hope of a proof.
  GRIDALG_SHARED bool run() {
    if (solve_by_matching(task_, open_.front(), best_)) return true;
    split();
    for (int round = 0; !open_.empty(); ++round) {
      for (component& each : open_) {
        other_bounds_ -= each.bound;
        if (!work_on(each, round)) return false;
        other_bounds_ += each.bound;
      }
      open_.erase_if([](const component& each) { return each.settled(); });
    }
    return true;
  }

 private:
  /// A component this large gets a greedy packing first, which on a regular board may be the best.
  static constexpr std::size_t many_candidates = 5000;
  /// With no more cells open than this, a few more rounds are sure to end in a proof.
  static constexpr index_t sure_width = 20;
  /// A gap of so many pieces is as bad as any.
  static constexpr std::uint64_t hopeless_gap = 8;
  /// Until this round, a component that is so narrow and so nearly settled yields to the beam
  /// sooner than to cuts.
  static constexpr int last_round_for_beam_alone = 4;
  static constexpr index_t widest_for_beam_alone = 32;
  static constexpr std::uint64_t largest_gap_for_beam_alone = 2;
  static constexpr int first_round_with_strips = 2;

  GRIDALG_SHARED void split() {
    reducer reduced(task_, open_.front());
    reduced.drop_unconfined();
    metered_vector<id> taken(task_.work);
    reduced.split(taken).swap(open_);
    best_.lay(taken);
    for (const component& each : open_) first_gap_ += each.bound;
    other_bounds_ = best_.value() + first_gap_;
  }

  /// Returns whether there is still hope of a proof.
  GRIDALG_SHARED bool work_on(component& given, int round) {
    const std::uint64_t start = task_.work.spent();
    if (round == 0 && given.candidates.size() > many_candidates) best_.fill(given);
    report(given);
    if (solver_.solve(given, effort_in(round, steps_for_cuts(given, round)), found_)) {
      best_.lift(given.candidates);
      best_.lay(found_);
    }
    if (!given.value) {
      if (given.settled()) fail_by_supplies();
      best_.fill(given);
    }
    report(given);
    if (given.settled() || given.widest <= sure_width) return true;

    // The wider the gap, the less hope of a proof, and the more of the time goes to strips.
    const std::uint64_t gap = pieces_short(given);
    if (given.value && (round >= first_round_with_strips || gap == hopeless_gap)) {
      const std::uint64_t end = task_.work.spent() + (task_.work.spent() - start) * gap / 2;
      while (!given.settled() && task_.work.spent() < end) {
        strips_.improve(given);
        report(given);
      }
    }
    given.spent += task_.work.spent() - start;
    return given.settled() || has_patience_for(given.spent * gap);
  }

  /// As long as all earlier rounds took.
  [[nodiscard]] std::uint64_t steps_for_cuts(const component& given, int round) const {
    if (round < first_round_with_cuts) return 0;
    const bool beam_will_do = round <= last_round_for_beam_alone &&
                              given.widest <= widest_for_beam_alone &&
                              pieces_short(given) <= largest_gap_for_beam_alone;
    return beam_will_do ? 0 : given.spent;
  }

  /// The component's gap in pieces of the highest value, from 1 to hopeless_gap.
  [[nodiscard]] GRIDALG_SHARED std::uint64_t pieces_short(const component& given) const {
    std::int64_t dearest = 1;
    for (const oriented_piece& lying : task_.orientations)
      dearest = (std::max)(dearest, task_.value_of(lying));
    std::uint64_t pieces = 0;
    for (int128 reached = given.to_beat(); reached < given.bound && pieces < hopeless_gap;
         reached += dearest)
      ++pieces;
    return pieces;
  }

  /// A beam forgets as it goes, so it could run for hours before it ran out of memory. Unless the
  /// caller has set an end, it is given up after a step for each byte that it might have used.
  [[nodiscard]] bool has_patience_for(std::uint64_t steps) const {
    const std::size_t patience = (std::max)(bounds_.memory, limits{}.memory);
    return bounds_.time || bounds_.steps || steps < patience;
  }

  void report(const component& current) {
    if (bounds_.on_progress) update_status(other_bounds_ + current.bound);
  }

  GRIDALG_COLD void update_status(const int128& bound) {
    progress& status = task_.work.status;
    status.bound = static_cast<double>(task_.true_value(bound));
    if (!best_.meets_least_supplies()) return;
    const int128 value = best_.value();
    status.best = static_cast<double>(task_.true_value(value));
    const double open =
        static_cast<double>(bound - value) / (std::max)(static_cast<double>(first_gap_), 1.0);
    status.fraction = std::clamp(1 - open, 0.0, 1.0);
  }

  instance& task_;
  incumbent& best_;
  metered_vector<component>& open_;
  const limits& bounds_;
  component_solver solver_;
  strip_search strips_{task_, best_, solver_};
  metered_vector<id> found_{task_.work};
  int128 other_bounds_ = 0;  ///< of all but the component in hand, for reports of progress
  int128 first_gap_ = 0;
};

}  // namespace gridalg::detail::packing
