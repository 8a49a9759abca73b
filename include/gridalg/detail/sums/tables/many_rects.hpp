// Checks many rectangles at once, each as a vector of its four numbers.
#pragma once

#include <algorithm>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/simd/vec.hpp>
#include <gridalg/grid/geometry.hpp>
#include <span>

namespace gridalg::detail::tables {

constexpr int other_pair(int lane) { return lane ^ 2; }

/// Throws unless all lie inside a grid. Returns a rectangle that is as tall and as wide as any, and
/// at most twice that. Index is a parameter only so that including this header instantiates
/// nothing.
template <class Index = index_t>
rect require_all_inside(shape size, std::span<const rect> areas) {
  using bits = simd::unsigned_of_size<sizeof(Index)>;
  using numbers = simd::vec<bits, 4>;
  rect all;    // the bits of all their numbers
  rect spare;  // and of the room beyond their ends
  simd::dispatch<simd::avx2>([=, &all, &spare]<int Bytes>() GRIDALG_KERNEL {
    const auto load = [](const rect& area) GRIDALG_KERNEL {
      return simd::load<4>(reinterpret_cast<const bits*>(&area));
    };
    const numbers ends = load({size.rows, size.cols, size.rows, size.cols});
    numbers seen;
    numbers room;
    for (const rect& area : areas) {
      const numbers given = load(area);
      seen = seen | given;
      room = room | (ends - given - simd::shuffle<other_pair>(given, given));
    }
    simd::store(reinterpret_cast<bits*>(&all), seen);
    simd::store(reinterpret_cast<bits*>(&spare), room);
  });
  // No end has wrapped while the top two bits are clear.
  if ((all.row | all.col | all.rows | all.cols) >> (8 * sizeof(Index) - 2) != 0 ||
      (spare.row | spare.col) < 0) {
    for (const rect& area : areas) require_inside(size, area);
  }
  return {0, 0, (std::min)(all.rows, size.rows), (std::min)(all.cols, size.cols)};
}

}  // namespace gridalg::detail::tables
