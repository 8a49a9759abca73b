// Values in the fixed point that prices are reckoned in, rounded so that bounds stay true.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <gridalg/detail/packing/puzzle.hpp>

namespace gridalg::detail::pack {

/// Scales by a power of two, so that the largest value is from `one` to twice that.
class price_scale {
 public:
  explicit price_scale(const puzzle& task) {
    std::uint64_t total_area = 0;
    std::uint64_t largest = 1;
    for (const form& each : task.forms) {
      total_area += each.offsets.size();
      largest |= static_cast<std::uint64_t>(each.value);
    }
    // This leaves room in 32 bits to add up 8 * one for each cell of each form, or
    // 64 * one for the quotas of a spot and 4 * one for each of its cells.
    const int digits = std::clamp(std::countl_zero(total_area) - 37, 0, 24);
    one = 1 << digits;
    shift_ = digits + std::countl_zero(largest) - 63;
  }

  /// Rounds up, so that a bound in fixed point is a bound on the true values.
  [[nodiscard]] std::int32_t to_fixed(worth value) const {
    const worth lost = shift_ < 0 && (value >> -shift_) << -shift_ != value ? 1 : 0;
    return static_cast<std::int32_t>(shift_ < 0 ? (value >> -shift_) + lost : value << shift_);
  }

  /// Rounds down, as values are whole.
  [[nodiscard]] worth to_bound(std::int64_t fixed) const {
    return shift_ < 0 ? multiply_bound(fixed, worth{1} << -shift_) : fixed >> shift_;
  }

  /// No packing that is worth more than `value` has less in fixed point.
  [[nodiscard]] std::int64_t least_above(worth value) const {
    return shift_ < 0 ? value >> -shift_ : (value + 1) << shift_;
  }

  std::int32_t one;

 private:
  int shift_;
};

}  // namespace gridalg::detail::pack
