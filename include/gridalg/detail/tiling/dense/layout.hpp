// How the dense form holds its states: as matrices, with no mask beside any weight.
//
// Half a row's moves touch only the columns of that half and a seam at the middle. So a mask is a
// local part, which they may change, and a far part, which they leave alone. A group is a set of
// local parts times a set of far parts, with a weight, perhaps zero, for each pair. The far parts
// lie side by side as the lanes of vectors, and all take the same steps. For the other half of the
// row the two parts change places, which transposes the matrices.
//
// Groups share no far part, and are as small as that allows. That is what ranks the masks: where
// only a share of them can occur, by a colouring or by the cells next to the seam, only about that
// share is held.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>

namespace gridalg::detail::tiling::dense {

/// Weights lie in tiles, of so many local parts by so many far parts.
inline constexpr std::size_t tile_side = 16;
/// Fills up a list of parts to whole tiles.
inline constexpr word padding = ~word{0};

struct half_row {
  index_t first_col;
  index_t cells;
  index_t seam_cols;
  word far_bits = 0;  ///< of a mask before its first cell

  /// The halves of the task's rows, whose masks must be one word.
  GRIDALG_SHARED half_row(const problem& task, bool is_right) {
    index_t left = 0;  // how far a piece reaches to either side of its first cell
    index_t right = 0;
    for (const oriented_piece& lying : task.orientations) {
      left = (std::max)(left, lying.first_col);
      right = (std::max)(right, lying.size.cols - 1 - lying.first_col);
    }
    const index_t middle = (task.width() + left - right + 1) / 2;
    first_col = is_right ? middle : 0;
    cells = is_right ? task.width() - middle : middle;
    seam_cols = left + right;
    for (index_t bit = 0; bit < task.reach(); ++bit) {
      const index_t col = (first_col + bit) % task.width();
      if (is_right ? col < middle - left : col >= middle + right) far_bits |= top_bit >> bit;
    }
  }
};

template <class Item>
bool same_bytes(const metered_vector<Item>& a, const metered_vector<Item>& b) {
  return a.size() == b.size() &&
         (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(Item)) == 0);
}

struct layout {
  /// A strip is the tiles of `tile_side` far parts. They are numbered strip by strip.
  struct group {
    std::size_t first_far;
    std::size_t first_local;
    std::size_t first_tile;
    std::size_t strips;
    std::size_t depth;  ///< the tiles in a strip
  };

  metered_vector<group> groups;
  metered_vector<word> far_parts;  ///< ascending within a group
  metered_vector<word> local_parts;
  std::size_t tiles = 0;

  explicit layout(budget& work) : groups(work), far_parts(work), local_parts(work) {}

  friend bool operator==(const layout& a, const layout& b) {
    return same_bytes(a.groups, b.groups) && same_bytes(a.far_parts, b.far_parts) &&
           same_bytes(a.local_parts, b.local_parts);
  }
};

}  // namespace gridalg::detail::tiling::dense
