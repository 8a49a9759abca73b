// Floats added to rectangles, so that no value touches a cell outside its own rectangle.
//
// Marking corners with floats would leave rounding errors all over the grid. So a value is split
// into two integer digits, in units that suit the first value, and those are marked exactly. What
// little does not fit them waits in a list, and takes its turn with other units. The list is a
// fixed share of the grid's size, which makes an addition O(1) on average.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/numeric/float_digits.hpp>
#include <gridalg/detail/sums/tables/difference_grid.hpp>
#include <gridalg/detail/sums/tables/float_sum.hpp>
#include <gridalg/detail/sums/tables/pair_of.hpp>
#include <gridalg/grid/grid.hpp>
#include <utility>
#include <vector>

namespace gridalg::detail::tables {

/// A difference_grid of two digits.
class digit_marks {
 public:
  digit_marks() = default;

  /// With room for at least `count` values that lie nearer to 0 than 2^top, which must not be huge;
  /// or for fewer that are larger.
  digit_marks(shape size, int top, index_t count) : room_(highest<std::int64_t>), marks_(size) {
    const int bits =
        (std::min)(digit_place::most_bits, std::countl_zero(static_cast<std::uint64_t>(count)) - 2);
    const int bottom = (std::max)(top - 2 * bits, binary_float::least_exponent);
    low_ = {bottom + bits, bottom};
    high_ = {bottom + 2 * bits, bottom + bits};
    most_low_digit_ = std::int64_t{1} << bits;
    beyond_ = power_of_two(high_.exponent + digit_place::most_bits);
  }

  [[nodiscard]] bool empty() const { return marks_.empty(); }

  /// Whether a value is small enough, and there is room for it.
  [[nodiscard]] GRIDALG_INLINE bool takes(double value) const {
    return std::abs(value) < beyond_ && room_ > spare_room;
  }

  /// What the two digits leave of such a value.
  [[nodiscard]] GRIDALG_INLINE double rest(double value) const {
    return rest_of(rest_of(value, high_.rounder), low_.rounder);
  }

  GRIDALG_INLINE void add(const rect& area, double value) {
    using two = simd::vec<double, 2>;
    const two parts(two::native_type{value, rest_of(value, high_.rounder)});
    const auto both = digit_of(parts, two(two::native_type{high_.rounder, low_.rounder}));
    const auto high = static_cast<std::int64_t>(both[0]);
    room_ -= (high ^ high >> 63) + most_low_digit_;
    marks_.add(area, digits::from(both));
  }

  /// Calls visit(total) for each cell in row order.
  template <class Visit>
  GRIDALG_INLINE void for_each_total(const Visit& visit) const {
    marks_.for_each_total([&, high = high_.unit, low = low_.unit](
                              cell /*where*/, const digits& total) GRIDALG_KERNEL {
      visit(static_cast<double>(static_cast<std::int64_t>(total.words[0])) * high +
            static_cast<double>(static_cast<std::int64_t>(total.words[1])) * low);
    });
  }

 private:
  using digits = pair_of<std::uint64_t>;

  static constexpr std::int64_t spare_room = std::int64_t{2} << digit_place::most_bits;

  digit_place high_;
  digit_place low_;
  double beyond_ = 0;
  std::int64_t most_low_digit_ = 0;
  std::int64_t room_ = 0;  // for the magnitudes of either digit
  difference_grid<digits> marks_;
};

template <class Float>
class float_additions {
 public:
  float_additions() = default;
  explicit float_additions(shape size) : size_(size) {}

  GRIDALG_INLINE void add(const rect& area, Float value) {
    if (!marks_.takes(value) || marks_.rest(value) != 0) [[unlikely]]
      return add_in_parts(area, value);
    marks_.add(area, value);
  }

  template <class Sum>
  void write_totals(grid<Sum>& out) const {
    Sum* next = out.data();
    if (totals_.empty() && waiting_.empty() && !marks_.empty()) {
      return marks_.for_each_total([&](double total)
                                       GRIDALG_KERNEL { *next++ = static_cast<Sum>(total); });
    }
    for (const float_sum& total : settled()) *next++ = static_cast<Sum>(static_cast<double>(total));
  }

 private:
  /// Enough to repay a pass over a small grid, in a list of under 3 MB.
  static constexpr index_t least_batch = 1 << 16;
  /// So that the list takes 4 bytes a cell.
  static constexpr index_t cells_per_waiting = 10;
  /// The marks take this many batches of values as large as the first. That leaves them about 80
  /// bits, so that a double fits whole unless it is 2^27 times smaller or 2^10 times larger.
  static constexpr index_t marked_batches = 16;

  struct addition {
    rect area;
    double value;
  };

  [[nodiscard]] index_t batch() const {
    return (std::max)(least_batch, size_.rows * size_.cols / cells_per_waiting);
  }

  GRIDALG_SHARED void add_in_parts(const rect& area, double value) {
    if (value == 0) return;
    if (std::ssize(waiting_) >= batch()) {
      totals_ = settled();
      waiting_.clear();
      marks_ = {};
    }
    if (marks_.empty() && std::abs(value) < float_sum::huge) {
      marks_ = digit_marks(size_, binary_float(value).top + 2, marked_batches * batch());
    }
    const bool taken = marks_.takes(value);
    const double rest = taken ? marks_.rest(value) : value;
    if (rest != 0) waiting_.push_back({area, rest});
    if (taken) marks_.add(area, value);
  }

  /// The totals with the marks and the waiting additions in them.
  [[nodiscard]] grid<float_sum> settled() const {
    grid<float_sum> totals = totals_.empty() ? grid<float_sum>(size_) : totals_;
    if (!marks_.empty()) pour(marks_, 1, totals);
    // Huge values are split scaled down, as no rounder is large enough for them. NaN counts as both
    // infinities, since their sum is NaN.
    for (const double unit : {1.0, float_sum::scale, plus_infinity, -plus_infinity}) {
      std::vector<double> counts;
      counts.reserve(waiting_.size());
      for (const addition& next : waiting_) counts.push_back(count_of(unit, next.value));
      spread(counts, unit, totals);
    }
    return totals;
  }

  static double count_of(double unit, double value) {
    if (!is_finite(unit)) return is_nan(value - unit) ? 1 : 0;
    const double own_unit = std::abs(value) < float_sum::huge ? 1 : float_sum::scale;
    return is_finite(value) && unit == own_unit ? value / unit : 0;
  }

  /// Adds counts[i] units to the rectangle of each waiting addition i, two digits a pass.
  void spread(std::vector<double>& counts, double unit, grid<float_sum>& totals) const {
    while (true) {
      double largest = 0;
      for (const double count : counts) largest = (std::max)(largest, std::abs(count));
      if (largest == 0) return;
      digit_marks marks(size_, binary_float(largest).top, std::ssize(counts));
      for (std::size_t i = 0; i < counts.size(); ++i) {
        if (counts[i] == 0 || !marks.takes(counts[i])) continue;
        marks.add(waiting_[i].area, std::exchange(counts[i], marks.rest(counts[i])));
      }
      pour(marks, unit, totals);
    }
  }

  GRIDALG_SHARED static void pour(const digit_marks& marks, double unit, grid<float_sum>& totals) {
    float_sum* total = totals.data();
    marks.for_each_total([&](double count) GRIDALG_KERNEL {
      if (count != 0) {
        const bool scaled = unit != 1;
        *total = *total + (scaled ? float_sum::of_scaled(count * (unit / float_sum::scale))
                                  : float_sum(count));
      }
      ++total;
    });
  }

  shape size_;
  digit_marks marks_;
  grid<float_sum> totals_;  // empty until the list is first full
  std::vector<addition> waiting_;
};

}  // namespace gridalg::detail::tables
