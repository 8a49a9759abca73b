// Large-neighbourhood search: improves a packing that is too wide to prove, by solving a few of its
// candidates anew. They are those that start in a strip, or those of the packing and of another.
//
// A result that is merely as good is kept too: it moves the bare cells, so that a later strip, cut
// another way, can bring them together.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/annealing.hpp>
#include <gridalg/detail/packing/component_solver.hpp>
#include <gridalg/detail/packing/incumbent.hpp>
#include <gridalg/detail/packing/reduction.hpp>
#include <gridalg/detail/packing/schedule.hpp>
#include <gridalg/detail/tiling/search/random_choice.hpp>
#include <utility>

namespace gridalg::detail::packing {

class local_search {
 public:
  local_search(instance& task, incumbent& best, component_solver& solver)
      : task_(task), best_(best), solver_(solver) {
    for (const oriented_piece& lying : task.orientations)
      thickness_ = (std::max)(thickness_,
                              sides_per_thickness * (std::max)(lying.size.rows, lying.size.cols));
  }

  /// Cuts a component that has a value into strips, and repacks each.
  GRIDALG_SHARED void repack_strips(component& given) {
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

  /// Anneals a component that has a value, and keeps the best parts of the old packing and the new.
  /// The first time, the old one is taken to be too poor to guide it or to lend any part.
  GRIDALG_SHARED void blend(component& given, index_t iterations) {
    const bool is_guided = std::exchange(given.is_annealed, true);
    const metered_vector<id> fresh =
        anneal(task_, given, is_guided ? &best_ : nullptr, iterations, random_);
    metered_vector<id> both(task_.work);
    best_.list_laid(given.candidates, both);
    best_.offer(given, fresh);
    if (!is_guided) return;
    metered_vector<char> is_chosen(task_.candidates.size(), task_.work);
    for (const id candidate : both) is_chosen[candidate] = 1;
    for (const id candidate : fresh) is_chosen[candidate] = 1;
    both.clear();
    for (const id candidate : given.candidates) {
      task_.work.spend();
      if (is_chosen[candidate] != 0 || best_.holds(candidate)) both.push_back(candidate);
    }
    repack(given, both);
  }

 private:
  /// A longer strip is no harder to prove, but is the less likely to be settled in two rounds.
  static constexpr index_t lengths_per_thickness = 6;
  static constexpr index_t sides_per_thickness = 4;  // at the least, for large pieces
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

  /// Solves these candidates anew, with all others held. Returns whether their best packing was
  /// found for certain.
  GRIDALG_SHARED bool repack(component& given, id_range some) {
    metered_vector<id> old(task_.work);
    component gap{metered_vector<id>(task_.work), given.stock};
    gap.candidates.reserve(some.size());
    best_.list_laid(some, old);
    best_.lift(old);
    for (const id candidate : some) {
      if (best_.fits(candidate)) gap.candidates.push_back(candidate);
    }
    for (id piece = 0; piece < gap.stock.size(); ++piece) gap.stock[piece] = best_.left_of(piece);
    best_.lay(old);  // so that the packing is whole if a limit is met below

    metered_vector<id> fresh(task_.work);
    metered_vector<component> parts = reducer(task_, gap).split(fresh);
    exchange(given, fresh, fresh);
    bool proven = true;
    for (component& each : parts) {
      best_.list_laid(each.candidates, old);
      each.floor = worth_of(old);
      for (int round = 0; round < rounds_per_strip; ++round)
        solver_.solve(each, effort_in(round), fresh);
      proven = proven && each.settled();
      if (each.value && *each.value >= worth_of(old)) exchange(given, old, fresh);
    }
    return proven;
  }

  [[nodiscard]] int128 worth_of(id_range some) const {
    int128 total = 0;
    for (const id candidate : some) total += task_.value_of(candidate);
    return total;
  }

  GRIDALG_SHARED void exchange(component& given, id_range old, id_range fresh) {
    *given.value -= best_.value();
    best_.lift(old);
    best_.lay(fresh);
    *given.value += best_.value();
  }

  instance& task_;
  incumbent& best_;
  component_solver& solver_;
  index_t thickness_ = task_.orientations.size() <= 2 ? 20 : 16;  // what two rounds mostly settle
  std::uint32_t cuts_ = 0;
  tiling::search::random_choice random_;
};

}  // namespace gridalg::detail::packing
