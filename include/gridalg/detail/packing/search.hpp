// The search for a best packing: reduce, split, and solve the components that are still open in
// rounds of growing effort. Whenever a limit is met, the incumbent is a packing and the bounds are
// true.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/branch_and_cut.hpp>
#include <gridalg/detail/packing/component_solver.hpp>
#include <gridalg/detail/packing/incumbent.hpp>
#include <gridalg/detail/packing/layouts.hpp>
#include <gridalg/detail/packing/local_search.hpp>
#include <gridalg/detail/packing/reduction.hpp>
#include <gridalg/detail/packing/schedule.hpp>
#include <gridalg/limits.hpp>
#include <optional>
#include <utility>

namespace gridalg::detail::packing {

class search {
 public:
  /// `open` holds one component, and always those that are not settled; `sure` is the value of the
  /// rest.
  GRIDALG_SHARED search(instance& task, incumbent& best, metered_vector<component>& open,
                        std::optional<int128>& sure, const layouts& rival, bool reports_progress)
      : task_(task),
        best_(best),
        open_(open),
        sure_(*sure),
        rival_(rival),
        reports_progress_(reports_progress),
        solver_(task) {
    split();
  }
  GRIDALG_SHARED ~search() = default;

  /// Returns whether there is still hope of a proof in about so many steps.
  GRIDALG_SHARED bool run_round(std::uint64_t patience) {
    for (component& each : open_) {
      other_bounds_ -= each.bound;
      work_on(each, round_);
      other_bounds_ += each.bound;
      if (each.settled()) tree_.forget(each);
      if (is_hopeless(each, patience)) return false;
    }
    open_.erase_if([&](const component& each) {
      if (each.settled()) sure_ += *each.value;
      return each.settled();
    });
    ++round_;
    return true;
  }

  /// Each open component takes what it has of a layout, and fills that up, if that is better.
  GRIDALG_SHARED void start_from(const metered_vector<candidate>& layout) {
    metered_vector<id> ways(static_cast<std::size_t>(task_.model.positions()), none, task_.work);
    for (const auto [position, orientation] : layout) ways[position] = orientation;
    for (component& each : open_) {
      metered_vector<id> seeds(task_.work);
      for (const id index : each.candidates) {
        task_.work.spend();
        const auto [position, orientation] = task_.candidates[index];
        if (ways[position] == orientation) seeds.push_back(index);
      }
      best_.offer(each, seeds);
    }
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
  static constexpr std::uint64_t least_gap_to_anneal = 3;
  /// Where no beam will be a proof and the gap is small, branching gets most of each round.
  static constexpr int first_round_with_branches = 4;
  static constexpr index_t too_wide_for_beam = 48;
  static constexpr std::uint64_t largest_gap_for_branches = 2;
  static constexpr std::uint64_t branching_share = 8;

  GRIDALG_SHARED void split() {
    reducer reduced(task_, open_.front());
    reduced.drop_unconfined();
    metered_vector<id> taken(task_.work);
    reduced.split(taken).swap(open_);
    best_.lay(taken);
    sure_ = best_.value();
    for (const component& each : open_) first_gap_ += each.bound;
    other_bounds_ = best_.value() + first_gap_;
  }

  GRIDALG_SHARED void work_on(component& given, int round) {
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
    if (given.settled() || given.widest <= sure_width) return;

    // The wider the gap, the less hope of a proof, and the more of the time goes to the packing.
    const std::uint64_t gap = pieces_short(given);
    if (given.value && (round >= first_round_with_strips || gap == hopeless_gap)) {
      const std::uint64_t end = task_.work.spent() + (task_.work.spent() - start) * gap / 2;
      improve(given, end, gap >= least_gap_to_anneal);
    }
    const std::uint64_t steps = task_.work.spent() - start;
    given.spent += steps;
    if (!given.settled() && suits_branching(given))
      tree_.resume(given, task_.work.spent() + steps * branching_share);
  }

  [[nodiscard]] bool suits_branching(const component& given) const {
    return given.value && round_ >= first_round_with_branches &&
           given.widest >= too_wide_for_beam && pieces_short(given) <= largest_gap_for_branches;
  }

  /// Annealing and strips take turns, and the strips get longer ones where annealing fails.
  GRIDALG_SHARED void improve(component& given, std::uint64_t end, bool anneals) {
    budget& work = task_.work;
    for (std::uint64_t strips_end = 0; !given.settled() && work.spent() < end; report(given)) {
      const std::uint64_t start = work.spent();
      if (!anneals || start < strips_end) {
        improver_.repack_strips(given);
        continue;
      }
      const int128 before = *given.value;
      improver_.blend(given, effort_in(round_).annealing_iterations);
      const std::uint64_t steps = work.spent() - start;
      if (*given.value == before) {
        strips_end = work.spent() + 3 * steps;
      } else if (round_ > 0) {
        strips_end = work.spent() + steps / 2;
      }
    }
  }

  /// As long as all earlier rounds took, unless branches or a better packing promise more.
  [[nodiscard]] std::uint64_t steps_for_cuts(const component& given, int round) const {
    if (round < first_round_with_cuts) return 0;
    const bool beam_will_do = round <= last_round_for_beam_alone &&
                              given.widest <= widest_for_beam_alone &&
                              pieces_short(given) <= largest_gap_for_beam_alone;
    if (beam_will_do) return 0;
    return suits_branching(given) || pieces_short(given) == hopeless_gap ? given.spent / 4
                                                                         : given.spent;
  }

  /// The component's gap in pieces of the highest value, from 1 to hopeless_gap.
  [[nodiscard]] GRIDALG_SHARED std::uint64_t pieces_short(const component& given) const {
    std::uint64_t pieces = 0;
    for (int128 reached = given.to_beat(); reached < given.bound && pieces < hopeless_gap;
         reached += task_.dearest())
      ++pieces;
    return pieces;
  }

  /// The wider the gap, the sooner.
  [[nodiscard]] bool is_hopeless(const component& given, std::uint64_t patience) const {
    return !given.settled() && given.spent * pieces_short(given) / 2 > patience;
  }

  void report(const component& current) {
    if (reports_progress_) update_status((std::min)(other_bounds_ + current.bound, rival_.bound));
  }

  GRIDALG_COLD void update_status(const int128& bound) {
    progress& status = task_.work.status;
    status.bound = static_cast<double>(task_.true_value(bound));
    if (!best_.meets_least_supplies() && !rival_.value) return;
    int128 value = rival_.value.value_or(best_.value());
    if (best_.meets_least_supplies()) value = (std::max)(value, best_.value());
    status.best = static_cast<double>(task_.true_value(value));
    const double open =
        static_cast<double>(bound - value) / (std::max)(static_cast<double>(first_gap_), 1.0);
    status.fraction = std::clamp(1 - open, 0.0, 1.0);
  }

  instance& task_;
  incumbent& best_;
  metered_vector<component>& open_;
  int128& sure_;
  const layouts& rival_;
  bool reports_progress_;
  int round_ = 0;
  component_solver solver_;
  local_search improver_{task_, best_, solver_};
  branch_and_cut tree_{task_, best_};
  metered_vector<id> found_{task_.work};
  int128 other_bounds_ = 0;  ///< of all but the component in hand, for reports of progress
  int128 first_gap_ = 0;
};

}  // namespace gridalg::detail::packing
