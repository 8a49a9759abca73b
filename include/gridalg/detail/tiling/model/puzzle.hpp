// One tiling problem made ready, and what all searches of it share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/layout.hpp>
#include <gridalg/detail/tiling/sweep/dead_ends.hpp>
#include <gridalg/detail/tiling/sweep/mask.hpp>
#include <gridalg/detail/tiling/sweep/supplies.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/tiling/board.hpp>
#include <gridalg/tiling/piece.hpp>
#include <gridalg/tiling/placement.hpp>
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

  [[nodiscard]] const piece& piece_of(const layout::footprint& print) const {
    return pieces[static_cast<std::size_t>(print.placed.piece)];
  }

  [[nodiscard]] bool plainly_impossible() const {
    return area_rules_out(board.area(), pieces) || colours_rule_out(board);
  }
};

/// The start of a strip: two rows more than any piece of the first row can reach, so that its moves
/// and its pockets are those of every row.
inline puzzle start_of_strip(shape size, heading way, piece_list pieces, budget& work) {
  const index_t area = checked_area(size, "board");
  index_t& length = way == heading::down ? size.rows : size.cols;
  index_t longest = 0;
  for (const piece& kind : pieces) {
    for (const orientation& lying : kind.orientations()) {
      longest = (std::max)(longest, way == heading::down ? lying.size.rows : lying.size.cols);
    }
  }
  length = (std::min)(length, longest) + 2;
  return {detail::read_board(size, work), pieces, work, way, area};
}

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
    move.cost = task.piece_of(print).value();
    move.tag = index++;
    task.stock.append(moves, move, print.placed.piece);
  }
  return moves;
}

}  // namespace gridalg::detail
