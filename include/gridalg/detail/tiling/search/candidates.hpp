// For the depth-first search, the moves that fit the board at a position, with all that it needs of
// each worked out. A table for every position would outgrow a large board, but the search stays
// among the last few. So they share a ring of slots, and one is filled when it is asked for.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/sweep/tiling_moves.hpp>
#include <gridalg/tiling/placement.hpp>
#include <span>

namespace gridalg::detail::tiling::search {

struct candidate {
  word tested;  ///< this and the next two are the first words of the move's masks
  word expected;
  word added;
  std::size_t move;
  placement placed;
};

struct site {
  index_t position = -1;
  std::span<const candidate> candidates;  ///< the most urgent first
  sweep::pocket_test::window pockets{};
};

class candidate_cache {
 public:
  GRIDALG_SHARED candidate_cache(const problem& task, const sweep::tiling_moves& moves)
      : task_(task), moves_(moves), order_(task.work), sites_(task.work), candidates_(task.work) {
    for (const urgency rank : {urgency::owed, urgency::plentiful, urgency::scarce}) {
      for (std::size_t index = 0; index < moves.all.size(); ++index) {
        task.work.pace(moves.all.words());
        if (urgency_of(moves.all[index]) == rank) order_.push_back(index);
      }
    }
    const std::size_t bytes = (std::min)(most_bytes, task.work.bytes_left() / memory_share);
    const std::size_t affordable = bytes / (sizeof(site) + order_.size() * sizeof(candidate));
    const auto wanted = static_cast<std::size_t>((std::min)(task.positions(), most_slots));
    last_slot_ = (std::min)(std::bit_floor(affordable | 1), std::bit_ceil(wanted)) - 1;
    sites_.resize(last_slot_ + 1);
    candidates_.resize(sites_.size() * order_.size());
  }

  /// It holds until another position is asked for.
  GRIDALG_INLINE const site& at(index_t position) {
    const std::size_t slot = static_cast<std::size_t>(position) & last_slot_;
    if (sites_[slot].position != position) [[unlikely]]
      fill(slot, position);
    return sites_[slot];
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

  [[nodiscard]] const oriented_piece& orientation_of(const sweep::move& move) const {
    return task_.orientations[static_cast<std::size_t>(move.tag)];
  }

  [[nodiscard]] urgency urgency_of(const sweep::move& move) const {
    if (task_.stock.empty()) return urgency::plentiful;
    const piece& kind = task_.pieces[orientation_of(move).piece];
    const bool needs_full_counter = std::any_of(move.expected, move.expected + moves_.all.words(),
                                                [](word bits) { return bits != 0; });
    if (kind.at_least() > 0) return needs_full_counter ? urgency::scarce : urgency::owed;
    return kind.at_most() == supply::endless ? urgency::plentiful : urgency::scarce;
  }

  GRIDALG_SHARED void fill(std::size_t slot, index_t position) {
    const cell here = task_.cell_at(position);
    candidate* const first = candidates_.data() + slot * order_.size();
    candidate* end = first;
    for (const std::size_t index : order_) {
      const sweep::move move = moves_.all[index];
      const oriented_piece& lying = orientation_of(move);
      if (task_.fits(lying, here))
        *end++ = {*move.tested, *move.expected, *move.added, index,
                  task_.placement_of(lying, here)};
    }
    sites_[slot] = {position, {first, end}, {}};
    if (moves_.pockets.applies()) sites_[slot].pockets = moves_.pockets.at(position, here.col);
  }

  const problem& task_;
  const sweep::tiling_moves& moves_;
  metered_vector<std::size_t> order_;  // of the moves, by urgency
  metered_vector<site> sites_;
  metered_vector<candidate> candidates_;  // room for every move at each site
  std::size_t last_slot_;
};

}  // namespace gridalg::detail::tiling::search
