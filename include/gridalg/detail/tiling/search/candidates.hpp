// For the depth-first search, the moves that fit the board at a position. A table for every
// position would outgrow a large board, but the search stays among the last few. So they share a
// ring of slots, and one is filled when it is asked for.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/sweep/tiling_moves.hpp>
#include <gridalg/tiling/placement.hpp>
#include <new>
#include <span>

namespace gridalg::detail::tiling::search {

/// A move, with what is the same at every position.
struct piece_move {
  sweep::move masks;
  const oriented_piece* lying;
  placement at_corner;  ///< with the piece's first cell at position 0
};

/// A move that fits, with the first word of each of its masks at hand.
struct candidate {
  word tested;
  word expected;
  word added;
  const piece_move* move;
};

struct site {
  cell shift;                             ///< from position 0, in the caller's axes
  std::span<const candidate> candidates;  ///< the most urgent first
  sweep::pocket_test::window pockets;

  void place(const candidate& option, placement& placed) const {
    const placement& first = option.move->at_corner;
    placed = first;
    placed.origin = {first.origin.row + shift.row, first.origin.col + shift.col};
  }
};

class candidate_cache {
 public:
  GRIDALG_SHARED candidate_cache(const problem& task, const sweep::tiling_moves& moves)
      : task_(task),
        moves_(moves),
        order_(task.work),
        positions_(task.work),
        sites_(task.work),
        candidates_(task.work) {
    order_.reserve(moves.all.size());
    for (const urgency rank : {urgency::owed, urgency::plentiful, urgency::scarce}) {
      for (std::size_t index = 0; index < moves.all.size(); ++index) {
        task.work.pace(moves.all.words());
        const sweep::move move = moves.all[index];
        const oriented_piece& lying = task.orientations[static_cast<std::size_t>(move.tag)];
        if (urgency_of(move, task.pieces[lying.piece]) == rank)
          order_.push_back({move, &lying, task.placement_of(lying, {})});
      }
    }
    const std::size_t bytes = (std::min)(most_bytes, task.work.bytes_left() / memory_share);
    const std::size_t affordable = bytes / (sizeof(site) + order_.size() * sizeof(candidate));
    const auto wanted = static_cast<std::size_t>((std::min)(task.positions(), most_slots));
    last_slot_ = (std::min)(std::bit_floor(affordable | 1), std::bit_ceil(wanted)) - 1;
    positions_.resize(last_slot_ + 1);
    sites_.reserve(positions_.size());
    candidates_.reserve(positions_.size() * order_.size());
  }

  /// It holds until another position is asked for.
  GRIDALG_INLINE const site& at(index_t position) {
    const std::size_t slot = static_cast<std::size_t>(position) & last_slot_;
    if (positions_[slot] != position + 1) [[unlikely]]
      fill(slot, position);
    return sites_.data()[slot];
  }

 private:
  /// A search that goes back further than this takes far longer than filling the slots again.
  static constexpr index_t most_slots = 256;
  /// The ring stays in the second-level cache, and leaves a small .memory to the search.
  static constexpr std::size_t most_bytes = 1 << 19;
  static constexpr std::size_t memory_share = 16;

  /// Pieces that are owed come first and scarce ones last, or the search would learn only at the
  /// far end that it has too few or too many of them.
  enum class urgency { owed, plentiful, scarce };

  [[nodiscard]] urgency urgency_of(const sweep::move& move, const piece& kind) const {
    if (task_.stock.empty()) return urgency::plentiful;
    const bool needs_full_counter = std::any_of(move.expected, move.expected + moves_.all.words(),
                                                [](word bits) { return bits != 0; });
    if (kind.at_least() > 0) return needs_full_counter ? urgency::scarce : urgency::owed;
    return kind.at_most() == supply::endless ? urgency::plentiful : urgency::scarce;
  }

  GRIDALG_SHARED void fill(std::size_t slot, index_t position) {
    const cell here = task_.cell_at(position);
    candidate* const first = candidates_.data() + slot * order_.size();
    candidate* end = first;
    for (const piece_move& move : order_) {
      if (!task_.fits(*move.lying, here)) continue;
      ::new (end++) candidate{*move.masks.tested, *move.masks.expected, *move.masks.added, &move};
    }
    site& filled = *::new (sites_.data() + slot) site{task_.turned(here), {first, end}, {}};
    if (moves_.pockets.applies()) filled.pockets = moves_.pockets.at(position, here.col);
    positions_[slot] = position + 1;
  }

  const problem& task_;
  const sweep::tiling_moves& moves_;
  metered_vector<piece_move> order_;   // by urgency
  metered_vector<index_t> positions_;  // 1 more than each slot's, or 0 if it was never filled
  // These two are only reserved, so that a short search touches little memory.
  metered_vector<site> sites_;
  metered_vector<candidate> candidates_;  // room for every move at each site
  std::size_t last_slot_;
};

}  // namespace gridalg::detail::tiling::search
