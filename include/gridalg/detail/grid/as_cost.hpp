// From the numbers that a caller gives as weights and costs to the call's cost type.
#pragma once

#include <cstdint>
#include <type_traits>

namespace gridalg::detail::inline grids {

/// Numbers whose type fits this one are handed over in it, which is half the work to read.
template <class Cost>
using small_amount = std::conditional_t<std::is_integral_v<Cost>, std::int32_t, float>;

template <class Given, class Cost>
inline constexpr bool is_small_amount =
    (!std::is_same_v<Cost, bool> && std::is_same_v<Given, small_amount<Cost>>) ||
    (std::is_same_v<Cost, std::int64_t> && std::is_integral_v<Given> && sizeof(Given) < 4);

/// The type in which the caller's numbers are handed over.
template <class Given, class Cost>
using amount_of = std::conditional_t<is_small_amount<Given, Cost>, small_amount<Cost>, Cost>;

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

}  // namespace gridalg::detail::inline grids
