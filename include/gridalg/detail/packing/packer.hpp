// A problem's best packing so far and its bound, which close in on each other.
//
// Layouts that need no candidates come first (layouts.hpp), and may meet the bound by area. If not,
// candidates that a best packing can do without are dropped (offsets.hpp, dominance.hpp,
// reduction.hpp), and the rest fall apart into components. Each is swept (beam.hpp) under a bound
// from the duals of its relaxation (duals.hpp), with more and more room and cuts
// (zero_half_cuts.hpp), until the best packing meets the bound (search.hpp). One that is too wide
// for that is left to branch_and_cut.hpp and local_search.hpp.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/dominance.hpp>
#include <gridalg/detail/packing/incumbent.hpp>
#include <gridalg/detail/packing/instance.hpp>
#include <gridalg/detail/packing/layouts.hpp>
#include <gridalg/detail/packing/matching.hpp>
#include <gridalg/detail/packing/search.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/placement.hpp>
#include <optional>
#include <vector>

namespace gridalg::detail::packing {

/// Lists the instance's candidates. Those that are sure go to `taken`, and the others are returned.
GRIDALG_SHARED inline component find_candidates(instance& task, metered_vector<id>& taken) {
  component rest{task.work, task.stock};
  if (task.orientations.empty()) return rest;
  index_t cells = task.model.area();
  candidate_planes(task).list_candidates([&](id index, bool alone) {
    const oriented_piece& lying = task.orientation_of(index);
    const bool sure = alone && !task.stock.of(lying.piece).limited();
    (sure ? taken : rest.candidates).push_back(index);
    if (sure) cells -= std::ssize(lying.offsets);
  });
  if (!rest.candidates.empty()) rest.bound = bound_by_area(task, cells, task.stock);
  return rest;
}

/// Any call may throw no_solution, if no packing has the least supplies.
class packer {
 public:
  /// The problem must outlive it, and has the budget. It heads down, unless the aim is every cell.
  GRIDALG_SHARED packer(const problem& model, aim wanted)
      : task_(model, wanted), layouts_(task_, wanted), best_(task_), open_(model.work) {
    if (wanted == aim::every_cell) wanted_ = model.area();
    if (wanted != aim::least_supplies) return;
    wanted_ = 0;
    for (const piece& kind : model.pieces) *wanted_ += int128(kind.at_least()) * kind.area();
  }

  GRIDALG_SHARED ~packer() = default;

  /// The plain layouts, unless the board is so small that they can wait until they are needed.
  void lay_out() {
    const std::uint64_t may_wait = task_.model.is_rectangle() ? tiny_size : small_size;
    if (!layouts_.has_plain() && size() > may_wait && !is_settled()) layouts_.try_plain();
  }

  /// Goes on until it is settled, or to the end of a round after that step. It gives up for good
  /// where a proof would take many more steps than its patience.
  GRIDALG_SHARED void resume(std::uint64_t pause_at = highest<std::uint64_t>,
                             std::uint64_t patience = highest<std::uint64_t>,
                             bool reports_progress = false) {
    budget& work = task_.work;
    if (!has_begun_) begin(patience, reports_progress);
    while (search_ && !is_settled() && work.spent() <= pause_at) {
      const std::uint64_t start = work.spent();
      const bool has_hope = search_->run_round(patience);
      update_bound();
      if (is_settled() || !has_hope) return search_.reset();
      if (!layouts_.has_plain()) {
        layouts_.try_plain();
        layouts_.take_turn(first_turn());
        layouts_.try_tiling(first_turn());
      } else {
        const std::uint64_t steps = (work.spent() - start) / layouts_share;
        layouts_.take_turn(steps);
        layouts_.try_tiling(steps);
      }
      if (!is_settled() && !search_leads()) search_->start_from(layouts_.best);
    }
  }

  /// Makes the best of a search that a limit has ended.
  GRIDALG_COLD void wind_up() {
    task_.work.stop();
    search_.reset();
    layouts_.give_up_tiling();
    update_bound();
    for (component& each : open_) {
      if (!each.value && best_.has_room()) best_.fill(each);
    }
    open_.clear();
    try {
      if (!layouts_.has_plain() && size() <= small_size && !is_settled()) layouts_.try_plain();
    } catch (const limit_exceeded&) {  // NOLINT(bugprone-empty-catch): what there is will do
    }
  }

  /// Whether the packing is proven to be the best, or what was aimed for is out of reach.
  [[nodiscard]] GRIDALG_SHARED bool is_settled() const {
    return (has_packing() && units() >= layouts_.bound) || (wanted_ && bound() < *wanted_);
  }

  /// Whether there is one that has the least supplies.
  [[nodiscard]] bool has_packing() const { return layouts_.value || best_.meets_least_supplies(); }
  [[nodiscard]] bool meets_aim() const { return has_packing() && wanted_ && value() == *wanted_; }
  [[nodiscard]] int128 value() const { return task_.true_value(units()); }
  [[nodiscard]] int128 bound() const { return task_.true_value(layouts_.bound); }

  [[nodiscard]] GRIDALG_SHARED std::vector<placement> placements() const {
    const bool searched = search_leads();
    std::vector<placement> placed =
        task_.model.room_for_placements(searched ? best_.size() : layouts_.best.size());
    const metered_vector<candidate>& all = searched ? task_.candidates : layouts_.best;
    for (id index = 0; (!searched || best_.has_room()) && index < all.size(); ++index) {
      if (!searched || best_.holds(index)) placed.push_back(task_.placement_of(all[index]));
    }
    return placed;
  }

 private:
  /// Sizes count the cells of all orientations at all positions. The search settles a tiny board
  /// sooner than the layouts, and often a small one with flaws.
  static constexpr std::uint64_t tiny_size = 1 << 11;
  static constexpr std::uint64_t small_size = 1 << 17;
  /// The first turn of the layouts is about as long as the search's first round would be.
  static constexpr std::uint64_t first_turn_per_size = 32;
  static constexpr std::uint64_t size_of_longest_turn = 1 << 20;
  static constexpr std::uint64_t size_per_cell = 4;  // that lengthens it
  static constexpr std::uint64_t layouts_share = 8;  // of each later round
  /// A first round takes more steps than this for each cell of each candidate.
  static constexpr std::uint64_t least_steps_per_size = 32;

  [[nodiscard]] std::uint64_t size() const {
    return static_cast<std::uint64_t>(task_.model.positions()) *
           (std::min<std::uint64_t>)(task_.total_area, none);
  }

  [[nodiscard]] bool search_leads() const {
    return !layouts_.value || (best_.meets_least_supplies() && best_.value() >= *layouts_.value);
  }
  [[nodiscard]] int128 units() const { return search_leads() ? best_.value() : *layouts_.value; }

  [[nodiscard]] std::uint64_t first_turn() const {
    const auto cells = static_cast<std::uint64_t>(task_.model.positions());
    return (std::min)(size(), size_of_longest_turn + size_per_cell * cells) * first_turn_per_size;
  }

  void begin(std::uint64_t patience, bool reports_progress) {
    has_begun_ = true;
    lay_out();
    if (layouts_.has_plain()) layouts_.take_turn(first_turn());
    if (task_.model.is_rectangle()) layouts_.try_tiling(first_turn());
    if (is_settled()) return;
    if (reports_progress) report_layouts();
    keep_to_normal_offsets(task_);
    metered_vector<id> taken(task_.work);
    component rest = find_candidates(task_, taken);
    best_.make_room();
    best_.lay(taken);
    if (!rest.candidates.empty()) {
      open_.push_back(std::move(rest));
      sure_ = best_.value();
      if (!solve_by_matching(task_, open_.front(), best_))
        return search_on(patience, reports_progress);
      open_.clear();
    }
    if (!best_.meets_least_supplies()) fail_by_supplies();
    layouts_.bound = best_.value();
  }

  void search_on(std::uint64_t patience, bool reports_progress) {
    const std::uint64_t covered = task_.size_of(open_.front().candidates);
    if (covered >= none || covered > patience / least_steps_per_size) return;
    search_.emplace(task_, best_, open_, sure_, layouts_, reports_progress);
    // Flaws rule out most tilings, and the reductions have now told.
    update_bound();
    if (!task_.model.is_rectangle()) layouts_.try_tiling(first_turn());
  }

  GRIDALG_COLD void report_layouts() {
    task_.work.status.bound = static_cast<double>(bound());
    if (has_packing()) task_.work.status.best = static_cast<double>(value());
  }

  void update_bound() {
    if (!sure_) return;
    int128 total = *sure_;
    for (const component& each : open_) total += each.bound;
    layouts_.bound = (std::min)(layouts_.bound, total);
  }

  instance task_;
  layouts layouts_;
  incumbent best_;
  metered_vector<component> open_;
  std::optional<int128> sure_;    ///< the value of all but the open components
  std::optional<int128> wanted_;  ///< the true value that is aimed for, unless that is the most
  std::optional<search> search_;
  bool has_begun_ = false;
};

}  // namespace gridalg::detail::packing
