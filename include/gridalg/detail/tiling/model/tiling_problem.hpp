// The problem of covering every free cell, and quick proofs that it has no answer.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <numeric>
#include <span>
#include <utility>

namespace gridalg::detail::tiling {

/// Like pieces side by side merge sooner, and flat ones first keep a search's frontier even.
GRIDALG_SHARED inline bool is_flatter(const oriented_piece& a, const oriented_piece& b) {
  const auto [ours, theirs] =
      std::mismatch(a.offsets.begin(), a.offsets.end(), b.offsets.begin(), b.offsets.end());
  if (theirs != b.offsets.end()) return ours == a.offsets.end() || *ours < *theirs;
  if (ours != a.offsets.end()) return false;
  return a.first_col != b.first_col ? a.first_col < b.first_col : a.piece < b.piece;
}

GRIDALG_SHARED inline void exchange_places(oriented_piece& a, oriented_piece& b) {
  std::swap(a, b);
}

/// A heapsort, written out since the standard one takes several times as long to compile.
inline void sort_flattest_first(metered_vector<oriented_piece>& heap) {
  const auto before = [&](std::size_t a, std::size_t b) {
    heap.work().pace(heap[a].offsets.size());
    return is_flatter(heap[a], heap[b]);
  };
  for (std::size_t unheaped = heap.size() / 2, end = heap.size(); end > 1;) {
    if (unheaped > 0) {
      --unheaped;
    } else {
      exchange_places(heap[0], heap[--end]);
    }
    for (std::size_t parent = unheaped, child = 0; (child = 2 * parent + 1) < end; parent = child) {
      if (child + 1 < end && before(child, child + 1)) ++child;
      if (!before(parent, child)) break;
      exchange_places(heap[parent], heap[child]);
    }
  }
}

GRIDALG_SHARED inline problem tiling_problem(bit_grid board, std::span<const piece> pieces,
                                             budget& work,
                                             heading way = heading::narrowest_frontier,
                                             index_t whole_area = 0) {
  problem task(std::move(board), pieces, work, goal::tile, way, whole_area);
  sort_flattest_first(task.orientations);
  return task;
}

/// The start of a full rectangle: two rows more than any piece of the first row can reach, so that
/// its moves and its pockets are those of every row.
GRIDALG_SHARED inline problem start_of_strip(shape size, heading way, std::span<const piece> pieces,
                                             budget& work) {
  const index_t area = checked_area(size, "board");
  index_t& length = way == heading::down ? size.rows : size.cols;
  index_t longest = 0;
  for (const piece& kind : pieces) {
    for (const orientation& lying : kind.orientations()) {
      longest = (std::max)(longest, way == heading::down ? lying.size.rows : lying.size.cols);
    }
  }
  length = (std::min)(length, longest) + 2;
  if (index_t cells = 0; multiply_overflows(size.rows, size.cols, cells)) {
    budget::out_of_reach("a few rows of the board have more cells than index_t can count");
  }
  return tiling_problem({size, true, work}, pieces, work, way, area);
}

/// Whether the supplies cannot add up to this many cells: the least are too many, the most too few,
/// or the areas have a divisor that the rest lacks.
GRIDALG_SHARED inline bool area_rules_out(index_t area, std::span<const piece> pieces) {
  area = area_beyond_least_supplies(area, pieces);
  if (area < 0) return true;
  index_t divisor = 0;
  index_t unsupplied = area;
  for (const piece& kind : pieces) {
    const index_t spare = (std::min)(kind.at_most() - kind.at_least(), area / kind.area());
    if (spare > 0) divisor = std::gcd(divisor, kind.area());
    unsupplied -= (std::min)(unsupplied, spare * kind.area());
  }
  return unsupplied > 0 || (divisor > 0 && area % divisor != 0);
}

/// Whether each piece covers as many black as white cells of a chessboard, and the board does not.
GRIDALG_SHARED inline bool colours_rule_out(const problem& task) {
  const auto colour = [](cell where) { return (where.row + where.col) % 2 == 0 ? 1 : -1; };
  for (const oriented_piece& lying : task.orientations) {
    index_t excess = 0;
    for (const cell part : lying.original->cells) excess += colour(part);
    if (excess != 0) return false;
  }
  if (task.is_rectangle()) return task.area() % 2 != 0;
  index_t excess = 0;
  for (index_t position = 0, row = 0; row < task.rows(); ++row) {
    for (index_t col = 0; col < task.width(); ++col) {
      task.work.pace();
      excess += task.free()[position++] ? colour({row, col}) : 0;
    }
  }
  return excess != 0;
}

inline bool plainly_has_no_tiling(const problem& task) {
  return area_rules_out(task.area(), task.pieces) || colours_rule_out(task);
}

}  // namespace gridalg::detail::tiling
