// From the numbers that a caller gives as weights and costs to the call's cost type.
#pragma once

#include <cstdint>
#include <type_traits>

namespace gridalg::detail::patterns {

/// Whole numbers whose type fits this one are handed over in it, which is half the work to read.
using small_amount = std::int32_t;

template <class Given, class Cost>
inline constexpr bool is_small_amount =
    std::is_same_v<Cost, std::int64_t> && std::is_integral_v<Given> &&
    (sizeof(Given) < 4 || (sizeof(Given) == 4 && std::is_signed_v<Given>));

/// The type in which the caller's numbers are handed over.
template <class Given, class Cost>
using amount_of = std::conditional_t<is_small_amount<Given, Cost>, small_amount, Cost>;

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
