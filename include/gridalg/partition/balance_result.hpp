// What balance and balance_weighted return.
#pragma once

#include <gridalg/grid/geometry.hpp>
#include <vector>

namespace gridalg {

/// A part's load is its sum, or for balance_weighted its sum over its worker's speed.
template <class Sum, class Load = Sum>
struct balance_result {
  std::vector<rect> parts;
  std::vector<Sum> sums;
  Load max_load{};
  Load lower_bound{};  ///< no partition that meets the options has a smaller max_load

  friend bool operator==(const balance_result&, const balance_result&) = default;
};

}  // namespace gridalg
