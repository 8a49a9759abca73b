// The placement that each cell lies under.
#pragma once

#include <cstddef>
#include <cstring>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/tiling/model/footprint.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/tiling/cells.hpp>
#include <gridalg/tiling/piece_list.hpp>
#include <gridalg/tiling/placement.hpp>
#include <span>
#include <stdexcept>
#include <utility>

namespace gridalg {

/// For each cell the index of the placement that covers it, or -1 where it is bare.
///
/// Takes O(rows * cols) time.
/// @throws std::out_of_range if a placement leaves the grid or names no piece of the list.
/// @throws std::invalid_argument if two placements overlap.
[[nodiscard]] inline grid<int> labels(shape size, std::span<const placement> placements,
                                      const piece_list& pieces) {
  if (std::cmp_greater(placements.size(), detail::highest<int>)) {
    detail::fail<std::overflow_error>("an int cannot number ", placements.size(), " placements");
  }
  grid<int> numbers = detail::grid_for_overwrite<int>(size);
  int* const first = numbers.data();
  if (!numbers.empty())
    std::memset(first, -1, static_cast<std::size_t>(size.rows * size.cols) * sizeof(int));
  const std::span<const piece> kinds = pieces;
  for (std::size_t number = 0; number < placements.size(); ++number) {
    const detail::tiling::footprint print(placements[number], kinds, size, size.cols);
    for (const cell part : print.cells) {
      const index_t at = print.index_of(part);
      if (first[at] >= 0)
        detail::tiling::fail_overlap(placements, kinds, size, size.cols, number, at);
      first[at] = static_cast<int>(number);
    }
  }
  return numbers;
}

}  // namespace gridalg
