// The sweep of a puzzle's board, row by row.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/layout.hpp>
#include <gridalg/detail/tiling/model/puzzle.hpp>
#include <gridalg/detail/tiling/sweep/dead_ends.hpp>
#include <gridalg/detail/tiling/sweep/mask.hpp>
#include <gridalg/detail/tiling/sweep/sweep.hpp>
#include <gridalg/grid/geometry.hpp>
#include <optional>
#include <span>

namespace gridalg::detail {

/// The sweep with the moves that tile a puzzle's board. Their tags are the layout's.
template <class Mask, class Semiring>
class tiling_sweep : public sweep<Mask, Semiring> {
 public:
  using weight_type = typename Semiring::weight;

  tiling_sweep(const puzzle& task, const Mask& zero, Semiring& semiring)
      : sweep<Mask, Semiring>(semiring, task.work),
        task_(task),
        semiring_(semiring),
        least_overhang_(zero),
        all_moves_(detail::moves_of(task, zero)),
        fitting_(all_moves_),
        pass_over_(zero) {
    task.work.reserve(3 * fitting_.size(), zero.heap_bytes());
    least_overhang_.set(task.board.reach() - 1);
    start_from(task.stock.first_mask(zero));
  }

  void start_from(const Mask& mask) { this->start(mask, task_.board.reach(), semiring_.one()); }

  void take_row(index_t row) {
    const layout& board = task_.board;
    for (index_t col = 0; col < board.width() && !this->states().empty(); ++col) {
      const index_t step = row * board.width() + col;
      if (!board.is_free(step)) {
        this->advance({&pass_over_, 1});
      } else if (task_.pockets.applies()) {
        this->advance(moves_at(step, {row, col}),
                      apply_move_without_pockets{task_.pockets.at(step, col)});
      } else {
        this->advance(moves_at(step, {row, col}));
      }
    }
  }

  /// The sum over the tilings of the rows so far that stick out nowhere and meet the supplies.
  [[nodiscard]] std::optional<weight_type> total() {
    std::optional<weight_type> sum;
    for (const auto& [mask, weight] : this->states()) {
      if (!(mask < least_overhang_)) break;
      if (!task_.stock.met(mask)) continue;
      if (sum) {
        semiring_.merge(*sum, weight);
      } else {
        sum = weight;
      }
    }
    return sum;
  }

 private:
  std::span<const sweep_move<Mask>> moves_at(index_t step, cell position) {
    if (this->states().front().mask.get(0) != 0) return {};
    const layout& board = task_.board;
    task_.work.spend(all_moves_.size());
    std::size_t count = 0;
    for (const sweep_move<Mask>& move : all_moves_) {
      if (!board.fits(board.footprint_of(move.tag), position)) continue;
      fitting_[count] = move;
      fitting_[count++].tag = board.tag_of(step, move.tag);
    }
    return {fitting_.data(), count};
  }

  const puzzle& task_;
  Semiring& semiring_;
  Mask least_overhang_;
  metered_vector<sweep_move<Mask>> all_moves_;
  metered_vector<sweep_move<Mask>> fitting_;
  sweep_move<Mask> pass_over_;
};

/// The semiring that tells only which states there are.
struct reachability {
  struct weight {};
  static weight one() { return {}; }
  static bool extend(weight /*reached*/, const auto& /*move*/) { return true; }
  static void merge(weight /*reached*/, weight /*other*/) {}
  static void collect(const auto& /*states*/) {}
};

/// Refuses a wide rectangle at once if its first row alone must outgrow the memory. Blocks of
/// columns can be filled independently, so the row has at least the product of their numbers of
/// states.
void refuse_if_too_wide(const std::same_as<puzzle> auto& task, index_t rows,
                        std::size_t state_bytes) {
  constexpr index_t block = 8;
  const layout& board = task.board;
  // A caller who sets another limit, or watches the progress, expects the sweep to run.
  if (task.work.accepts_best_so_far() || !task.stock.unlimited() || !board.is_rectangle() ||
      board.width() < 3 * block || rows < 2 * block) {
    return;
  }
  const shape size = board.way() == heading::down ? shape{rows, block} : shape{block, rows};
  const auto narrow = start_of_strip(size, board.way(), task.pieces, task.work);
  if (narrow.stock.bits() > word_bits) return;
  reachability semiring;
  tiling_sweep first(narrow, bit_mask<1>{}, semiring);
  first.take_row(0);
  const index_t blocks = board.width() / block;
  const double states =
      std::pow(static_cast<double>(first.states().size()), static_cast<double>(blocks));
  if (states * static_cast<double>(state_bytes) > static_cast<double>(task.work.bytes_left()))
    task.work.out_of_memory(0);
}

/// The semiring's sum over all tilings; none if there is no tiling.
template <class Semiring>
std::optional<typename Semiring::weight> sum_over_tilings(const puzzle& task, Semiring& semiring) {
  if (task.plainly_impossible()) return std::nullopt;
  return detail::with_mask(task.stock.bits(), [&](const auto& zero) {
    tiling_sweep rows(task, zero, semiring);
    const index_t last = task.board.rows();
    detail::refuse_if_too_wide(task, last, sizeof(rows.states()[0]));
    for (index_t row = 0; row < last; ++row) {
      task.work.status.fraction = static_cast<double>(row) / static_cast<double>(last);
      rows.take_row(row);
    }
    return rows.total();
  });
}

}  // namespace gridalg::detail
