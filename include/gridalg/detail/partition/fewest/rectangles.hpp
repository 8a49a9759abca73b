// The rectangles of a mask that has been cut down its chosen chords. Each row falls into runs, and
// a run that is just like the one above goes on with its rectangle. That makes every cut across
// that is needed, and no other.
#pragma once

#include <bit>
#include <cstddef>
#include <gridalg/detail/partition/common/cells.hpp>
#include <gridalg/detail/partition/fewest/chords.hpp>
#include <vector>

namespace gridalg::detail::partition::fewest {

/// The rectangles that there would be with no chord. Each has four right angles; a convex corner of
/// the mask gives one, and a concave one three with its cut.
inline index_t rectangles_without_chords(const bit_rows& cells) {
  index_t angles = 0;
  for (index_t row = 0; row <= cells.size().rows; ++row) {
    for (index_t at = 0; at < cells.words(); ++at) {
      const word a = before(cells[row - 1], at);
      const word b = cells[row - 1][at];
      const word c = before(cells[row], at);
      const word d = cells[row][at];
      const word odd = a ^ b ^ c ^ d;
      const word concave = odd & ((a & b) | (c & d));
      const word touching = (a ^ b) & (c ^ d) & (a ^ c);
      angles += std::popcount(odd) + 2 * std::popcount(concave | touching);
    }
  }
  return angles / 4;
}

GRIDALG_SHARED inline std::vector<rect> rectangles_of(const bit_rows& cells, budget& work) {
  bit_rows cuts = chords_down(cells, work);
  const auto count =
      static_cast<std::size_t>(rectangles_without_chords(cells) - choose_chords(cells, cuts, work));
  work.reserve(count, sizeof(rect));
  std::vector<rect> found;
  found.reserve(count);
  metered_vector<rect*> last_from(static_cast<std::size_t>(cells.size().cols), work);
  for (index_t row = 0; row < cells.size().rows; ++row) {
    work.spend(static_cast<std::uint64_t>(cells.size().cols));
    index_t first = 0;
    for (index_t at = 0; at < cells.words(); ++at) {
      const word after_true = before(cells[row], at);
      for_each_mark((cells[row][at] ^ after_true) | cuts[row][at], [&](index_t bit) {
        const index_t col = at * word_bits + bit;
        if ((after_true >> bit & 1) != 0) {
          rect*& above = last_from.data()[first];
          if (above != nullptr && above->row + above->rows == row && above->cols == col - first) {
            ++above->rows;
          } else {
            above = &found.emplace_back(rect{row, first, 1, col - first});
          }
        }
        first = col;
      });
    }
  }
  return found;
}

template <class Flag>
std::vector<rect> fewest_in(const row_source<Flag>& mask, const limits& given) {
  budget work(given);
  if (is_empty(mask.size())) return {};
  partition::reserve_reader(mask, work);
  return rectangles_of(fewest::packed(mask, work), work);
}

}  // namespace gridalg::detail::partition::fewest
