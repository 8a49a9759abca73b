// Drops candidates that a best packing can do without, and splits the rest into components.
//
// Suppose that every best packing holds a candidate. A rival that could replace it must then be
// kept out by some third candidate of the packing. If just one candidate can do that, every best
// packing holds that one too, and the argument goes on from there. If none can, the supposition was
// false: the first candidate is "unconfined" (Xiao and Nagamochi's rule), and is dropped.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/area_bounds.hpp>
#include <gridalg/detail/packing/component.hpp>
#include <gridalg/detail/packing/conflict_graph.hpp>
#include <utility>

namespace gridalg::detail::packing {

class reducer {
 public:
  GRIDALG_SHARED reducer(instance& task, const component& whole)
      : task_(task),
        whole_(whole),
        stock_(whole.stock),
        graph_(task, whole.candidates),
        marks_(graph_.candidates(), task.work),
        cell_trials_(graph_.cells(), task.work),
        rivals_(task.work),
        gathered_(task.work),
        homes_(task.work) {
    for (id candidate = 0; !stock_.empty() && candidate < graph_.candidates(); ++candidate) {
      task.work.pace();
      if (stock_.of(orientation_of(candidate).piece).most == 0) marks_[candidate].trial = gone;
    }
  }

  GRIDALG_SHARED ~reducer() = default;

  /// Passes go down and up in turn while they repay their time, each near the last one's drops.
  GRIDALG_SHARED void drop_unconfined() {
    if (graph_.cells_of.items.size() > most_crowded * graph_.cells()) return;
    const id count = graph_.candidates();
    metered_vector<id> last_pass(graph_.cells(),
                                 task_.work);  // that must look at the cell's candidates
    for (id pass = 0, dropped = count; dropped > count / candidates_per_drop; ++pass) {
      dropped = 0;
      task_.work.spend(count);
      for (id i = 0; i < count; ++i) {
        const id candidate = pass % 2 == 0 ? i : count - 1 - i;
        if (is_gone(candidate) || !is_due(candidate, last_pass, pass) || !unconfined(candidate))
          continue;
        marks_[candidate].trial = gone;
        ++dropped;
        for (const id rival : rivals_) {
          for (const id cell : graph_.cells_of[rival]) last_pass[cell] = pass + 1;
        }
      }
    }
  }

  /// Adds to `taken` the candidates that are decided, and returns the components that are left. All
  /// candidates of limited pieces are in one component, since they draw on one stock.
  GRIDALG_SHARED metered_vector<component> split(metered_vector<id>& taken) {
    take_lone_candidates(taken);
    ++trial_;
    metered_vector<component> components(task_.work);
    homes_.assign(graph_.candidates(), none);
    if (drop_idle_limits()) {
      for (id candidate = 0; candidate < graph_.candidates(); ++candidate) {
        task_.work.pace();
        if (stock_.of(orientation_of(candidate).piece).limited()) gather(candidate);
      }
      component& linked = grow_component(components, stock_);
      for (id piece = 0; piece < stock_.size(); ++piece) {
        linked.floor += int128(task_.worths[piece].lowest) * stock_[piece].least;
      }
    }
    for (id candidate = 0; candidate < graph_.candidates(); ++candidate) {
      task_.work.pace();
      if (gather(candidate)) grow_component(components, inventory(task_.work));
      if (homes_[candidate] != none)
        components[homes_[candidate]].candidates.push_back(whole_.candidates[candidate]);
    }
    return components;
  }

 private:
  /// Candidates that are gone carry this trial, so one comparison passes over them and the marked.
  static constexpr std::uint64_t gone = highest<std::uint64_t>;
  /// Longer arguments drop little more, and shorter ones leave wide boards several times harder.
  static constexpr int longest_argument = 16;
  /// Where more candidates than this lie on the average cell, hardly any can be dropped.
  static constexpr std::size_t most_crowded = 40;

  /// A pass that drops fewer than one in so many is the last.
  static constexpr id candidates_per_drop = 256;

  struct mark {
    std::uint64_t trial = 0;  ///< the last in which it was supposed, or overlapped such a candidate
    id blocker = none;        ///< the supposed candidate that overlaps it, if there is just one
  };

  [[nodiscard]] const oriented_piece& orientation_of(id candidate) const {
    return task_.orientation_of(whole_.candidates[candidate]);
  }

  [[nodiscard]] bool is_gone(id candidate) const { return marks_[candidate].trial == gone; }

  [[nodiscard]] bool replaces(id taken, id left) const {
    return all_alike_ ||
           (task_.value_of(whole_.candidates[taken]) >= task_.value_of(whole_.candidates[left]) &&
            instance::can_stand_in(orientation_of(taken), orientation_of(left), stock_));
  }

  [[nodiscard]] bool is_due(id candidate, const metered_vector<id>& last_pass, id pass) const {
    task_.work.pace(graph_.cells_of[candidate].size());
    for (const id cell : graph_.cells_of[candidate]) {
      if (last_pass[cell] >= pass) return true;
    }
    return false;
  }

  void suppose(id candidate) {
    marks_[candidate] = {trial_, none};
    for (const id cell : graph_.cells_of[candidate]) {
      cell_trials_[cell] = trial_;
      task_.work.spend(graph_.candidates_at[cell].size());
      for (const id rival : graph_.candidates_at[cell]) {
        mark& seen = marks_[rival];
        if (seen.trial < trial_) {
          seen = {trial_, candidate};
          rivals_.push_back(rival);
        } else if (seen.blocker != candidate) {
          seen.blocker = none;
        }
      }
    }
  }

  /// How many unmarked candidates overlap this one, counting up to 2. `found` is one of them.
  int count_outsiders(id candidate, id& found) const {
    found = none;
    task_.work.pace(graph_.cells_of[candidate].size());
    for (const id cell : graph_.cells_of[candidate]) {
      if (cell_trials_[cell] == trial_) continue;
      for (const id other : graph_.candidates_at[cell]) {
        if (marks_[other].trial >= trial_ || other == found) continue;
        if (found != none) return 2;
        found = other;
      }
    }
    return found == none ? 0 : 1;
  }

  bool unconfined(id candidate) {
    ++trial_;
    rivals_.clear();
    for (int length = 0; length < longest_argument && candidate != none; ++length) {
      suppose(std::exchange(candidate, none));
      for (std::size_t i = rivals_.size(); i-- > 0;) {
        const id rival = rivals_[i];
        const id blocker = marks_[rival].blocker;
        if (blocker == none || !replaces(rival, blocker)) continue;
        id outsider = none;
        const int outsiders = count_outsiders(rival, outsider);
        if (outsiders == 0) return true;
        if (outsiders == 1 && candidate == none) candidate = outsider;
      }
    }
    return false;
  }

  /// A candidate with no rival is taken, unless it is a loss or its piece may run out.
  void take_lone_candidates(metered_vector<id>& taken) {
    ++trial_;
    for (id candidate = 0; candidate < graph_.candidates(); ++candidate) {
      const std::size_t piece = orientation_of(candidate).piece;
      if (is_gone(candidate) || stock_.of(piece).most != supply::endless) continue;
      id rival = none;
      if (count_outsiders(candidate, rival) > 1) continue;  // it counts itself
      if (task_.value_of(whole_.candidates[candidate]) < 0) continue;
      marks_[candidate].trial = gone;
      taken.push_back(whole_.candidates[candidate]);
      if (!stock_.empty()) stock_[piece] = stock_[piece].after(1);
    }
  }

  /// Lifts each upper limit that cannot be passed, and returns whether any limit is left.
  bool drop_idle_limits() {
    if (stock_.empty()) return false;
    metered_vector<index_t> room(stock_.size(), task_.work);
    for (id candidate = 0; candidate < graph_.candidates(); ++candidate) {
      const oriented_piece& lying = orientation_of(candidate);
      task_.work.pace();
      const index_t by_area =
          task_.area_of(static_cast<index_t>(graph_.cells())) / std::ssize(lying.offsets);
      if (!is_gone(candidate) && room[lying.piece] < by_area) ++room[lying.piece];
    }
    bool any_limited = false;
    for (id piece = 0; piece < stock_.size(); ++piece) {
      supply& left = stock_[piece];
      if (left.least > room[piece]) fail_by_supplies();
      if (left.most >= room[piece] && (task_.worths[piece].highest > 0 || left.least == 0)) {
        left.most = supply::endless;
      }
      any_limited = any_limited || left.limited();
    }
    return any_limited;
  }

  /// Moves a candidate into the component that is growing, unless it is gone.
  bool gather(id candidate) {
    if (std::exchange(marks_[candidate].trial, gone) == gone) return false;
    gathered_.push_back(candidate);
    return true;
  }

  /// Adds a component with room for what is gathered and all that it overlaps, and makes it their
  /// home.
  GRIDALG_SHARED component& grow_component(metered_vector<component>& components,
                                           const inventory& stock) {
    index_t cells = 0;
    for (std::size_t next = 0; next < gathered_.size(); ++next) {  // NOLINT(modernize-loop-convert)
      homes_[gathered_[next]] = static_cast<id>(components.size());
      task_.work.pace(graph_.cells_of[gathered_[next]].size());
      for (const id cell : graph_.cells_of[gathered_[next]]) {
        if (std::exchange(cell_trials_[cell], trial_) == trial_) continue;
        ++cells;
        task_.work.spend(graph_.candidates_at[cell].size());
        for (const id rival : graph_.candidates_at[cell]) gather(rival);
      }
    }
    component& grown = components.push_back(
        {task_.work, stock, bound_by_area(task_, task_.area_of(cells), stock)});
    grown.candidates.reserve(gathered_.size());
    gathered_.clear();
    return grown;
  }

  instance& task_;
  const component& whole_;
  inventory stock_;
  conflict_graph graph_;
  metered_vector<mark> marks_;
  metered_vector<std::uint64_t> cell_trials_;
  metered_vector<id> rivals_;
  metered_vector<id> gathered_;
  metered_vector<id> homes_;  ///< the component of each candidate
  std::uint64_t trial_ = 0;
  bool all_alike_ = task_.worths.size() == 1 && !task_.values_vary();
};

}  // namespace gridalg::detail::packing
