// Planes with a bit for each position of a board. Eroding one by runs of doubling length tells
// where a box fits, in time by the logarithm of its sides and not by its area.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/bit_grid.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::packing {

/// A bit for each position, and a word to spare.
using bit_plane = metered_vector<tiling::word>;

inline std::size_t words_in_plane(const tiling::bit_grid& free) {
  return static_cast<std::size_t>(free.positions() / tiling::word_bits) + 2;
}

GRIDALG_SHARED inline void copy_bits(const tiling::bit_grid& free, bit_plane& plane) {
  plane.resize(words_in_plane(free));
  for (index_t at = 0; at + 1 < std::ssize(plane); ++at)
    plane.data()[at] = free.ahead(at * tiling::word_bits);
}

/// Calls visit(position) for each bit of the word that starts at this position.
template <class Visit>
GRIDALG_INLINE void for_each_bit(tiling::word bits, index_t start, Visit visit) {
  while (bits != 0) {
    const int bit = std::countl_zero(bits);
    bits ^= tiling::top_bit >> bit;
    visit(start + bit);
  }
}

/// Steps that are free once the call has been stopped, since laying out goes on after a limit.
inline void spend_on_layout(budget& work, std::uint64_t steps) {
  if (!work.stopped()) work.spend(steps);
}

/// Keeps those bits that have one of `other`, which may be the same plane, so far ahead.
GRIDALG_SHARED inline void intersect(tiling::word* plane, const bit_plane& other,
                                     index_t distance) {
  spend_on_layout(other.work(), other.size() / 2 + 1);
  const tiling::word* const from = other.data();
  const index_t words = std::ssize(other);
  const index_t within = words - 1 - distance / tiling::word_bits;
  for (index_t at = 0; at < within; ++at) plane[at] &= tiling::bits_from(from + at, distance);
  std::fill(plane + within, plane + words, 0);
}

/// Keeps the bits at which a box, no larger than the board, covers only set bits. A box may run
/// over the end of a row into the next.
GRIDALG_SHARED inline void erode(bit_plane& plane, shape box, index_t width) {
  for (index_t done = 1; done < box.cols; done *= 2)
    intersect(plane.data(), plane, (std::min)(done, box.cols - done));
  for (index_t done = 1; done < box.rows; done *= 2)
    intersect(plane.data(), plane, (std::min)(done, box.rows - done) * width);
}

}  // namespace gridalg::detail::packing
