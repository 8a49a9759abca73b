// Running sums of floats, for as long as they are exact.
//
// A double has 29 more bits than a float. So while the cells' bits lie close enough together,
// no sum of them is rounded, a row can be taken out without a trace, and every order of adding
// gives the same bits. Most rasters are like that all the way down.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <gridalg/detail/simd/scan.hpp>
#include <gridalg/detail/sums/windows/running_sums.hpp>
#include <utility>

namespace gridalg::detail::windows {

/// The bits that some floats use: from the top of the largest to the last that is set in any.
class float_span {
 public:
  /// Widens it to hold a row.
  template <class Float>
  void take(const Float* cells, index_t count) {
    const auto kernel = [span = *this, cells, count]<int Bytes>() GRIDALG_KERNEL {
      constexpr int lanes = simd::lanes<float, Bytes>;
      using floats = simd::vec<float, lanes>;
      auto finest = simd::broadcast<lanes>(span.finest_);
      auto largest = simd::broadcast<lanes>(span.largest_);
      const auto widen = [&](const floats& values) GRIDALG_KERNEL {
        const auto magnitude =
            simd::reinterpret<std::uint32_t>(values) & simd::broadcast<lanes>(~sign);
        const auto before = magnitude - simd::broadcast<lanes>(1U);
        // Of a power of two this is too small, which is safe. A zero gets the sign, and so loses.
        const floats last_bit =
            simd::reinterpret<float>(magnitude) - simd::reinterpret<float>(magnitude & before);
        finest = simd::smaller(finest, simd::reinterpret<std::uint32_t>(last_bit) |
                                           (before & simd::broadcast<lanes>(sign)));
        largest = simd::larger(largest, magnitude);
      };
      if (Bytes == simd::baseline && count < lanes) {
        for (index_t i = 0; i < count; ++i) widen(simd::broadcast<lanes>(cells[i]));
      } else {
        for (index_t i = 0; i < count - lanes; i += lanes) widen(simd::load<lanes>(cells + i));
        widen(simd::load<lanes>(cells + count - lanes));
      }
      return std::pair(simd::smallest_lane(finest), simd::largest_lane(largest));
    };
    const auto [finest, largest] = simd::dispatch(kernel, count * bytes_of<float>);
    finest_ = finest;
    largest_ = largest;
  }

  /// Whether a double holds every sum of this many such floats.
  [[nodiscard]] bool sums_exactly(index_t terms) const {
    constexpr int not_finite = 0xff;
    const auto top = static_cast<int>(largest_ >> 23);
    const auto bottom = static_cast<int>(finest_ >> 23);  // 0 for a subnormal, which could be finer
    const auto carries = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(terms - 1)));
    return top != not_finite && bottom != 0 && (std::max)(top - bottom, 0) + 1 + carries <= 53;
  }

 private:
  static constexpr std::uint32_t sign = 1U << 31;

  // The bits of two floats.
  std::uint32_t finest_ = sign;
  std::uint32_t largest_ = 0;
};

/// The sums down each column of a window. Float is a parameter only so that including this header
/// instantiates nothing.
template <class Float>
class exact_float_columns {
 public:
  /// The plan must have no repeated runs.
  exact_float_columns(const row_source<Float>& cells, const window_axis& rows,
                      const column_slots& slots)
      : down_(cells, rows, slots), count_(slots.read_count()), height_(rows.width) {}

  /// Moves the sums, which start as zeros, to the next output row. False if they have been rounded.
  bool next(double* columns) {
    for (bool full = false; !full;) {
      full = down_.fills();
      const auto [entering, leaving] = down_.move();
      slide_columns<1>(columns, count_, entering, leaving);
      if (entering != nullptr) span_.take(entering, count_);
      if (!span_.sums_exactly(height_)) return false;
    }
    return true;
  }

  /// Whether the sums of this many columns are exact too.
  [[nodiscard]] bool sums_exactly(index_t columns) const {
    return columns <= highest<std::int32_t> / height_ && span_.sums_exactly(columns * height_);
  }

 private:
  sliding_rows<Float> down_;
  index_t count_;
  index_t height_;
  float_span span_;
};

}  // namespace gridalg::detail::windows
