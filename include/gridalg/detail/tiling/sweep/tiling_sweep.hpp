// The sweep of a board with the moves that tile it, row by row.
#pragma once

#include <cmath>
#include <cstddef>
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
  [[nodiscard]] weighted_run<weight> states() const { return sweep_.states(); }
  void start_from(std::span<const word> mask) {
    sweep_.start(mask, task_.reach(), semiring_.one());
  }

  GRIDALG_SHARED void take_row(index_t row) {
    for (index_t col = 0; col < task_.width() && states().size > 0; ++col) {
      const index_t position = row * task_.width() + col;
      list_moves(position, {row, col});
      const bool has_test = moves_.pockets.applies() && task_.free()[position];
      const auto test = has_test ? moves_.pockets.at(position, col) : pocket_test::window{};
      sweep_.advance(fitting_, apply_move_without_pockets{has_test ? &test : nullptr});
    }
  }

  /// The sum over the tilings of the rows so far that stick out nowhere and meet the supplies.
  [[nodiscard]] GRIDALG_SHARED std::optional<weight> total() {
    const std::size_t flush = states().count_below(least_overhang_.data(), words());
    std::optional<weight> sum;
    for (std::size_t i = 0; i < flush; ++i) {
      task_.work.pace(task_.stock.size());
      if (!moves_.counters.are_met(states().mask(i))) continue;
      if (sum) {
        semiring_.merge(*sum, states().weight(i));
      } else {
        sum = states().weight(i);
      }
    }
    return sum;
  }

 private:
  void list_moves(index_t position, cell first) {
    fitting_.restart(words());
    if (*states().mask(0) >= top_bit) return;  // every state waits
    if (!task_.free()[position]) return fitting_.add(untagged).cover(0);
    const move_list& all = moves_.all;
    task_.work.spend(all.size());
    for (std::size_t index = 0; index < all.size(); ++index) {
      const index_t orientation = all[index].tag;
      const oriented_piece& lying = task_.orientations[static_cast<std::size_t>(orientation)];
      task_.work.pace(lying.offsets.size() + words());
      if (task_.fits(lying, first)) fitting_.add(all, index, task_.tag_of(position, orientation));
    }
  }

  const problem& task_;
  Semiring& semiring_;
  tiling_moves moves_;
  move_list fitting_;
  profile_sweep<Semiring> sweep_;
  metered_vector<word> least_overhang_;
};

/// Refuses a wide rectangle at once if its first row alone must outgrow the memory. Blocks of
/// columns can be filled independently, so the row has at least the product of their numbers of
/// states.
template <class Weight>
GRIDALG_SHARED void refuse_if_too_wide(const problem& task, index_t rows) {
  constexpr index_t block = 8;
  // A caller who sets another limit, or watches the progress, expects the sweep to run.
  if (task.work.accepts_best_so_far() || !task.stock.empty() || !task.is_rectangle() ||
      task.width() < 3 * block || rows < 2 * block) {
    return;
  }
  const shape size = task.way() == heading::down ? shape{rows, block} : shape{block, rows};
  const problem narrow = start_of_strip(size, task.way(), task.pieces, task.work);
  if (narrow.reach() > word_bits) return;
  word_counting counts(task.work);
  tiling_sweep first(narrow, counts);
  first.take_row(0);
  const index_t blocks = task.width() / block;
  const double states =
      std::pow(static_cast<double>(first.states().size), static_cast<double>(blocks));
  const double bytes =
      states * static_cast<double>(sizeof(word) * state_words<Weight>(words_for(task.reach())));
  if (bytes > static_cast<double>(task.work.bytes_left())) task.work.out_of_memory(bytes);
}

/// The semiring's sum over all tilings; none if there is no tiling.
template <class Semiring>
std::optional<typename Semiring::weight> sum_over_tilings(const problem& task, Semiring& semiring) {
  if (plainly_has_no_tiling(task)) return std::nullopt;
  refuse_if_too_wide<typename Semiring::weight>(task, task.rows());
  tiling_sweep rows(task, semiring);
  for (index_t row = 0; row < task.rows() && rows.states().size > 0; ++row) {
    task.work.status.fraction = static_cast<double>(row) / static_cast<double>(task.rows());
    rows.take_row(row);
  }
  return rows.total();
}

}  // namespace gridalg::detail::tiling::sweep
