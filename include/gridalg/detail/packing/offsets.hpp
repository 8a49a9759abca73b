// The rows and columns in which pieces need start (the normal patterns of Herz, and of Christofides
// and Whitlock).
//
// Rectangles that are worth the same everywhere can be pushed up and to the left until none moves.
// Each then starts at an edge of the board plus a sum of the pieces' sides.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/area_bounds.hpp>
#include <gridalg/detail/packing/instance.hpp>
#include <gridalg/detail/tiling/model/bit_grid.hpp>

namespace gridalg::detail::packing {

/// A mark for each row and column, and one for the end of each.
struct marked_lines {
  metered_vector<char> rows;
  metered_vector<char> cols;
};

/// Marks each row that has a free cell with none above it, and each column that has one with none
/// to its left.
GRIDALG_SHARED inline marked_lines leading_edges(const tiling::bit_grid& free, budget& work) {
  const auto [rows, cols] = free.size();
  marked_lines edges{{static_cast<std::size_t>(rows) + 1, work},
                     {static_cast<std::size_t>(cols) + 1, work}};
  for (index_t col = 0; col < cols; col += word_bits) {
    word above = 0;
    word starts = 0;
    for (index_t row = 0; row < rows; ++row) {
      work.pace(4);
      const index_t position = row * cols + col;
      const word here = free.ahead(position) & tiling::leading_bits(cols - col);
      if ((here & ~above) != 0) edges.rows.data()[row] = 1;
      starts |= here & ~(col == 0 ? here >> 1 : free.ahead(position - 1));
      above = here;
    }
    for_each_bit(starts, col, [&](index_t start) { edges.cols.data()[start] = 1; });
  }
  return edges;
}

GRIDALG_SHARED inline marked_lines normal_offsets(const instance& task) {
  marked_lines offsets = leading_edges(task.model.free(), task.work);
  const auto add_multiples = [&](metered_vector<char>& marks, index_t side) {
    for (auto end = static_cast<std::size_t>(side); end < marks.size(); ++end) {
      task.work.pace();
      if (marks[end - static_cast<std::size_t>(side)] != 0) marks[end] = 1;
    }
  };
  for (const oriented_piece& lying : task.orientations) {
    add_multiples(offsets.rows, lying.size.rows);
    add_multiples(offsets.cols, lying.size.cols);
  }
  return offsets;
}

/// Thins the instance, if that leaves at most half of the positions.
GRIDALG_SHARED inline void keep_to_normal_offsets(instance& task) {
  constexpr std::size_t too_small_to_gain = 16;  // pieces, whose sides add up to nearly all offsets
  if (task.total_area <= too_small_to_gain || !task.is_uniform() || !has_only_rectangles(task))
    return;
  marked_lines offsets = normal_offsets(task);
  const auto marked = [](const metered_vector<char>& marks) {
    return std::count(marks.begin(), marks.end() - 1, 1);
  };
  if (marked(offsets.rows) * marked(offsets.cols) <= task.model.positions() / 2)
    task.thin(offsets.rows, offsets.cols);
}

/// The last mark, of which there is one.
inline index_t last_marked(const metered_vector<char>& marks) {
  index_t last = std::ssize(marks) - 1;
  while (marks.data()[last] == 0) --last;
  return last;
}

}  // namespace gridalg::detail::packing
