// A mean or variance of integers that a double cannot hold, before its one rounding.
#pragma once

#include <cstdint>
#include <gridalg/detail/numeric/quotients.hpp>
#include <gridalg/detail/sums/tables/exact_sums.hpp>

namespace gridalg::detail::windows {

/// A mean of Power 1 or a variance of Power 2: numerator / (count * freedom). It has no value
/// unless both are above 0.
template <class Wide, int Power>
struct fraction {
  Wide numerator;
  index_t count;
  index_t freedom;  // 1 for a mean

  [[nodiscard]] bool has_value() const { return count > 0 && freedom > 0; }

  explicit operator double() const {
    if (!has_value()) return quiet_nan;
    if constexpr (Power == 1) {
      return tables::exact_mean(numerator, count);
    } else {
      return divided(static_cast<double>(numerator),
                     static_cast<double>(count) * static_cast<double>(freedom));
    }
  }

  [[nodiscard]] Wide nearest_integer() const {
    return nearest_quotient(numerator, static_cast<std::uint64_t>(count),
                            static_cast<std::uint64_t>(freedom));
  }
};

}  // namespace gridalg::detail::windows
