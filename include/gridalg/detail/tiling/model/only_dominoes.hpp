// Whether a problem is that of dominoes, which needs no sweep.
#pragma once

#include <gridalg/detail/tiling/model/problem.hpp>

namespace gridalg::detail::tiling {

/// One flat and one upright, in that order, with no end to their supply.
inline bool only_dominoes(const problem& task) {
  return task.stock.empty() && task.orientations.size() == 2 &&
         task.orientations[0].size == shape{1, 2} && task.orientations[1].size == shape{2, 1};
}

}  // namespace gridalg::detail::tiling
