// Branch and cut, for a component that is too wide to sweep and whose bound is nearly met.
//
// Cuts stall where the relaxation's fault is spread over the board. One candidate that is taken or
// left changes the bound little by itself, but lets new cuts be found on both sides.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/annealing.hpp>
#include <gridalg/detail/packing/component.hpp>
#include <gridalg/detail/packing/conflict_graph.hpp>
#include <gridalg/detail/packing/constraint_rows.hpp>
#include <gridalg/detail/packing/duals.hpp>
#include <gridalg/detail/packing/incumbent.hpp>
#include <gridalg/detail/packing/relaxation.hpp>
#include <gridalg/detail/packing/zero_half_cuts.hpp>
#include <utility>

namespace gridalg::detail::packing {

class branch_and_cut {
 public:
  branch_and_cut(instance& task, incumbent& best) : task_(task), best_(best), open_(task.work) {}

  /// Works on a component that has a value until about that step, and goes on from there the next
  /// time. It keeps to one component until that is settled.
  GRIDALG_SHARED void resume(component& given, std::uint64_t pause_at) {
    if (open_.empty()) open_.push_back(given).barred.resize(given.candidates.size());
    if (!works_on(given)) return;
    conflict_graph graph(task_, given.candidates);
    graph.drop_implied_cells();
    const rect box = task_.box_of(given.candidates);
    while (!open_.empty() && task_.work.spent() < pause_at) {
      const id torn = cut_last(given, graph, box);
      if (open_.back().bound <= *given.value) {
        open_.pop_back();
      } else if (torn != none) {
        split_last(graph, torn);
      } else {
        return open_.clear();  // its bound is too rough, so the next turn starts anew
      }
      int128 bound = *given.value;
      for (const component& each : open_) bound = (std::max)(bound, each.bound);
      given.tighten(bound);
    }
  }

  void forget(const component& settled) {
    if (works_on(settled)) open_.clear();
  }

 private:
  static constexpr index_t iterations_per_round = 1024;
  /// Cuts go on while every few rounds gain this part of a piece.
  static constexpr int rounds_per_check = 4;
  static constexpr std::int64_t least_gain = 32;
  /// A primal value within this part of 0 or 1 is taken to be whole.
  static constexpr std::int64_t least_doubt = 8;
  static constexpr std::int64_t weight_of_a_cut = 64;

  [[nodiscard]] bool works_on(const component& given) const {
    return !open_.empty() && open_.back().candidates.front() == given.candidates.front();
  }

  /// Tightens the last branch's bound, and returns a candidate to split it by. If there is none,
  /// the relaxation has found a packing, which may be better.
  GRIDALG_SHARED id cut_last(component& given, const conflict_graph& graph, const rect& box) {
    component& branch = open_.back();
    relaxation relaxed(task_, branch, graph, box);
    std::int64_t last = highest<std::int64_t>;
    for (int round = 0; branch.bound > *given.value; ++round) {
      if (round > 0)
        renew_cuts(branch, zero_half_separator(branch, graph, relaxed, close_primals).find());
      relaxed.average(iterations_per_round);
      const dual_solution duals(task_, branch, graph, relaxed);
      branch.tighten(duals.scale.to_bound(duals.total));
      if (round % rounds_per_check != 0) continue;
      if (duals.total > std::exchange(last, duals.total) - duals.scale.one / least_gain) break;
    }
    const id torn = most_torn(branch, relaxed);
    if (torn == none) best_.offer(given, most_taken(given, relaxed));
    relaxed.leave_with(branch);
    return torn;
  }

  /// Of the candidates that are nearest to a half, one that is in many cuts.
  [[nodiscard]] id most_torn(const component& branch, const relaxation& relaxed) const {
    metered_vector<id> loads(branch.candidates.size(), task_.work);
    for (const constraint_row& row : branch.rows) {
      task_.work.pace(row.candidates.size());
      for (const id local : row.candidates) loads[local] += row.is_cut && row.dual > 0 ? 1 : 0;
    }
    id torn = none;
    std::int64_t most = 0;
    const std::int64_t one = relaxed.scale.one;
    for (id local = 0; local < loads.size(); ++local) {
      task_.work.pace();
      const std::int64_t primal = relaxed.primal_of(local);
      const std::int64_t doubt = (std::min)(primal, one - primal) - one / least_doubt;
      const std::int64_t merit = doubt * (1 + weight_of_a_cut * loads[local]);
      if (branch.barred[local] != 0 || merit <= most) continue;
      most = merit;
      torn = local;
    }
    return torn;
  }

  /// One branch bars the candidate, and the other its rivals.
  void split_last(const conflict_graph& graph, id torn) {
    component taking = open_.back();
    for (const id cell : graph.cells_of[torn]) {
      for (const id rival : graph.candidates_at[cell]) taking.barred[rival] = rival == torn ? 0 : 1;
    }
    open_.push_back(std::move(taking));
    open_[open_.size() - 2].barred[torn] = 1;
  }

  instance& task_;
  incumbent& best_;
  metered_vector<component> open_;  ///< branches, each with some candidates barred
};

}  // namespace gridalg::detail::packing
