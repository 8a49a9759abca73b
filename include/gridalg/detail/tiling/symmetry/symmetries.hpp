// The turns and flips that keep both a board and its pieces.
//
// One may take a piece to another with the same supply, as a flip takes an S that only turns to a
// Z. Of several such pieces, the nth goes to the nth.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/state_table.hpp>
#include <gridalg/detail/tiling/model/outline.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <utility>

namespace gridalg::detail::tiling::symmetry {

/// As a piece is placed: flipped left to right, and then turned clockwise.
struct motion {
  int quarter_turns;
  bool flips;
  metered_vector<std::size_t> orientations;  ///< where it takes each of the task's

  /// Where it takes a position. It must keep the shape of the board.
  [[nodiscard]] index_t operator()(const problem& task, index_t position) const {
    cell at = task.turned(task.cell_at(position));
    shape size = task.turned(task.free().size());
    if (flips) at.col = size.cols - 1 - at.col;
    for (int turn = 0; turn < quarter_turns; ++turn) {
      at = {at.col, size.rows - 1 - at.row};
      std::swap(size.rows, size.cols);
    }
    at = task.turned(at);
    return at.row * task.width() + at.col;
  }

  /// Where it takes a candidate, as a tag.
  [[nodiscard]] index_t of_candidate(const problem& task, index_t tag) const {
    const oriented_piece& lying = task.orientation_in(tag);
    task.work.spend(lying.offsets.size());
    index_t first = highest<index_t>;
    for (const index_t offset : lying.offsets)
      first = (std::min)(first, (*this)(task, task.position_in(tag) + offset));
    const std::size_t image = orientations.data()[&lying - task.orientations.data()];
    return task.tag_of(first, static_cast<index_t>(image));
  }
};

/// Finds pieces and orientations by their cells.
class piece_index {
 public:
  GRIDALG_SHARED explicit piece_index(const problem& task)
      : task_(task),
        outlines_(task.work),
        kinds_(task.work),
        ranks_(task.work),
        orientations_(task.work) {
    for (const piece& kind : task.pieces) {
      const auto key = key_of(kind, 0, false);
      index_t rank = 0;
      while (!kinds_.insert({rank, key.data(), key.size()}).is_new) ++rank;
      task.work.spend(static_cast<std::size_t>(ranks_.push_back(rank)));
    }
    for (const oriented_piece& lying : task.orientations) {
      const std::size_t outline = number_of(*lying.original, 0, false);
      const std::array<word, 1> key{outline};
      orientations_.insert({static_cast<index_t>(lying.piece), key.data(), 1});
    }
  }

  /// Finds where the motion takes each orientation. False unless it keeps the pieces.
  GRIDALG_SHARED bool follow(motion& moved) {
    metered_vector<std::size_t> images(task_.work);
    for (const piece& kind : task_.pieces) {
      const auto key = key_of(kind, moved.quarter_turns, moved.flips);
      images.push_back(kinds_.find({ranks_[images.size()], key.data(), key.size()}));
      if (images.back() == state_table::absent && kind.at_most() > 0) return false;
    }
    for (const oriented_piece& lying : task_.orientations) {
      const std::array<word, 1> key{number_of(*lying.original, moved.quarter_turns, moved.flips)};
      moved.orientations.push_back(
          orientations_.find({static_cast<index_t>(images[lying.piece]), key.data(), 1}));
      if (moved.orientations.back() == state_table::absent) return false;
    }
    return true;
  }

 private:
  std::size_t number_of(const orientation& lying, int quarter_turns, bool flips) {
    task_.work.spend(lying.cells.size());
    const orientation moved = orient(lying.cells, quarter_turns, flips);
    return outlines_.insert({0, moved.cells.data(), moved.cells.size()}).number;
  }

  /// A piece's orientations are all the turns of any of them, so one and their number tell them.
  std::array<word, 4> key_of(const piece& kind, int quarter_turns, bool flips) {
    std::size_t least = highest<std::size_t>;
    for (const orientation& lying : kind.orientations())
      least = (std::min)(least, number_of(lying, quarter_turns, flips));
    return {least, kind.orientations().size(), static_cast<word>(kind.at_least()),
            static_cast<word>(kind.at_most())};
  }

  const problem& task_;
  state_table outlines_;
  state_table kinds_;              // numbered as the pieces are
  metered_vector<index_t> ranks_;  // of each piece, among those that are like it
  state_table orientations_;       // numbered as the task's are
};

inline bool keeps_the_board(const problem& task, const motion& moved) {
  if (moved.quarter_turns % 2 != 0 && task.rows() != task.width()) return false;
  for (index_t position = 0; !task.is_rectangle() && position < task.positions(); ++position) {
    task.work.spend();
    if (task.free()[position] != task.free()[moved(task, position)]) return false;
  }
  return true;
}

inline bool keeps_what_is_allowed(const problem& task, const motion& moved) {
  bool keeps = true;
  for (index_t index = 0; const oriented_piece& lying : task.orientations) {
    task.for_each_position(lying, [&](index_t position) {
      const index_t image = moved.of_candidate(task, task.tag_of(position, index));
      keeps = keeps && task.fits(task.orientation_in(image), task.cell_at(task.position_in(image)));
    });
    ++index;
  }
  return keeps;
}

/// All but the one that moves nothing.
GRIDALG_SHARED inline metered_vector<motion> symmetries_of(const problem& task) {
  metered_vector<motion> found(task.work);
  piece_index pieces(task);
  for (int way = 1; way < 8; ++way) {
    motion moved{way % 4, way >= 4, task.work};
    if (keeps_the_board(task, moved) && pieces.follow(moved) &&
        (!task.has_allowed() || keeps_what_is_allowed(task, moved))) {
      found.push_back(std::move(moved));
    }
  }
  return found;
}

}  // namespace gridalg::detail::tiling::symmetry
