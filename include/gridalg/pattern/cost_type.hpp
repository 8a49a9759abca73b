// The types that costs come in.
#pragma once

#include <concepts>
#include <cstdint>

namespace gridalg {

/// Costs are exact whole numbers unless a call is asked for double.
template <class Cost>
concept cost_type = std::same_as<Cost, std::int64_t> || std::same_as<Cost, double>;

}  // namespace gridalg
