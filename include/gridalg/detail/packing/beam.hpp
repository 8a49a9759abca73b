// Beam search: one pass of the sweep over a component, which keeps only so many states.
//
// Each open cell holds one bit of the mask, and hands it on when it is taken. A state that is
// dropped for room can still lead to no more than the duals' total less its loss, so every pass
// gives a bound, and one that drops nothing of promise is a proof.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/component.hpp>
#include <gridalg/detail/packing/conflict_graph.hpp>
#include <gridalg/detail/packing/duals.hpp>
#include <gridalg/detail/packing/most_value.hpp>
#include <gridalg/detail/sort.hpp>
#include <gridalg/detail/tiling/sweep/profile_sweep.hpp>
#include <gridalg/detail/tiling/sweep/supply_counters.hpp>

namespace gridalg::detail::packing {

class beam {
 public:
  explicit beam(const instance& task)
      : task_(task),
        semiring_{task.work},
        sweep_(semiring_, task.work),
        moves_(task.work),
        first_mask_(task.work),
        bits_(task.work),
        free_bits_(task.work),
        penalties_(task.work) {}

  /// Tightens the component's bound. If it finds a better packing, it sets the component's value
  /// and `found`, and returns true. Cells are taken as the graph numbers them; `duals` may be null.
  GRIDALG_SHARED bool run(component& given, const conflict_graph& graph, const dual_solution* duals,
                          std::size_t width, metered_vector<id>& found) {
    const sweep::supply_counters counters(given.stock, given.widest);
    semiring_.most_loss =
        duals == nullptr ? no_loss_known : duals->total - duals->scale.least_above(given.to_beat());
    start(counters, graph.cells());
    const parity_check* due = duals == nullptr ? nullptr : duals->parities.checks.begin();
    const parity_check* const last = duals == nullptr ? nullptr : duals->parities.checks.end();
    for (id cell = 0; cell < graph.cells() && sweep_.states().size > 0; ++cell) {
      make_moves(given, graph, duals, counters, cell);
      sweep_.advance(moves_);
      for (; due != last && due->cell == cell; ++due) check(*due);
      if (sweep_.states().size > width) narrow(width);
    }

    const bool improved = take_best(given, counters, found);
    if (least_dropped_ == no_loss_known) {
      given.tighten(given.to_beat());
    } else if (duals != nullptr) {
      given.tighten(
          (std::max)(given.to_beat(), duals->scale.to_bound(duals->total - least_dropped_)));
    }
    return improved;
  }

 private:
  static constexpr std::int64_t no_loss_known = highest<std::int64_t>;

  void start(const sweep::supply_counters& counters, id cells) {
    first_mask_.clear();
    first_mask_.resize(counters.words());
    counters.start(first_mask_.data());
    semiring_.paths.clear();
    sweep_.start(first_mask_, 0, {});
    bits_.assign(cells, none);
    free_bits_.clear();
    bits_used_ = 0;
    least_dropped_ = no_loss_known;
  }

  index_t bit_of(id cell) {
    id& bit = bits_[cell];
    if (bit == none && free_bits_.empty()) {
      bit = bits_used_++;
    } else if (bit == none) {
      bit = free_bits_.back();
      free_bits_.pop_back();
    }
    return static_cast<index_t>(bit);
  }

  sweep::new_move add_move(const most_value::factor& factor, index_t tested_bit) {
    const sweep::new_move move = moves_.add(std::ssize(semiring_.factors));
    semiring_.factors.push_back(factor);
    sweep::set_bits(move.tested, tested_bit);
    return move;
  }

  /// A move for each candidate that starts at the cell, one that leaves it bare, and one for the
  /// states that cover it already. Every move leaves the cell's bit clear.
  GRIDALG_SHARED void make_moves(const component& given, const conflict_graph& graph,
                                 const dual_solution* duals, const sweep::supply_counters& counters,
                                 id cell) {
    const index_t bit = bit_of(cell);
    moves_.restart(counters.words());
    semiring_.factors.clear();
    for (const id local : graph.candidates_at[cell]) {
      const auto cells = graph.cells_of[local];
      task_.work.pace(cells.size() + counters.words());
      if (cells.front() != cell) continue;
      const id index = given.candidates[local];
      most_value::factor factor{.value = task_.value_of(index),
                                .candidate = static_cast<index_t>(index)};
      if (duals != nullptr) {
        factor.cost = duals->placed[local];
        factor.flips = duals->parities.flips[local];
      }
      const sweep::new_move place = add_move(factor, bit);
      for (const id later : id_range(cells.begin() + 1, cells.end())) place.cover(bit_of(later));
      counters.count_last(moves_, task_.orientation_of(index).piece);
    }
    add_move({.cost = duals == nullptr ? reduced_cost{} : duals->bare[cell]}, bit);
    const sweep::new_move covered = add_move({}, bit);
    sweep::set_bits(covered.expected, bit);
    sweep::set_bits(covered.added, bit, ~word{0});  // takes the bit away
    free_bits_.push_back(static_cast<id>(bit));
  }

  GRIDALG_SHARED void check(const parity_check& due) {
    const auto states = sweep_.states();
    for (std::size_t i = 0; i < states.size; ++i) {
      task_.work.spend();
      most_value::weight& weight = states.weight(i);
      const std::int64_t loss = ((weight.parities & due.bit) != 0) == due.odd ? 0 : due.dual;
      weight.cost = {weight.cost.loss + loss, weight.cost.penalty + loss};
      weight.parities &= ~due.bit;
    }
  }

  /// Keeps the best three quarters of `width`, so that the next few steps need no narrowing.
  GRIDALG_SHARED void narrow(std::size_t width) {
    const auto states = sweep_.states();
    penalties_.clear();
    for (std::size_t i = 0; i < states.size; ++i) {
      task_.work.spend(2);
      penalties_.push_back(states.weight(i).cost.penalty);
    }
    const auto worst = select_key(penalties_.data(), states.size, width / 4 * 3, task_.work);
    auto ties = static_cast<index_t>(worst.equal_before);
    std::int64_t least = least_dropped_;
    sweep_.retain([&](const most_value::weight& weight) {
      const bool kept =
          weight.cost.penalty < worst.key || (weight.cost.penalty == worst.key && ties-- > 0);
      least = (std::min)(least, kept ? no_loss_known : weight.cost.loss);
      return kept;
    });
    least_dropped_ = least;
  }

  bool take_best(component& given, const sweep::supply_counters& counters,
                 metered_vector<id>& found) const {
    const auto states = sweep_.states();
    int128 best = given.to_beat();
    std::size_t chosen = states.size;
    for (std::size_t i = 0; i < states.size; ++i) {
      task_.work.pace();
      const int128 value = states.weight(i).value();
      if (value <= best || !counters.are_met(states.mask(i))) continue;
      best = value;
      chosen = i;
    }
    if (chosen == states.size) return false;
    found.clear();
    semiring_.paths.trace(states.weight(chosen).path,
                          [&](index_t index) { found.push_back(static_cast<id>(index)); });
    given.value =
        best;  // last, since it must never tell of a packing that a limit kept from being laid
    return true;
  }

  const instance& task_;
  most_value semiring_;
  sweep::profile_sweep<most_value> sweep_;
  sweep::move_list moves_;
  metered_vector<word> first_mask_;
  metered_vector<id> bits_;  ///< of each cell; none until it opens
  metered_vector<id> free_bits_;
  id bits_used_ = 0;
  metered_vector<std::int64_t> penalties_;
  std::int64_t least_dropped_ = no_loss_known;  ///< the least loss of a state that had no room
};

}  // namespace gridalg::detail::packing
