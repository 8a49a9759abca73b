// The sweep of a board with the moves that tile it, row by row.
#pragma once

#include <cmath>
#include <cstddef>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/detail/tiling/sweep/counting.hpp>
#include <gridalg/detail/tiling/sweep/profile_sweep.hpp>
#include <gridalg/detail/tiling/sweep/tiling_moves.hpp>
#include <optional>
#include <span>

namespace gridalg::detail::tiling::sweep {

/// The moves' tags are those of the problem's candidates.
template <class Semiring>
class tiling_sweep {
 public:
  using weight = typename Semiring::weight;

  GRIDALG_SHARED tiling_sweep(const problem& task, Semiring& semiring)
      : task_(task),
        semiring_(semiring),
        moves_(task),
        fitting_(task.work),
        sweep_(semiring, task.work),
        least_overhang_(words(), task.work) {
    set_bits(least_overhang_.data(), task.reach() - 1);
    start_from(moves_.first_mask);
  }

  [[nodiscard]] std::size_t words() const { return moves_.all.words(); }
  [[nodiscard]] const tiling_moves& moves() const { return moves_; }
  [[nodiscard]] weighted_run<weight> states() const { return sweep_.states(); }

  void start_from(std::span<const word> mask) {
    sweep_.start(mask, task_.reach(), semiring_.one());
  }

  /// Returns false once there are over `most_states`. The next call then goes on with the row.
  GRIDALG_SHARED bool take_row(index_t row, std::size_t most_states = highest<std::size_t>) {
    for (; col_ < task_.width() && states().size > 0; ++col_) {
      if (states().size > most_states) return false;
      take_cell({row, col_});
    }
    col_ = 0;
    return true;
  }

  /// Calls visit(mask, weight) for the tilings of the rows so far that stick out nowhere and meet
  /// the supplies.
  template <class Visit>
  void for_each_complete(Visit visit) const {
    const std::size_t flush = states().count_below(least_overhang_.data(), words());
    for (std::size_t i = 0; i < flush; ++i) {
      task_.work.pace(task_.stock.size());
      if (moves_.counters.are_met(states().mask(i))) visit(states().mask(i), states().weight(i));
    }
  }

 private:
  void take_cell(cell here) {
    const index_t position = here.row * task_.width() + here.col;
    if (*states().mask(0) < top_bit) {
      moves_.list_at(task_, here, fitting_);
    } else {
      fitting_.restart(words());  // every state waits
    }
    sweep_.advance(fitting_, apply_move_without_pockets{moves_.pockets.at(position, here.col)});
  }

  const problem& task_;
  Semiring& semiring_;
  tiling_moves moves_;
  move_list fitting_;
  profile_sweep<Semiring> sweep_;
  metered_vector<word> least_overhang_;
  index_t col_ = 0;
};

/// Refuses a wide rectangle at once if its first row alone must outgrow the memory. Blocks of
/// columns can be filled independently, so the row has at least the product of their numbers of
/// states.
template <class Weight>
GRIDALG_SHARED void refuse_if_too_wide(const problem& task, index_t rows) {
  constexpr index_t block = 8;
  // A caller who sets another limit, or watches the progress, expects the sweep to run.
  if (task.work.accepts_best_so_far() || !task.stock.empty() || !task.is_rectangle() ||
      task.has_allowed() || task.width() < 3 * block || rows < 2 * block) {
    return;
  }
  double states = 1;
  for (const index_t cols : {block, task.width() % block}) {
    const shape size = task.way() == heading::down ? shape{rows, cols} : shape{cols, rows};
    const problem narrow = start_of_strip(size, task.way(), task.pieces, task.work);
    if (narrow.reach() > word_bits) return;
    word_counting counts(task.work);
    tiling_sweep first(narrow, counts);
    first.take_row(0);
    const index_t blocks = cols == block ? task.width() / block : first.states().size > 0 ? 1 : 0;
    states *= std::pow(static_cast<double>(first.states().size), static_cast<double>(blocks));
  }
  const double bytes =
      states * static_cast<double>(sizeof(word) * state_words<Weight>(words_for(task.reach())));
  if (bytes > static_cast<double>(task.work.bytes_left())) task.work.out_of_memory(bytes);
}

/// The semiring's sum over all tilings; none if there is no tiling. When the states first pass
/// `crowd`, it calls hand_over(moves), and gives none if that returns true.
template <class Semiring, class HandOver>
std::optional<typename Semiring::weight> sum_over_tilings(const problem& task, Semiring& semiring,
                                                          std::size_t crowd,
                                                          const HandOver& hand_over) {
  using weight = typename Semiring::weight;
  if (plainly_has_no_tiling(task)) return std::nullopt;
  tiling_sweep rows(task, semiring);
  for (index_t row = 0; row < task.rows() && rows.states().size > 0; ++row) {
    task.work.status.fraction = static_cast<double>(row) / static_cast<double>(task.rows());
    for (; !rows.take_row(row, crowd); crowd = highest<std::size_t>) {
      if (hand_over(rows.moves())) return std::nullopt;
      refuse_if_too_wide<weight>(task, task.rows());
    }
  }
  std::optional<weight> sum;
  rows.for_each_complete(
      [&](const word* /*mask*/, const weight& part) { sweep::add_to(sum, part, semiring); });
  return sum;
}

}  // namespace gridalg::detail::tiling::sweep
