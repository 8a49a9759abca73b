// What rebalance returns.
#pragma once

#include <gridalg/grid/geometry.hpp>
#include <vector>

namespace gridalg {

/// All but the last are as in balance_result.
template <class Sum>
struct rebalance_result {
  std::vector<rect> parts;
  std::vector<Sum> sums;
  Sum max_load{};
  Sum lower_bound{};
  Sum moved{};  ///< the load of the cells that have a new worker

  friend bool operator==(const rebalance_result&, const rebalance_result&) = default;
};

}  // namespace gridalg
