// The options of the pattern calls.
#pragma once

#include <cstdint>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/grid/optional_grid.hpp>
#include <gridalg/pattern/cost_function.hpp>
#include <gridalg/pattern/cost_type.hpp>
#include <optional>

namespace gridalg {

/// A cell costs cost(cell, wanted) * weight, or 0 if it is ignored. A call throws
/// std::invalid_argument if either is negative or NaN, if .ignore or .weights is not the grid's
/// shape, or if .threads is below 1; and std::out_of_range if .phase is not a cell of the motif.
template <class Cell, class Wanted = Cell, cost_type Cost = std::int64_t>
struct pattern_options {
  std::optional<cell> phase{};               ///< try only this phase
  optional_grid<bool> ignore{};              ///< true where a cell does not count
  optional_grid<Cost> weights{};             ///< by default 1
  cost_function<Cell, Wanted, Cost> cost{};  ///< by default 1 where they differ, and else 0
  int threads{1};
};

}  // namespace gridalg
