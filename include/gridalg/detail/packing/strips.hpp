// Large-neighbourhood search: improves a packing that is too wide to prove, one strip at a time.
//
// The pieces that start in a strip are lifted, and the gap is packed as a board of its own. A
// result that is merely as good is kept too: it moves the bare cells, so that a later strip, cut
// another way, can bring them together.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/component_solver.hpp>
#include <gridalg/detail/packing/incumbent.hpp>
#include <gridalg/detail/packing/reduction.hpp>
#include <gridalg/detail/packing/schedule.hpp>

namespace gridalg::detail::packing {

class strip_search {
 public:
  strip_search(instance& task, incumbent& best, component_solver& solver)
      : task_(task), best_(best), solver_(solver) {}

  /// Cuts a component that has a value into strips, and repacks each.
  GRIDALG_SHARED void improve(component& given) {
    const adjacency strips = cut(given);
    const int128 before = *given.value;
    bool all_proven = true;
    for (id strip = 0; strip < strips.size() && !given.settled(); ++strip) {
      if (!repack(given, strips[strip])) all_proven = false;
    }
    // Strips are best about as thick as can still be proven.
    if (all_proven && *given.value == before) {
      thickness_ =
          (std::min)(thickness_ + thickness_ / 6 + 1, task_.model.rows() + task_.model.width());
    }
  }

 private:
  /// A longer strip is no harder to prove, but is the less likely to be settled in two rounds.
  static constexpr index_t lengths_per_thickness = 6;
  static constexpr int rounds_per_strip = 2;

  /// Strips lie across and down in turn, and start at a new place each time.
  adjacency cut(const component& given) {
    const rect box = task_.box_of(given.candidates);
    const index_t length = lengths_per_thickness * thickness_;
    const shape strip = ++cuts_ % 2 == 0 ? shape{thickness_, length} : shape{length, thickness_};
    const index_t scatter = cuts_ * 0x9e37'79b9 >> 8;
    const cell shift{box.rows > strip.rows ? scatter % strip.rows : 0,
                     box.cols > strip.cols ? scatter % strip.cols : 0};
    const index_t per_row = (box.cols + shift.col) / strip.cols + 1;
    adjacency homes(task_.work);
    homes.restart(given.candidates.size(), given.candidates.size());
    for (const id each : given.candidates) {
      const auto [row, col] = task_.cell_at(task_.candidates[each].position);
      homes.items.push_back(static_cast<id>((row - box.row + shift.row) / strip.rows * per_row +
                                            (col - box.col + shift.col) / strip.cols));
      homes.end_list();
      task_.work.spend(4);
    }
    adjacency strips(task_.work);
    strips.invert(homes,
                  std::size_t{1} + *std::max_element(homes.items.begin(), homes.items.end()));
    for (id& each : strips.items) each = given.candidates[each];
    return strips;
  }

  /// Returns whether the strip's best packing was found for certain.
  bool repack(component& given, id_range strip) {
    metered_vector<id> old(task_.work);
    component gap{metered_vector<id>(task_.work), given.stock};
    gap.candidates.reserve(strip.size());
    int128 gain = 0;
    for (const id candidate : strip) {
      task_.work.pace(task_.orientation_of(candidate).offsets.size());
      if (!best_.holds(candidate)) continue;
      old.push_back(candidate);
      gain -= task_.value_of(candidate);
    }
    best_.lift(old);
    for (const id candidate : strip) {
      if (best_.fits(candidate)) gap.candidates.push_back(candidate);
    }
    for (id piece = 0; piece < gap.stock.size(); ++piece) gap.stock[piece] = best_.left_of(piece);
    best_.lay(old);  // so that the packing is whole if a limit is met below

    metered_vector<id> fresh(task_.work);
    bool proven = true;
    for (component& each : reducer(task_, gap).split(fresh)) {
      metered_vector<id> found(task_.work);
      for (int round = 0; round < rounds_per_strip; ++round) {
        solver_.solve(each, effort_in(round), found);
      }
      if (!each.value) return false;
      proven = proven && each.settled();
      fresh.append(found);
    }
    for (const id candidate : fresh) gain += task_.value_of(candidate);
    if (gain >= 0) {
      *given.value += gain;
      best_.lift(old);
      best_.lay(fresh);
    }
    return proven;
  }

  instance& task_;
  incumbent& best_;
  component_solver& solver_;
  index_t thickness_ = 16;
  std::uint32_t cuts_ = 0;
};

}  // namespace gridalg::detail::packing
