// One tiling problem made ready, and the sweep of its whole board.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/tiling/dead_ends.hpp>
#include <gridalg/tiling/layout.hpp>
#include <gridalg/tiling/mask.hpp>
#include <gridalg/tiling/piece.hpp>
#include <gridalg/tiling/placement.hpp>
#include <gridalg/tiling/supplies.hpp>
#include <gridalg/tiling/sweep.hpp>
#include <optional>
#include <span>
#include <vector>

namespace gridalg::detail {

/// The pieces and the budget must outlive it.
struct puzzle {
  budget& work;
  piece_list pieces;
  layout board;
  supplies stock;
  pocket_test pockets{board};

  puzzle(const grid<bool>& cells, piece_list kinds, budget& account)
      : work(account),
        pieces(kinds),
        board(cells, kinds, heading::best, account),
        stock(kinds, board.area(), board.reach(), account) {}

  /// For cells that are only the start of a strip of `area` cells.
  puzzle(const grid<bool>& cells, piece_list kinds, budget& account, heading way, index_t area)
      : work(account),
        pieces(kinds),
        board(cells, kinds, way, account),
        stock(kinds, area, board.reach(), account) {}

  puzzle(const puzzle&) = delete;
  puzzle& operator=(const puzzle&) = delete;

  [[nodiscard]] bool plainly_impossible() const {
    return area_rules_out(board.area(), pieces) || colours_rule_out(board);
  }
};

enum class search_outcome { found, exhausted, paused };

/// An empty vector to return a tiling in, whose room counts against the budget.
inline std::vector<placement> room_for_tiling(std::size_t pieces, budget& work) {
  work.reserve(pieces, sizeof(placement));
  std::vector<placement> placed;
  placed.reserve(pieces);
  return placed;
}

/// The moves of all footprints, wherever they may fit. Each has its piece's value for a cost, and
/// the footprint's index for a tag.
template <class Mask>
metered_vector<sweep_move<Mask>> moves_of(const puzzle& task, const Mask& zero) {
  metered_vector<sweep_move<Mask>> moves(task.work);
  moves.reserve(task.board.footprints().size());
  for (index_t index = 0; const layout::footprint& print : task.board.footprints()) {
    task.work.reserve(6, zero.heap_bytes());  // two moves of three masks
    sweep_move<Mask> move(zero);
    for (const index_t offset : print.offsets) move.cover(offset);
    move.cost = task.pieces[static_cast<std::size_t>(print.placed.piece)].value();
    move.tag = index++;
    task.stock.append(moves, move, print.placed.piece);
  }
  return moves;
}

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

/// The semiring's sum over all tilings; none if there is no tiling.
template <class Semiring>
std::optional<typename Semiring::weight> sum_over_tilings(const puzzle& task, Semiring& semiring) {
  if (task.plainly_impossible()) return std::nullopt;
  return detail::with_mask(task.stock.bits(), [&](const auto& zero) {
    tiling_sweep rows(task, zero, semiring);
    const index_t last = task.board.rows();
    for (index_t row = 0; row < last; ++row) {
      task.work.status.fraction = static_cast<double>(row) / static_cast<double>(last);
      rows.take_row(row);
    }
    return rows.total();
  });
}

}  // namespace gridalg::detail
