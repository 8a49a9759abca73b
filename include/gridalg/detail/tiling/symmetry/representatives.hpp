// Picks one tiling from each set that the symmetries take to each other: the least, when tilings
// are compared by the orientation that covers each cell, in row order.
#pragma once

#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/symmetry/symmetries.hpp>
#include <gridalg/tiling/placement.hpp>
#include <span>

namespace gridalg::detail::tiling::symmetry {

class representatives {
 public:
  GRIDALG_SHARED explicit representatives(const problem& task)
      : task_(task),
        motions_(symmetries_of(task)),
        numbers_(ways * task.pieces.size(), task.work),
        covering_(motions_.empty() ? 0 : static_cast<std::size_t>(task.positions()), task.work),
        sources_(motions_.size() * covering_.size(), task.work) {
    for (std::size_t index = 0; const oriented_piece& lying : task.orientations)
      numbers_[place_of(task.placement_of(lying, {}))] = index++;
    for (index_t* sources = sources_.data(); const motion& moved : motions_) {
      for (index_t position = 0; position < task.positions(); ++position) {
        task.work.pace();
        sources[moved(task, position)] = position;
      }
      sources += task.positions();
    }
  }

  bool includes(std::span<const placement> tiling) {
    if (motions_.empty()) return true;
    task_.work.spend(covering_.size());
    for (const placement& placed : tiling) {
      const std::size_t index = numbers_[place_of(placed)];
      const oriented_piece& lying = task_.orientations[index];
      const cell origin = task_.turned(
          cell{placed.origin.row - task_.box().row, placed.origin.col - task_.box().col});
      std::size_t* const first =
          covering_.data() + origin.row * task_.width() + origin.col + lying.first_col;
      for (const index_t offset : lying.offsets) first[offset] = index;
    }
    for (const index_t* sources = sources_.data(); const motion& moved : motions_) {
      for (index_t position = 0; position < task_.positions(); ++position) {
        if (!task_.free()[position]) continue;
        const std::size_t image = moved.orientations[covering_.data()[sources[position]]];
        if (image < covering_.data()[position]) return false;
        if (image > covering_.data()[position]) break;
      }
      sources += task_.positions();
    }
    return true;
  }

 private:
  static constexpr std::size_t ways = 8;

  static std::size_t place_of(const placement& placed) {
    return ways * static_cast<std::size_t>(placed.piece) +
           static_cast<std::size_t>(placed.quarter_turns) + (placed.flipped ? 4 : 0);
  }

  const problem& task_;
  metered_vector<motion> motions_;
  metered_vector<std::size_t> numbers_;   // of the orientations, by their piece and its way to lie
  metered_vector<std::size_t> covering_;  // the orientation at each position
  metered_vector<index_t> sources_;       // for each motion, the position that it takes to each
};

}  // namespace gridalg::detail::tiling::symmetry
