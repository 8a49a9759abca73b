// Shows a visitor every partition.
//
// They come in families: the strips each way and the tees of three parts, and those of the skyline
// walk. Options leave either the first three or the last empty. In the loop of a family of three
// parts, the compiler lifts out what the visitor does with the part that stays, and shares its work
// among the four tees that meet at one point.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/common/row_order.hpp>
#include <gridalg/detail/partition/enumerate/guillotine_check.hpp>
#include <gridalg/detail/partition/enumerate/skyline_walk.hpp>
#include <gridalg/detail/partition/enumerate/three_parts.hpp>
#include <gridalg/detail/partition/guillotine/any_partition.hpp>
#include <gridalg/detail/visit.hpp>
#include <gridalg/partition/partition_options.hpp>
#include <span>
#include <vector>

namespace gridalg::detail::partition::enumerate {

struct family {
  layout first;
  int layouts;  ///< from `first` on, which share their cuts
  bool walked = false;
};

inline constexpr family families[]{
    {layout::stacked, 1}, {layout::abreast, 1}, {layout::top_tee, 4}, {{}, 1, true}};

/// Fits the number of visits between two looks at the clock to the time that the visitor takes.
class visit_pacer {
 public:
  /// With `.steps` but no `.time`, where the visits stop must not depend on the clock.
  explicit visit_pacer(const limits& given)
      : left_(given.time || (given.on_progress && !given.steps) ? 0 : highest<index_t>) {}

  /// The most visits that may come next.
  index_t allowance(budget& work) {
    if (left_ == 0) look(work);
    return (std::min)(left_, longest_cut_run);
  }

  void count(index_t visits) { left_ -= stride_ > 0 ? visits : 0; }

 private:
  using clock = std::chrono::steady_clock;

  GRIDALG_COLD void look(budget& work) {
    constexpr std::chrono::milliseconds brief(1);
    work.watch_clock();
    const clock::time_point now = clock::now();
    const bool quick = stride_ > 0 && now - last_look_ < brief;
    left_ = stride_ = quick ? (std::min)(2 * stride_, longest_cut_run) : stride_ / 4 + 1;
    last_look_ = now;
  }

  index_t left_;
  index_t stride_ = 0;  // until the first look
  clock::time_point last_look_;
};

/// Yields each family's partitions in batches. It is no template, so it is compiled once for all
/// visitors.
class partition_source final : public skyline_guide {
 public:
  cut_run run;                  ///< the batch, for three parts
  std::span<const rect> found;  ///< the walk's batch of one, in cells

  GRIDALG_SHARED partition_source(shape size, part_count parts, const partition_options& options)
      : rules_(size, options),
        work_(options.limits),
        pace_(options.limits),
        walk_(rules_, parts, work_),
        is_guillotine_(work_),
        first_(work_),
        in_cells_(work_),
        guillotine_only_(options.cuts == cuts::guillotine && pinwheels_fit(rules_.units(), parts)) {
    const bool has_parts = !parts.fixed() || parts.value() > 0;
    if (checked_area(size) == 0) {
      state_ = parts.fixed() && has_parts ? state::done : state::empty_grid;
    } else if (parts.fixed() && parts.value() == 3 && rules_.allows_all() && !rules_.aligns()) {
      state_ = state::three_parts;
    } else if (has_parts) {
      start_walk(parts);
    }
  }

  /// Moves to the layout's next run of cuts, if there is one.
  GRIDALG_SHARED bool next_run(layout kind) {
    if (state_ != state::three_parts) return false;
    if (!run.advance(rules_.cells(), kind, pace_.allowance(work_))) {
      run = {};
      work_.status.fraction += 1.0 / 6;
      return false;
    }
    pace_.count(static_cast<index_t>(run.size()));
    work_.spend(run.size());
    return true;
  }

  /// Moves to the walk's next partition, if there is one.
  bool next_found() {
    if (state_ != state::walking) return std::exchange(state_, state::done) == state::empty_grid;
    pace_.allowance(work_);
    pace_.count(1);
    no_filter all;
    return !walk_.resume(all, *this);
  }

  /// Stops the walk at each partition that has the right cuts.
  bool complete(std::span<const rect> parts) override {
    if (guillotine_only_ && !is_guillotine_(parts)) return true;
    found = parts;
    if (rules_.aligns()) {
      work_.spend(parts.size());
      in_cells_.clear();
      for (const rect& part : parts) in_cells_.push_back(rules_.in_cells(part));
      found = {in_cells_.data(), in_cells_.size()};
    }
    return false;
  }

 private:
  enum class state { walking, three_parts, empty_grid, done };

  void start_walk(part_count parts) {
    if (parts.fixed() && !rules_.allows_all()) {
      if (guillotine::any_partition(rules_, parts.value(), first_)) {
        const std::vector<rect> ordered =
            in_row_order(first_.data(), first_.size(), rules_.units());
        first_.assign(ordered);
      } else if (guillotine_only_ || !rules_.limits_aspect()) {
        return;
      }
    }
    state_ = state::walking;
    walk_.restart({first_.data(), first_.size()});
  }

  part_rules rules_;
  budget work_;
  visit_pacer pace_;
  skyline_walk walk_;
  guillotine_check is_guillotine_;
  metered_vector<rect> first_;
  metered_vector<rect> in_cells_;
  bool guillotine_only_;
  state state_ = state::done;
};

// Clang would warn if a visitor were too large to unroll, which only costs a little speed.
#if GRIDALG_GNU && defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wpass-failed"
#endif

/// The visitor is called from one place, since GCC at -O2 inlines a large one only then; a loop
/// written out for each family is four times slower. Unrolling makes those loops afterwards.
template <class Visitor>
GRIDALG_INLINE bool visit_all(shape size, part_count parts, Visitor& visit,
                              const partition_options& options) {
  partition_source source(size, parts, options);
  GRIDALG_UNROLL
  for (const family& each : families) {
    while (each.walked ? source.next_found() : source.next_run(each.first)) {
      const auto [first, seconds] = each.walked ? cut_run{} : source.run;
      for (index_t second = seconds.first; second <= seconds.last; ++second) {
        GRIDALG_UNROLL
        for (int i = 0; i < each.layouts; ++i) {
          const auto kind = static_cast<layout>(static_cast<int>(each.first) + i);
          const std::array<rect, 3> three = three_parts(size, kind, first, second);
          if (!detail::visit_and_continue(visit, each.walked ? source.found : three)) return false;
        }
      }
    }
  }
  return true;
}

#if GRIDALG_GNU && defined(__clang__)
#pragma clang diagnostic pop
#endif

}  // namespace gridalg::detail::partition::enumerate
