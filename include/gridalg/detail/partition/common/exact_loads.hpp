// Exact sums of rectangles of units, which is what makes "best" mean proven. A float is an integer
// times a power of two, so all cells become integers on one scale, in a type wide enough for them.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/numeric/natural.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/partition/common/cells.hpp>
#include <gridalg/detail/partition/common/unit_table.hpp>

namespace gridalg::detail::cutting {

/// Holds any sum of doubles on the scale of the smallest.
using any_float_sum = wide_int<34>;

/// A float's magnitude, as digits * 2^exponent with odd digits; or zero.
struct binary_float {
  std::uint64_t digits = 0;
  int exponent = highest<int>;

  explicit binary_float(double value) {
    if (value == 0) return;
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const auto biased = static_cast<int>(bits >> 52 & 0x7ff);
    digits = (bits << 12 >> 12) | std::uint64_t{biased != 0} << 52;
    const int zeros = std::countr_zero(digits);
    digits >>= zeros;
    exponent = (std::max)(biased, 1) - 1075 + zeros;
  }
};

/// value / 2^scale, which must be an integer that fits.
template <class Sum, class T>
Sum to_exact(T value, int scale) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<Sum>(value);
  } else {
    Sum exact{};
    if (value == 0) return exact;
    const binary_float number(value);
    const auto shift = static_cast<std::size_t>(number.exponent - scale);
    exact.words[shift / 64] = number.digits << shift % 64;
    if (shift / 64 + 1 < exact.words.size())
      exact.words[shift / 64 + 1] = number.digits >> 1 >> (63 - shift % 64);
    return value < 0 ? -exact : exact;
  }
}

template <class Sum>
Sum magnitude(const Sum& sum) {
  return sum < 0 ? -sum : sum;
}

/// Of a sum that is not negative.
template <class Sum>
natural to_natural(const Sum& sum) {
  if constexpr (std::is_integral_v<Sum>) {
    return static_cast<std::uint64_t>(sum);
  } else {
    return natural(sum.words);
  }
}

/// The natural logarithm of a sum that is not negative, which may be too large for a double.
template <class Sum>
double log_of(const Sum& sum) {
  if constexpr (std::is_integral_v<Sum>) {
    return std::log(static_cast<double>(sum));
  } else {
    std::size_t low = sum.words.size() - 2;
    while (low > 0 && sum.words[low + 1] == 0) --low;
    const double top =
        static_cast<double>(sum.words[low + 1]) * 0x1p64 + static_cast<double>(sum.words[low]);
    return std::log(top) + static_cast<double>(low) * std::log(0x1p64);
  }
}

/// The quotient rounded down, for a divisor from 1 to 2^32.
template <class Sum>
Sum floor_div(Sum sum, index_t divisor) {
  if (sum < 0) return -cutting::floor_div(-sum - 1, divisor) - 1;
  if constexpr (std::is_integral_v<Sum>) {
    return sum / divisor;
  } else {
    const auto by = static_cast<std::uint64_t>(divisor);
    std::uint64_t rest = 0;
    for (auto word = sum.words.rbegin(); word != sum.words.rend(); ++word) {
      const std::uint64_t high = rest << 32 | *word >> 32;
      const std::uint64_t low = high % by << 32 | (*word & 0xffff'ffff);
      *word = high / by << 32 | low / by;
      rest = low % by;
    }
    return sum;
  }
}

/// Sum must hold eight times the sum of the cells' magnitudes.
template <class Sum>
class exact_loads : public unit_table<Sum> {
 public:
  /// No sum of one part, nor the magnitudes of all together, can pass this.
  Sum reach{};
  /// If there is no negative unit, a sum grows with its rectangle.
  bool monotone = true;
  /// If monotone, the largest part has at least this.
  Sum heaviest{};
  index_t nonzero_units = 0;
  /// A sum times 2^scale is in the caller's terms.
  int scale;

  template <class T>
  exact_loads(const row_source<T>& cells, int binary_scale, const part_rules& rules, budget& work)
      : scale(binary_scale) {
    // Locals stay in registers, where members could be changed by each store to the table.
    Sum magnitudes{};
    Sum most{};
    index_t nonzero = 0;
    this->reserve(rules.units(), work);
    this->assign(
        cells, rules, work, [=](T value) { return to_exact<Sum>(value, binary_scale); },
        [&](const Sum& load, cell /*unit*/) {
          magnitudes += magnitude(load);
          most = (std::max)(most, load);
          nonzero += load != 0 ? 1 : 0;
          return load;
        });
    reach = magnitudes;
    monotone = reach == this->sum(rules.whole());
    heaviest = most;
    nonzero_units = nonzero;
  }

  /// Two logarithms of products of that many sums are in the right order if they differ by more.
  /// Each addition can be off by a rounding of the whole.
  [[nodiscard]] double log_tolerance(index_t parts) const {
    const auto count = static_cast<double>(parts);
    return 4e-16 * count * (count + 16) * (1 + log_of(reach + parts));
  }

  /// A sum in the caller's terms, nearly.
  [[nodiscard]] double shown(const Sum& sum) const {
    if constexpr (sizeof(Sum) <= sizeof(int128)) return std::ldexp(static_cast<double>(sum), scale);
    return (sum < 0 ? -1 : 1) * std::exp(log_of(magnitude(sum)) + scale * std::log(2));
  }
};

}  // namespace gridalg::detail::cutting
