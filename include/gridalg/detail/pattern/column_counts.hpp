// The mismatches in each column of a window's rows, in one phase, as the window moves down.
//
// Rows enter and leave in bytes, however tall the window. Where a byte could not hold a column's
// count it holds only the recent change, which is settled into wider numbers every so often.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/pattern/count_extremes.hpp>
#include <gridalg/detail/pattern/tiles.hpp>
#include <utility>

namespace gridalg::detail::patterns {

/// A row of numbers that can be kept as it is without a copy: the next change goes to a spare.
template <class T>
class keepable_row {
 public:
  keepable_row() = default;
  GRIDALG_SHARED explicit keepable_row(index_t size)
      : memory_(2 * size, 0), now_(memory_.data()), spare_(now_ + size) {}

  [[nodiscard]] const T* now() const { return now_; }

  /// Where to write the whole of the next row, which may be over this one.
  T* next() {
    if (std::exchange(keeping_, false)) std::swap(now_, spare_);
    return now_;
  }

  void keep() { keeping_ = true; }
  [[nodiscard]] const T* kept() const { return keeping_ ? now_ : spare_; }

 private:
  buffer<T> memory_;
  T* now_ = nullptr;
  T* spare_ = nullptr;
  bool keeping_ = false;
};

/// Count holds any column's. As a template, it costs nothing to a program that does not use it.
template <class Count = index_t>
class column_counts {
 public:
  /// With no rows in yet.
  GRIDALG_SHARED explicit column_counts(const tile& part)
      : cols_(part.area.cols),
        window_(part.window),
        area_(window_.rows * window_.cols),
        settles_(window_.rows > highest<std::int8_t> || area_ > highest<std::uint16_t>),
        in_lanes_(std::endian::native == std::endian::little && area_ <= highest<std::int32_t>),
        recent_(padded_cols()) {
    if (settles_) {
      settled_ = keepable_row<Count>(padded_cols());
      steps_ = buffer<std::uint16_t>(padded_cols(), 0);
    }
  }

  /// Calls change(from, to), which must write each byte with a change of at most 1.
  template <class Change>
  void move_down(const Change& change) {
    if (settles_ && unsettled_++ == most_unsettled) settle();
    const std::uint8_t* from = recent_.now();
    change(from, recent_.next());
    bounds_ = {bounds_.least - window_.cols, bounds_.greatest + window_.cols};
  }

  /// No window's count is outside this range.
  [[nodiscard]] count_range bounds() const {
    return {(std::max)(bounds_.least, index_t{0}), (std::min)(bounds_.greatest, area_)};
  }

  /// The least and the greatest count.
  count_range extremes() {
    const auto [least, greatest] = bounds();
    if (!in_lanes_ || steep_) {
      bounds_ = {area_, 0};
      walk(recent_.now(), settled_.now(), [&](index_t count) {
        bounds_ = {(std::min)(bounds_.least, count), (std::max)(bounds_.greatest, count)};
        return false;
      });
    } else if (greatest - least > highest<std::uint16_t>) {
      bounds_ = shifted(wide_extremes(steps(), false), settled_first_ + recent_first());
    } else {
      const index_t middle = least - lowest<std::int16_t>;
      const auto offset = static_cast<std::uint16_t>(settled_first_ - middle);
      bounds_ = shifted(settles_ ? narrow_extremes<true>(steps(), offset)
                                 : narrow_extremes<false>(steps(), offset),
                        middle);
    }
    return bounds_;
  }

  /// Keeps this row of windows for find_kept, in place of any other.
  void keep() {
    recent_.keep();
    settled_.keep();
  }

  /// The first column of the first window with this count. There must be one.
  [[nodiscard]] GRIDALG_SHARED index_t find_kept(index_t wanted) const {
    return walk(recent_.kept(), settled_.kept(), [=](index_t count) { return count == wanted; });
  }

 private:
  /// After this many rows, the difference of two changes still fits a signed byte.
  static constexpr int most_unsettled = 63;
  /// The steps of a run must add up in 16 bits.
  static constexpr index_t steepest = highest<std::int16_t> / run_windows;

  [[nodiscard]] index_t padded_cols() const {
    return (cols_ / simd::widest + 1) * simd::widest + block_windows;
  }

  window_steps steps() {
    return {recent_.now(), steps_.data(), window_.cols, cols_ - window_.cols};
  }

  /// Returns the column of the first window for which stop(count) is true.
  template <class Stop>
  index_t walk(const std::uint8_t* recent, const Count* settled, const Stop& stop) const {
    const auto column = [=](index_t col) {
      return static_cast<std::int8_t>(recent[col]) + (settled != nullptr ? settled[col] : 0);
    };
    index_t count = 0;
    for (index_t col = 0; col < window_.cols; ++col) count += column(col);
    index_t col = 0;
    for (; !stop(count) && col + window_.cols < cols_; ++col) {
      count += column(col + window_.cols) - column(col);
    }
    return col;
  }

  static count_range shifted(count_range range, index_t by) {
    return {range.least + by, range.greatest + by};
  }

  /// The sum of the first window's recent columns.
  [[nodiscard]] GRIDALG_SHARED index_t recent_first() const {
    constexpr index_t run = 64;  // a loop of fixed length is vectorised
    const auto* recent = reinterpret_cast<const std::int8_t*>(recent_.now());
    index_t sum = 0;
    index_t col = 0;
    for (; col + run <= window_.cols; col += run) {
      std::int16_t in_run = 0;
      for (index_t i = 0; i < run; ++i)
        in_run = static_cast<std::int16_t>(in_run + recent[col + i]);
      sum += in_run;
    }
    for (; col < window_.cols; ++col) sum += recent[col];
    return sum;
  }

  GRIDALG_SHARED void settle() {
    wide_extremes(steps(), true);
    settled_first_ += recent_first();
    const auto* recent = reinterpret_cast<const std::int8_t*>(recent_.now());
    const Count* from = settled_.now();
    Count* const to = settled_.next();
    simd::dispatch<simd::avx2>([=, cols = cols_]<int Bytes>() GRIDALG_KERNEL {
      constexpr int lanes = simd::lanes<Count, Bytes>;
      for (index_t col = 0; col < cols; col += lanes) {
        simd::store(to + col,
                    simd::load<lanes>(from + col) + simd::load_as<Count, lanes>(recent + col));
      }
    });
    std::memset(recent_.next(), 0, static_cast<std::size_t>(cols_));
    unsettled_ = 1;
    steep_ = false;
    for (index_t col = window_.cols; window_.rows > steepest && col < cols_; ++col) {
      steep_ |= std::abs(to[col] - to[col - window_.cols]) > steepest - 2 * most_unsettled;
    }
  }

  index_t cols_;
  shape window_;
  index_t area_;
  bool settles_;
  bool in_lanes_;
  bool steep_ = false;  // some step may be past `steepest`
  int unsettled_ = 0;   // rows
  count_range bounds_{0, 0};
  index_t settled_first_ = 0;  // the first window's settled count
  keepable_row<std::uint8_t> recent_;
  keepable_row<Count> settled_;
  buffer<std::uint16_t> steps_;
};

}  // namespace gridalg::detail::patterns
