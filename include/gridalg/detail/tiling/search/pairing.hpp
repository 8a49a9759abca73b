// A tiling by pieces of two cells pairs off the free cells. Where those take two colours, packing's
// bipartite matching tells whether that can be done, on a board of any width.
#pragma once

#include <algorithm>
#include <gridalg/detail/packing/matching.hpp>
#include <gridalg/detail/packing/puzzle.hpp>
#include <gridalg/detail/tiling/model/layout.hpp>
#include <gridalg/detail/tiling/model/puzzle.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/tiling/piece.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <vector>

namespace gridalg::detail {

/// False also where it cannot tell, or where a search will tell as soon.
inline bool pairing_rules_out(const puzzle& task) {
  constexpr index_t widest_to_search = 12;
  const layout& board = task.board;
  const auto is_pair = [](const layout::footprint& print) { return print.offsets.size() == 2; };
  if (board.width() <= widest_to_search || board.is_rectangle() ||
      !std::all_of(board.footprints().begin(), board.footprints().end(), is_pair)) {
    return false;
  }

  // One piece, and so one form, for each footprint: in the layout's axes, of any supply and
  // value 1.
  std::vector<piece> pairs;
  for (const layout::footprint& print : board.footprints()) {
    const cell second = board.position_of(print.first_col + print.offsets[1]);
    pairs.emplace_back(outline_of({{{0, print.first_col}, second}, print.size}), turning::none);
  }
  pack::puzzle relaxed({board.rows(), board.width()}, pairs, task.work);
  pack::list<pack::id> spots(task.work);
  for (index_t step = 0; step < board.steps(); ++step) {
    task.work.spend(pairs.size());
    const cell first = board.position_of(step);
    for (pack::id form = 0; const layout::footprint& print : board.footprints()) {
      if (board.fits(print, first)) {
        const index_t origin = first.row * index_t{relaxed.stride} + first.col - print.first_col;
        spots.push_back(pack::to_id(spots.size()));
        relaxed.spots.push_back({static_cast<pack::id>(origin), form});
      }
      ++form;
    }
  }
  if (spots.empty()) return true;

  pack::matching largest(relaxed, spots);
  if (!largest.colour()) return false;
  largest.grow(board.area());
  index_t covered = 0;
  largest.for_each_spot([&](pack::id /*spot*/) { covered += 2; });
  return covered < board.area();
}

}  // namespace gridalg::detail
