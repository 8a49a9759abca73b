// Chooses the cuts down a mask that leave it the fewest rectangles (Lipski and others; Ohtsuki).
//
// Every concave corner needs a cut. A chord, a straight cut through true cells from one such corner
// to another, serves two, unless it meets another chord. So the fewest rectangles come from the
// most chords that do not meet. Those across meet only those down, so König's theorem gives them
// from a largest matching.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/graph/largest_matching.hpp>
#include <gridalg/detail/partition/fewest/bit_rows.hpp>

namespace gridalg::detail::partition::fewest {

/// The cells whose left edge lies on a chord down. An edge between two true cells is on one if the
/// run of such edges has a true cell beside each end.
GRIDALG_SHARED inline bit_rows chords_down(const bit_rows& cells, budget& work) {
  const index_t rows = cells.size().rows;
  bit_rows chords(cells.size(), work);
  const auto inner = [&](index_t row, index_t at) {
    return cells[row][at] & before(cells[row], at);
  };
  const auto one_side = [&](index_t row, index_t at) {
    return cells[row][at] ^ before(cells[row], at);
  };
  for (index_t row = 0; row < rows; ++row) {
    for (index_t at = 0; at < cells.words(); ++at)
      chords[row][at] = inner(row, at) & (chords[row - 1][at] | one_side(row - 1, at));
  }
  for (index_t row = rows; row-- > 0;) {
    work.spend(static_cast<std::uint64_t>(cells.words()));
    for (index_t at = 0; at < cells.words(); ++at)
      chords[row][at] &= chords[row + 1][at] | one_side(row + 1, at);
  }
  return chords;
}

/// For each chord across, the chords down that it meets. Both kinds are numbered in row order of
/// their starts.
class crossings {
 public:
  graph::adjacency met;
  graph::id chords_down = 0;

  GRIDALG_SHARED crossings(const bit_rows& cells, const bit_rows& down, budget& work)
      : met(work), open_(static_cast<std::size_t>(cells.size().cols), work) {
    std::size_t points = 0;
    for (index_t row = 1; row < cells.size().rows; ++row) {
      for (index_t at = 0; at < cells.words(); ++at)
        points += static_cast<std::size_t>(std::popcount(down[row][at] | down[row - 1][at]));
    }
    met.restart(points, 0);
    for (index_t row = 1; row < cells.size().rows; ++row) {
      for (index_t at = 0; at < down.words(); ++at) {
        for_each_mark(down[row][at] & ~down[row - 1][at],
                      [&](index_t bit) { open_.data()[at * word_bits + bit] = chords_down++; });
      }
      add_line(cells[row - 1], cells[row], down[row - 1], down[row], cells.words());
      work.spend(static_cast<std::uint64_t>(cells.size().cols));
    }
  }

 private:
  // Follows the runs of edges between a true cell above and one below.
  void add_line(const word* above, const word* below, const word* down_above,
                const word* down_below, index_t words) {
    bool on_chord = false;
    for (index_t at = 0; at < words; ++at) {
      const word inner = above[at] & below[at];
      const word inner_before = before(above, at) & before(below, at);
      const word starts = inner & (before(above, at) ^ before(below, at));
      const word ends = inner_before & ~inner;
      const word crossed = (down_above[at] | down_below[at]) & (inner | inner_before);
      for_each_mark(starts | ends | crossed, [&](index_t bit) {
        on_chord = on_chord || (starts >> bit & 1) != 0;
        if (!on_chord) return;
        if ((crossed >> bit & 1) != 0) met.items.push_back(open_.data()[at * word_bits + bit]);
        if ((ends >> bit & 1) == 0) return;
        on_chord = false;
        if (((above[at] | below[at]) >> bit & 1) != 0) {
          met.end_list();
        } else {
          met.items.truncate(met.starts.back());
        }
      });
    }
  }

  metered_vector<graph::id> open_;  // the last chord down to start in each column
};

/// Clears the chords down that are not to be cut, and returns the number of chords, either way,
/// that are.
GRIDALG_SHARED inline index_t choose_chords(const bit_rows& cells, bit_rows& down, budget& work) {
  crossings across(cells, down, work);
  const graph::id whites = across.chords_down;
  const graph::id vertices = graph::to_id(std::uint64_t{whites} + across.met.size());
  graph::largest_matching pairs(vertices, work);
  graph::adjacency& lists = pairs.neighbours;
  lists.restart(2 * across.met.items.size(), vertices);
  lists.invert(across.met, whites);
  for (graph::id& black : lists.items) black += whites;
  const graph::id edges = lists.starts.back();
  lists.items.append({across.met.items.data(), edges});
  for (graph::id black = 0; black < across.met.size(); ++black) {
    lists.starts.push_back(edges + across.met.starts[black + 1]);
    pairs.roles[whites + black] = graph::role::needy;
    pairs.seekers.push_back(whites + black);
  }
  std::fill_n(pairs.roles.data(), whites, graph::role::white);
  across.met = graph::adjacency(work);
  if (pairs.grow(highest<index_t>)) pairs.measure_distances();

  graph::id chord = 0;
  // Going down, `dropped` has the chords that have been cleared in the row above.
  metered_vector<word> dropped_words(static_cast<std::size_t>(down.words()), work);
  word* const dropped = dropped_words.data();
  for (index_t row = 1; row < cells.size().rows; ++row) {
    for (index_t at = 0; at < down.words(); ++at) {
      const word all = down[row][at];
      const word begun = all & ~(down[row - 1][at] | dropped[at]);
      dropped[at] &= all;
      for_each_mark(
          begun, [&](index_t bit) { dropped[at] |= word{!pairs.reaches_vacancy(chord++)} << bit; });
      down[row][at] = all & ~dropped[at];
    }
  }
  return static_cast<index_t>(vertices) - pairs.size();
}

}  // namespace gridalg::detail::partition::fewest
