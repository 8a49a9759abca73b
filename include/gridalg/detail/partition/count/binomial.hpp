// Binomial coefficients of any size.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/numeric/natural.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::partition::count {

/// The ways to choose `chosen` of `all` are at least 2 to this power.
GRIDALG_SHARED inline double least_bits_to_choose(double all, double chosen) {
  chosen = (std::min)(chosen, all - chosen);
  return chosen > 0 ? chosen * std::log2(all / chosen) : 0;
}

/// Multiplies by the ways to choose `chosen` of `all`, neither of which may be negative.
GRIDALG_SHARED inline void multiply_by_binomial(natural& number, index_t all, index_t chosen,
                                                budget& work) {
  if (chosen > all) return number.clear();
  chosen = (std::min)(chosen, all - chosen);
  // Each factor adds at most a word, so only a long product can be known not to fit.
  if (static_cast<std::size_t>(chosen) > work.bytes_left() / 8) {
    const double bytes =
        least_bits_to_choose(static_cast<double>(all), static_cast<double>(chosen)) / 8;
    if (bytes > static_cast<double>(work.bytes_left())) work.out_of_memory(bytes);
  }
  for (index_t i = 0; i < chosen; ++i) {
    number *= static_cast<std::uint64_t>(all - i);
    number /= static_cast<std::uint64_t>(i + 1);
  }
}

}  // namespace gridalg::detail::partition::count
