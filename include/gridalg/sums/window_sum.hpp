// What a search for a window or a rectangle returns.
#pragma once

#include <gridalg/grid/geometry.hpp>

namespace gridalg {

template <class Sum>
struct window_sum {
  rect where;  ///< with a border, it may stick out of the grid
  Sum sum;
  friend bool operator==(const window_sum&, const window_sum&) = default;
};

}  // namespace gridalg
