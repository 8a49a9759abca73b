// Arithmetic on an exact sum, which is a std::int64_t or a wide_int.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/numeric/natural.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/grid/geometry.hpp>
#include <type_traits>

namespace gridalg::detail::partition::best {

/// Holds any sum of doubles on the scale of the smallest.
using any_float_sum = wide_int<34>;

/// The steps that a few operations on sums take.
template <class Sum>
inline constexpr std::uint64_t steps_of = sizeof(Sum) / 8;

/// For work that is already counted as a step, but takes far longer on the widest sums.
template <class Sum>
void spend_if_wide(budget& work) {
  if constexpr (sizeof(Sum) > sizeof(int128)) work.spend(4 * steps_of<Sum>);
}

template <class Sum>
Sum magnitude(const Sum& sum) {
  return sum < 0 ? -sum : sum;
}

/// The sum must not be negative.
template <class Sum>
void multiply(natural& product, const Sum& sum) {
  if constexpr (std::is_integral_v<Sum>) {
    product *= static_cast<std::uint64_t>(sum);
  } else {
    product *= view_of(sum.words, std::size(sum.words));
  }
}

/// The natural logarithm of a sum that is not negative, which may be too large for a double.
inline double log_of(std::int64_t sum) { return std::log(static_cast<double>(sum)); }

template <std::size_t Words>
GRIDALG_SHARED double log_of(const wide_int<Words>& sum) {
  std::size_t low = Words - 2;
  while (low > 0 && sum.words[low + 1] == 0) --low;
  const double top =
      static_cast<double>(sum.words[low + 1]) * 0x1p64 + static_cast<double>(sum.words[low]);
  return std::log(top) + static_cast<double>(low) * std::log(0x1p64);
}

/// The quotient rounded down, for a divisor of at least 1.
inline std::int64_t floor_div(std::int64_t sum, index_t divisor) {
  return sum < 0 ? ~(~sum / divisor) : sum / divisor;
}

template <std::size_t Words>
GRIDALG_SHARED wide_int<Words> floor_div(wide_int<Words> sum, index_t divisor) {
  sum.divide(static_cast<std::uint64_t>(divisor));
  return sum;
}

/// sum * 2^scale: exact if a double can hold it, and else within two units in the last place.
template <class Sum>
GRIDALG_SHARED double to_double(const Sum& sum, int scale) {
  if constexpr (sizeof(Sum) <= sizeof(int128)) {
    return std::ldexp(static_cast<double>(sum), scale);
  } else {
    constexpr int kept_bits = 126;
    const int dropped = (std::max)(best::magnitude(sum).bit_width() - kept_bits, 0);
    return best::to_double(int128(sum >> dropped), scale + dropped);
  }
}

}  // namespace gridalg::detail::partition::best
