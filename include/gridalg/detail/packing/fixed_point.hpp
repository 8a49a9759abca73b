// Values in the fixed point that the relaxation works in, rounded so that bounds stay true.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/packing/instance.hpp>

namespace gridalg::detail::packing {

/// Scales by a power of two, so that the largest value is from `one` to twice that.
class fixed_point {
 public:
  explicit fixed_point(const instance& task) {
    // This leaves room in 32 bits to add up 8 * one for each cell of each orientation, or
    // 64 * one for the rows of a candidate and 4 * one for each of its cells.
    const int digits = std::clamp(std::countl_zero(std::uint64_t{task.total_area}) - 37, 0, 24);
    one = 1 << digits;
    shift_ = digits + std::countl_zero(task.dearest()) - 63;
  }

  /// Rounds up, so that a bound in fixed point is a bound on the true values.
  [[nodiscard]] std::int32_t to_fixed(std::int64_t value) const {
    const std::int64_t lost = shift_ < 0 && (value >> -shift_) << -shift_ != value ? 1 : 0;
    return static_cast<std::int32_t>(shift_ < 0 ? (value >> -shift_) + lost : value << shift_);
  }

  /// Rounds down, as values are whole.
  [[nodiscard]] int128 to_bound(std::int64_t fixed) const {
    return shift_ < 0 ? int128(fixed) << -shift_ : int128(fixed >> shift_);
  }

  /// No packing that is worth more than `value` has less in fixed point.
  [[nodiscard]] std::int64_t least_above(const int128& value) const {
    return shift_ < 0 ? static_cast<std::int64_t>(value >> -shift_)
                      : (static_cast<std::int64_t>(value) + 1) << shift_;
  }

  std::int32_t one;

 private:
  int shift_;
};

}  // namespace gridalg::detail::packing
