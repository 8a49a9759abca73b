// The rectangle with the greatest sum.
#pragma once

#include <gridalg/detail/sums/rectangles/heaviest_rect.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/sums/sum_t.hpp>
#include <gridalg/sums/window_sum.hpp>

namespace gridalg {

/// The rectangle of any size, but not empty, with the largest sum. Passes over those that sum to
/// NaN. Of equal ones it is one that has no margin to spare, and always the same.
///
/// Takes O(rows * cols * the shorter side) time, and up to 16 bytes a cell.
/// @throws std::invalid_argument if the grid is empty, or every cell is NaN.
/// @throws std::overflow_error if the chosen rectangle's sum does not fit.
template <grid_argument Grid>
[[nodiscard]] auto max_rect(const Grid& cells) -> window_sum<sum_t<Grid>> {
  return detail::rectangles::extreme_rect(cells, true);
}

}  // namespace gridalg
