// Variances of floats. Counted in the last bit that any cell uses, the cells are integers, and go
// into the narrowest moment_table that holds them, if there is one.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/sums/tables/bit_range.hpp>
#include <gridalg/detail/sums/tables/moment_table.hpp>
#include <gridalg/detail/sums/tables/not_finite.hpp>
#include <gridalg/detail/sums/tables/spread_variances.hpp>
#include <type_traits>

namespace gridalg::detail::tables {

/// A double that is a whole number.
GRIDALG_INLINE shifted_word as_shifted_word(double whole) {
  constexpr int largest_in_word = 1023 + 62;  // the biased exponent of 2^62
  const int shift = (std::max)(static_cast<int>(bits_of(whole) << 1 >> 53) - largest_in_word, 0);
  const auto within =
      std::bit_cast<double>(bits_of(whole) - (static_cast<std::uint64_t>(shift) << 52));
  return {static_cast<std::int64_t>(within), shift};
}

template <class Float>
class float_variances {
 public:
  static constexpr bool takes_gaps = true;

  /// Where some cells are absent, they are 0 in `cells` and NaN in `gapped`.
  void assign(const row_source<Float>& cells, int threads,
              const row_source<Float>* gapped = nullptr) {
    const bit_range range = tables::bits_in_use(cells, threads);
    const holder chosen = holder_for(range, cell_count_bits(cells.size()));
    if (chosen != holder_) *this = {};
    if (range.all_finite) not_finite_.clear();
    holder_ = chosen;
    if (holder_ == holder::spread)
      return spread_.assign(cells, gapped != nullptr ? *gapped : cells, threads, range);
    unit_ = power_of_two(range.bottom());
    if (holder_ == holder::narrow) fill(narrow_, cells, threads, range);
    if (holder_ == holder::wide) fill(wide_, cells, threads, range);
    if (!range.all_finite) not_finite_.assign(cells, threads);
  }

  [[nodiscard]] float_sum sum(const rect& area) const {
    if (holder_ == holder::spread) return spread_.sum(area);
    const auto units =
        static_cast<double>(holder_ == holder::narrow ? narrow_.sum(area) : wide_.sum(area));
    return float_sum(units * unit_ + not_finite_.sum(area));
  }

  [[nodiscard]] double variance(const rect& area, index_t count) const {
    if (not_finite_.sum(area) != 0) return quiet_nan;
    if (holder_ == holder::narrow) return narrow_.variance(area, count) * (unit_ * unit_);
    if (holder_ == holder::wide) return wide_.variance(area, count) * (unit_ * unit_);
    return spread_.variance(area, count);
  }

 private:
  enum class holder { narrow, wide, spread };

  static holder holder_for(const bit_range& range, int count_bits) {
    if (!has_exact_squares(range) ||
        (!range.all_finite && count_bits >= not_finite_table<Float>::mark_bits)) {
      return holder::spread;
    }
    const int bits = range.top() - range.bottom();
    if (count_bits <= narrow_moment_table::room_for_cells(bits)) return holder::narrow;
    if (count_bits <= wide_moment_table::room_for_cells(bits)) return holder::wide;
    return holder::spread;
  }

  template <class Table>
  static void fill(Table& table, const row_source<Float>& cells, int threads,
                   const bit_range& range) {
    table.assign(cells, threads, range.top() - range.bottom(),
                 [scale = power_of_two(-range.bottom())](Float value) GRIDALG_KERNEL {
                   const double units = std::abs(value) <= highest<Float> ? value * scale : 0;
                   if constexpr (std::is_same_v<Table, narrow_moment_table>) {
                     return static_cast<std::int64_t>(units);
                   } else {
                     return as_shifted_word(units);
                   }
                 });
  }

  holder holder_ = holder::narrow;  // the others are empty
  double unit_ = 0;
  not_finite_table<Float> not_finite_;
  narrow_moment_table narrow_;
  wide_moment_table wide_;
  spread_variances<Float> spread_;
};

}  // namespace gridalg::detail::tables
