// Floats added to rectangles, so that no value touches a cell outside its own rectangle.
//
// Marking corners with floats would leave rounding errors all over the grid. So additions wait in a
// list, and a batch is split into integer digits, each of which goes through an exact
// difference_grid. A batch is a fixed share of the grid's size, which makes an addition O(1) on
// average.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/sums/tables/difference_grid.hpp>
#include <gridalg/detail/sums/tables/float_sum.hpp>
#include <gridalg/grid/grid.hpp>
#include <limits>
#include <vector>

namespace gridalg::detail::tables {

template <class Float>
class float_additions {
 public:
  float_additions() = default;
  explicit float_additions(shape size) : size_(size) {}

  void add(const rect& area, Float value) {
    constexpr index_t least_batch = 1 << 16;
    if (std::ssize(waiting_) >= (std::max)(least_batch, size_.rows * size_.cols / 4)) {
      totals_ = settled();
      waiting_.clear();
    }
    waiting_.push_back({area, value});
  }

  template <class Sum>
  void write_totals(grid<Sum>& out) const {
    const grid<float_sum> totals = settled();
    std::transform(totals.begin(), totals.end(), out.begin(), [](const float_sum& total) {
      return static_cast<Sum>(static_cast<double>(total));
    });
  }

 private:
  struct addition {
    rect area;
    double value;
  };

  /// The totals with the waiting additions in them.
  [[nodiscard]] grid<float_sum> settled() const {
    grid<float_sum> totals = totals_.empty() ? grid<float_sum>(size_) : totals_;
    std::vector<double> rests;
    rests.reserve(waiting_.size());
    for (const addition& next : waiting_)
      rests.push_back(std::isfinite(next.value) ? next.value : 0);

    // As many bits as leave room for the whole batch on one cell.
    const int digit_bits = std::countl_zero(std::uint64_t{waiting_.size()}) - 1;
    for (double largest = largest_of(rests); largest > 0; largest = largest_of(rests)) {
      const double unit = (std::max)(std::ldexp(1.0, std::ilogb(largest) + 1 - digit_bits),
                                     std::numeric_limits<double>::denorm_min());
      spread(totals, unit, [&](std::size_t i) {
        const auto digit = static_cast<std::int64_t>(rests[i] / unit);
        rests[i] -= static_cast<double>(digit) * unit;
        return digit;
      });
    }
    // NaN counts as both infinities, since their sum is NaN.
    constexpr double infinity = std::numeric_limits<double>::infinity();
    for (const double unit : {infinity, -infinity}) {
      const auto matches = [&](const addition& next) { return std::isnan(next.value - unit); };
      if (std::none_of(waiting_.begin(), waiting_.end(), matches)) continue;
      spread(totals, unit, [&](std::size_t i) { return matches(waiting_[i]); });
    }
    return totals;
  }

  static double largest_of(const std::vector<double>& values) {
    double largest = 0;
    for (const double value : values) largest = (std::max)(largest, std::abs(value));
    return largest;
  }

  /// Adds digit_of(i) units to the rectangle of each waiting addition i.
  template <class DigitOf>
  void spread(grid<float_sum>& totals, double unit, const DigitOf& digit_of) const {
    difference_grid<std::uint64_t> digits(size_);
    for (std::size_t i = 0; i < waiting_.size(); ++i) {
      const auto digit = static_cast<std::uint64_t>(digit_of(i));
      if (digit != 0) digits.add(waiting_[i].area, digit);
    }
    float_sum* total = totals.data();
    digits.for_each_total([&](cell /*where*/, std::uint64_t count) {
      if (count != 0) {
        *total = *total + float_sum(unit, static_cast<double>(static_cast<std::int64_t>(count)));
      }
      ++total;
    });
  }

  shape size_;
  grid<float_sum> totals_;  // empty until the first batch is full
  std::vector<addition> waiting_;
};

}  // namespace gridalg::detail::tables
