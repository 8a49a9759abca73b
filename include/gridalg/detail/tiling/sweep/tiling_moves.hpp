// A tiling problem as states and moves, for the sweep and for the depth-first search.
#pragma once

#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/sweep/mask.hpp>
#include <gridalg/detail/tiling/sweep/move_list.hpp>
#include <gridalg/detail/tiling/sweep/pockets.hpp>
#include <gridalg/detail/tiling/sweep/supply_counters.hpp>

namespace gridalg::detail::tiling::sweep {

struct tiling_moves {
  supply_counters counters;
  pocket_test pockets;
  metered_vector<word> first_mask;
  /// Of all orientations, wherever they may fit. A tag is an orientation's index.
  move_list all;

  GRIDALG_SHARED explicit tiling_moves(const problem& task)
      : counters(task.stock, task.reach()),
        pockets(task),
        first_mask(counters.words(), task.work),
        all(task.work) {
    counters.start(first_mask.data());
    all.restart(counters.words());
    for (index_t index = 0; const oriented_piece& lying : task.orientations) {
      task.work.pace(lying.offsets.size() + all.words());
      const new_move place = all.add(index++);
      for (const index_t offset : lying.offsets) place.cover(offset);
      counters.count_last(all, lying.piece);
    }
  }

  /// Those at one cell, with the tags of the problem's candidates.
  GRIDALG_SHARED void list_at(const problem& task, cell first, move_list& fitting) const {
    const index_t position = first.row * task.width() + first.col;
    fitting.restart(all.words());
    if (!task.free()[position]) return fitting.add(untagged).cover(0);
    task.work.spend(all.size());
    for (std::size_t index = 0; index < all.size(); ++index) {
      const index_t orientation = all[index].tag;
      const oriented_piece& lying = task.orientations[static_cast<std::size_t>(orientation)];
      task.work.pace(lying.offsets.size() + all.words());
      if (task.fits(lying, first)) fitting.add(all, index, task.tag_of(position, orientation));
    }
  }

  /// Whether nothing sticks out in a mask of one word, and the supplies are met.
  [[nodiscard]] bool is_complete(const problem& task, word mask) const {
    return (mask & leading_bits(task.reach())) == 0 && counters.are_met(&mask);
  }
};

}  // namespace gridalg::detail::tiling::sweep
