// Sums of costs, which are never negative.
#pragma once

#include <cstdint>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/grid/geometry.hpp>
#include <stdexcept>
#include <type_traits>

namespace gridalg::detail {

/// Whole costs are added up unsigned, where too_dear or more stands for any cost that does not fit.
/// That is an error only if it is the answer.
template <class Cost>
using cost_total = std::conditional_t<std::is_integral_v<Cost>, std::uint64_t, double>;
inline constexpr std::uint64_t too_dear = std::uint64_t{1} << 63;

inline std::uint64_t capped(const int128& total) {
  return total < too_dear ? static_cast<std::uint64_t>(total) : too_dear;
}

template <class Cost>
Cost to_cost(cost_total<Cost> total, const rect& area) {
  if (std::is_integral_v<Cost> && total >= static_cast<cost_total<Cost>>(too_dear)) {
    fail<std::overflow_error>("the cost of rect ", area, " does not fit std::int64_t");
  }
  return static_cast<Cost>(total);
}

template <class Cost>
cost_total<Cost> add_costs(cost_total<Cost> a, cost_total<Cost> b) {
  if constexpr (std::is_integral_v<Cost>) {
    std::uint64_t sum = 0;
    return add_overflows(a, b, sum) ? too_dear : sum;
  } else {
    return a + b;
  }
}

}  // namespace gridalg::detail
