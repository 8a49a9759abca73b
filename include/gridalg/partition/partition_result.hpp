// What best_partition returns.
#pragma once

#include <gridalg/grid/geometry.hpp>
#include <vector>

namespace gridalg {

template <class Sum>
struct partition_result {
  std::vector<rect> parts;  ///< in row order of their top-left corners
  std::vector<Sum> sums;    ///< of each part's cells

  friend bool operator==(const partition_result&, const partition_result&) = default;
};

}  // namespace gridalg
