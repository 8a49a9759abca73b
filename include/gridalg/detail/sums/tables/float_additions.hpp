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
#include <gridalg/detail/numeric/float_digits.hpp>
#include <gridalg/detail/sums/tables/difference_grid.hpp>
#include <gridalg/detail/sums/tables/float_sum.hpp>
#include <gridalg/grid/grid.hpp>
#include <utility>
#include <vector>

namespace gridalg::detail::tables {

template <class Float>
class float_additions {
 public:
  float_additions() = default;
  explicit float_additions(shape size) : size_(size) {}

  void add(const rect& area, Float value) {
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
  /// Enough to repay a pass over a small grid, in a list of under 3 MB.
  static constexpr index_t least_batch = 1 << 16;

  struct addition {
    rect area;
    double value;
  };

  /// The totals with the waiting additions in them.
  [[nodiscard]] grid<float_sum> settled() const {
    grid<float_sum> totals = totals_.empty() ? grid<float_sum>(size_) : totals_;
    spread_digits(totals, false);
    spread_digits(totals, true);
    // NaN counts as both infinities, since their sum is NaN.
    for (const double unit : {plus_infinity, -plus_infinity}) {
      const auto matches = [&](const addition& next) { return is_nan(next.value - unit); };
      if (std::none_of(waiting_.begin(), waiting_.end(), matches)) continue;
      spread(totals, unit, [&](std::size_t i) { return matches(waiting_[i]); });
    }
    return totals;
  }

  /// Of the finite values that are huge, or of those that are not. The huge ones are split scaled
  /// down, as no rounder is large enough for them.
  void spread_digits(grid<float_sum>& totals, bool huge) const {
    const double scale = huge ? float_sum::scale : 1;
    buffer<double> rests(std::ssize(waiting_));
    double largest = 0;
    for (index_t i = 0; const addition& next : waiting_) {
      const bool wanted =
          is_finite(next.value) && (std::abs(next.value) >= float_sum::huge) == huge;
      rests[i] = wanted ? next.value / scale : 0;
      largest = (std::max)(largest, std::abs(rests[i++]));
    }
    // As many bits as leave room for the whole batch on one cell.
    const int bits =
        (std::min)(digit_place::most_bits, std::countl_zero(std::uint64_t{waiting_.size()}) - 1);
    while (largest > 0) {
      const int top = binary_float(std::exchange(largest, 0)).top;
      const digit_place place(top, (std::max)(top - bits, binary_float::least_exponent));
      spread(totals, place.unit * scale, [&](std::size_t i) {
        double& rest = rests.data()[i];
        const std::uint64_t digit = digit_of(rest, place.rounder);
        rest = rest_of(rest, place.rounder);
        largest = (std::max)(largest, std::abs(rest));
        return digit;
      });
    }
  }

  /// Adds digit_at(i) units to the rectangle of each waiting addition i.
  template <class DigitAt>
  void spread(grid<float_sum>& totals, double unit, const DigitAt& digit_at) const {
    difference_grid<std::uint64_t> digits(size_);
    for (std::size_t i = 0; i < waiting_.size(); ++i) {
      const auto digit = static_cast<std::uint64_t>(digit_at(i));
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
