// Exact sums of rectangles of units, which is what makes "best" mean proven. A float is an integer
// times a power of two, so all cells become integers on one scale, in a type wide enough for them.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/wide_int.hpp>
#include <gridalg/grid/grid_view.hpp>
#include <gridalg/partition/cell_survey.hpp>
#include <gridalg/partition/natural.hpp>
#include <gridalg/sums/corner_table.hpp>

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

/// sum * 2^exponent, nearly, for a sum that is not negative.
template <class Sum>
double scaled(const Sum& sum, int exponent) {
  if constexpr (std::is_integral_v<Sum>) {
    return std::ldexp(static_cast<double>(sum), exponent);
  } else {
    double value = 0;
    for (const std::uint64_t word : sum.words) {
      if (word != 0) value += std::ldexp(static_cast<double>(word), exponent);
      exponent += 64;
    }
    return value;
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
class exact_loads {
 public:
  /// No sum of one part, nor the magnitudes of all together, can pass this.
  Sum reach{};
  /// If there is no negative cell, a sum grows with its rectangle.
  bool monotone = true;
  /// If monotone, the largest part has at least this.
  Sum heaviest{};
  /// A sum times 2^scale is in the caller's terms.
  int scale = 0;

  template <class T>
  exact_loads(const row_source<T>& cells, cell_range<T> range, int binary_scale,
              const part_rules& rules, budget& work)
      : monotone(range.least == T{}),
        heaviest(to_exact<Sum>(range.most, binary_scale)),
        scale(binary_scale) {
    const shape units = rules.units();
    work.reserve(static_cast<std::size_t>((units.rows + 1) * (units.cols + 1)), sizeof(Sum));
    if constexpr (std::is_integral_v<Sum>) {
      if (monotone && !rules.aligns()) {
        table_.assign(cells);
        reach = sum(rules.whole());
        return;
      }
    }
    metered_vector<Sum> sums(static_cast<std::size_t>(units.rows * units.cols), Sum{}, work);
    const grid_view<Sum> unit_sums(sums.data(), units.rows, units.cols);
    const shape unit{rules.on(axis::rows).step, rules.on(axis::cols).step};
    cutting::for_each_cell(cells, [&](index_t row, index_t col, T value) {
      unit_sums(row / unit.rows, col / unit.cols) += to_exact<Sum>(value, scale);
    });
    for (const Sum& load : sums) {
      reach += magnitude(load);
      heaviest = (std::max)(heaviest, load);
    }
    table_.assign(row_source<Sum>(unit_sums));
  }

  [[nodiscard]] Sum sum(const rect& area) const { return static_cast<Sum>(table_.sum(area)); }

 private:
  corner_table<std::conditional_t<std::is_integral_v<Sum>, std::uint64_t, Sum>> table_;
};

/// The sums from `low` to `high`.
template <class Sum>
struct sum_window {
  Sum low;
  Sum high;

  [[nodiscard]] bool holds(const Sum& sum) const { return low <= sum && sum <= high; }
};

/// The indices whose sums lie in the window, where sum_at never falls as its index grows.
template <class Sum, class SumAt>
index_range narrowed(index_range range, const sum_window<Sum>& window, SumAt sum_at) {
  range.last = first_where(range, [&](index_t i) { return sum_at(i) > window.high; }) - 1;
  if (range.empty() || sum_at(range.last) < window.low) return {1, 0};
  range.first = first_where(range, [&](index_t i) { return sum_at(i) >= window.low; });
  return range;
}

/// What a group of parts can sum to, if each part's sum must lie in a window.
template <class Sum>
class group_windows {
 public:
  explicit group_windows(budget& work) : windows_(work) {}

  /// The window's ends must be within 2 * reach + 2 of zero.
  void assign(const sum_window<Sum>& each, index_t parts, const Sum& reach) {
    const auto bounded = [&](const Sum& sum) {
      return std::clamp<Sum>(sum, -reach - 1, reach + 1);
    };
    windows_.assign(static_cast<std::size_t>(parts) + 1, {0, 0});
    for (std::size_t i = 1; i < windows_.size(); ++i) {
      windows_[i] = {bounded(windows_[i - 1].low + each.low),
                     bounded(windows_[i - 1].high + each.high)};
    }
  }

  const sum_window<Sum>& operator[](index_t parts) const {
    return windows_[static_cast<std::size_t>(parts)];
  }

  /// What a group of `parts` can sum to, if with `others` more parts it sums to `total`.
  [[nodiscard]] sum_window<Sum> share(const Sum& total, index_t parts, index_t others) const {
    return {(std::max)((*this)[parts].low, total - (*this)[others].high),
            (std::min)((*this)[parts].high, total - (*this)[others].low)};
  }

 private:
  metered_vector<sum_window<Sum>> windows_;
};

}  // namespace gridalg::detail::cutting
