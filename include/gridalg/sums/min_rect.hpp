// The rectangle with the least sum.
#pragma once

#include <gridalg/detail/sums/rectangles/heaviest_rect.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/sums/sum_t.hpp>
#include <gridalg/sums/window_sum.hpp>

namespace gridalg {

/// The rectangle with the smallest sum; in all else as max_rect.
template <grid_argument Grid>
[[nodiscard]] auto min_rect(const Grid& cells) -> window_sum<sum_t<Grid>> {
  return detail::rectangles::extreme_rect(cells, false);
}

}  // namespace gridalg
