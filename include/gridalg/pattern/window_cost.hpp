// What a search for a window returns.
#pragma once

#include <cstdint>
#include <gridalg/grid/geometry.hpp>

namespace gridalg {

/// A window, the cost of repainting it, and the phase of the pattern that gives that cost.
template <class Cost = std::int64_t>
struct window_cost {
  rect where{};
  Cost cost{};
  cell phase{};
  friend bool operator==(const window_cost&, const window_cost&) = default;
};

}  // namespace gridalg
