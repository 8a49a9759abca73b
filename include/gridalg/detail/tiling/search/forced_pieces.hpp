// The pieces that are as good as placed already: they have no more candidates than their least
// supply, so every tiling holds them all.
#pragma once

#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/bit_grid.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/tiling/placement.hpp>

namespace gridalg::detail::tiling::search {

struct forced_pieces {
  metered_vector<placement> placed;
  bit_grid covered;  ///< by position
  bool overlap = false;

  GRIDALG_SHARED explicit forced_pieces(const problem& task)
      : placed(task.work), covered(task.free().size(), false, task.work) {
    metered_vector<index_t> candidates(task.pieces.size(), task.work);
    for (const oriented_piece& lying : task.orientations) {
      if (!task.pieces[lying.piece].options().allowed) continue;
      task.for_each_position(lying, [&](index_t /*position*/) { ++candidates[lying.piece]; });
    }
    for (const oriented_piece& lying : task.orientations) {
      const index_t count = candidates[lying.piece];
      if (count == 0 || count > task.stock.of(lying.piece).least) continue;
      task.for_each_position(lying, [&](index_t position) {
        task.work.spend(lying.offsets.size());
        placed.push_back(task.placement_of(lying, task.cell_at(position)));
        for (const index_t offset : lying.offsets) {
          overlap = overlap || covered[position + offset];
          covered.add(position + offset, top_bit);
        }
      });
    }
  }

  /// As problem::fits_ahead, less the candidates that meet a forced piece.
  [[nodiscard]] word fits_beside(const problem& task, const oriented_piece& lying,
                                 index_t position) const {
    word fitting = task.fits_ahead(lying, position);
    for (std::size_t i = 0; !placed.empty() && fitting != 0 && i < lying.offsets.size(); ++i)
      fitting &= ~covered.ahead(position + lying.offsets[i]);
    return fitting;
  }
};

}  // namespace gridalg::detail::tiling::search
