// A mean or variance of integers that a double cannot hold, before its one rounding.
#pragma once

#include <cstdint>
#include <gridalg/detail/numeric/quotients.hpp>
#include <gridalg/detail/sums/tables/exact_sums.hpp>

namespace gridalg::detail::windows {

/// numerator / count^Power, where a count of 0 stands for no value.
template <class Wide, int Power>
struct fraction {
  Wide numerator;
  index_t count;

  explicit operator double() const {
    if (count == 0) return quiet_nan;
    if constexpr (Power == 1) {
      return tables::exact_mean(numerator, count);
    } else {
      return tables::exact_variance(numerator, count);
    }
  }

  [[nodiscard]] Wide nearest_integer() const {
    const auto divisor = static_cast<std::uint64_t>(count);
    return nearest_quotient(numerator, divisor, Power == 1 ? 1 : divisor);
  }
};

}  // namespace gridalg::detail::windows
