// From the numbers that a caller gives as weights and costs to the call's cost type.
#pragma once

#include <type_traits>

namespace gridalg::detail::patterns {

template <class Cost>
struct as_cost {
  template <class Given>
  constexpr Cost operator()(const Given& given) const {
    static_assert(std::is_arithmetic_v<Given>, "gridalg: weights and costs must be numbers");
    static_assert(std::is_floating_point_v<Cost> || !std::is_floating_point_v<Given>,
                  "gridalg: these weights or costs have fractions. Ask for costs in double, as in "
                  "cheapest_window<double>(...)");
    return static_cast<Cost>(given);
  }
};

}  // namespace gridalg::detail::patterns
