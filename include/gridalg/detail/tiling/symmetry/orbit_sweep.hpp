// The sweep over the tilings that one symmetry keeps.
//
// Such a tiling lays a piece together with all its images, and so covers a cell together with all
// of its images: their orbit. The sweep takes orbits in place of cells, in the order of their first
// cells, and has a move for each candidate whose images do not overlap.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/sweep/profile_sweep.hpp>
#include <gridalg/detail/tiling/sweep/supply_counters.hpp>
#include <gridalg/detail/tiling/symmetry/symmetries.hpp>
#include <optional>

namespace gridalg::detail::tiling::symmetry {

class orbit_moves {
 public:
  static constexpr word most_images = 4;

  metered_vector<index_t> first_cells;  ///< of the orbits, as positions
  index_t reach = 1;                    ///< the most orbits that one move spans
  /// Pieces that take each other's places are used equally often, so only the first is limited.
  inventory stock;

  GRIDALG_SHARED orbit_moves(const problem& task, const motion& moved)
      : first_cells(task.work),
        stock(task.stock),
        task_(task),
        moved_(moved),
        orbits_(static_cast<std::size_t>(task.positions()), -1, task.work),
        sizes_(task.work),
        covered_(task.work) {
    for (index_t first = 0; first < task.positions(); ++first) {
      task.work.spend();
      if (!task.free()[first] || orbits_.data()[first] >= 0) continue;
      std::uint8_t& size = sizes_.push_back(0);
      for (index_t at = first; orbits_.data()[at] < 0; at = moved(task, at), ++size)
        orbits_.data()[at] = std::ssize(first_cells);
      first_cells.push_back(first);
    }
    for (std::size_t index = 0; index < task.orientations.size() && !stock.empty(); ++index) {
      const std::size_t piece = task.orientations[index].piece;
      if (first_of_its_cycle(index) != piece) stock[piece] = {};
    }
    for (const index_t position : first_cells) {
      for_each_move(position, [&](std::size_t /*piece*/, word /*copies*/) {
        reach = (std::max)(reach, covered_.back() + 1);
      });
    }
  }

  GRIDALG_SHARED void list_at(index_t position, const sweep::supply_counters& counters,
                              sweep::move_list& moves) {
    moves.restart(counters.words());
    for_each_move(position, [&](std::size_t piece, word copies) {
      const sweep::new_move place = moves.add(sweep::untagged);
      for (const index_t offset : covered_) place.cover(offset);
      counters.count_last(moves, piece, copies);
    });
  }

 private:
  [[nodiscard]] std::size_t first_of_its_cycle(std::size_t orientation) const {
    std::size_t first = task_.orientations[orientation].piece;
    for (word image = 1; image < most_images; ++image) {
      orientation = moved_.orientations[orientation];
      first = (std::min)(first, task_.orientations[orientation].piece);
    }
    return first;
  }

  /// Calls visit(piece, copies) with the move's orbits in covered_, counted from this cell's.
  template <class Visit>
  void for_each_move(index_t position, Visit visit) {
    for (std::size_t index = 0; index < task_.orientations.size(); ++index) {
      const oriented_piece& lying = task_.orientations[index];
      task_.work.spend(lying.offsets.size());
      if (!task_.fits(lying, task_.cell_at(position))) continue;
      const index_t cells = cover(lying, position);
      const std::size_t piece = first_of_its_cycle(index);
      const index_t tag = task_.tag_of(position, static_cast<index_t>(index));
      index_t images = 0;
      index_t copies = 0;
      for (index_t image = tag; images == 0 || image != tag; ++images) {
        copies += task_.orientation_in(image).piece == piece ? 1 : 0;
        image = moved_.of_candidate(task_, image);
      }
      if (covered_.front() == 0 && images * std::ssize(lying.offsets) == cells &&
          copies <= stock.of(piece).most)
        visit(piece, static_cast<word>(copies));
    }
  }

  /// Returns how many cells those orbits have.
  index_t cover(const oriented_piece& lying, index_t position) {
    const index_t* const orbits = orbits_.data() + position;
    covered_.clear();
    for (const index_t offset : lying.offsets) covered_.push_back(orbits[offset] - *orbits);
    sort_keys(covered_.begin(), covered_.end(), task_.work);
    covered_.truncate(
        static_cast<std::size_t>(std::unique(covered_.begin(), covered_.end()) - covered_.begin()));
    index_t cells = 0;
    for (const index_t offset : covered_) cells += sizes_.data()[*orbits + offset];
    return cells;
  }

  const problem& task_;
  const motion& moved_;
  metered_vector<index_t> orbits_;      // of each position
  metered_vector<std::uint8_t> sizes_;  // of each orbit
  metered_vector<index_t> covered_;
};

/// The sum in a semiring that counts; none if the motion keeps no tiling.
template <class Semiring>
std::optional<typename Semiring::weight> sum_over_kept(const problem& task, const motion& moved,
                                                       Semiring& semiring) {
  orbit_moves orbits(task, moved);
  const sweep::supply_counters counters(orbits.stock, orbits.reach, orbit_moves::most_images);
  metered_vector<word> first_mask(counters.words(), task.work);
  counters.start(first_mask.data());
  sweep::profile_sweep<Semiring> states(semiring, task.work);
  states.start(first_mask, orbits.reach, semiring.one());
  sweep::move_list moves(task.work);
  for (const index_t position : orbits.first_cells) {
    orbits.list_at(position, counters, moves);
    states.advance(moves);
    if (states.states().size == 0) break;
  }
  std::optional<typename Semiring::weight> sum;
  const auto ends = states.states();
  for (std::size_t i = 0; i < ends.size; ++i) {
    task.work.pace(orbits.stock.size());
    if (counters.are_met(ends.mask(i))) sweep::add_to(sum, ends.weight(i), semiring);
  }
  return sum;
}

}  // namespace gridalg::detail::tiling::symmetry
