// The whole costs in each column of a window's rows, and from them those of the windows.
//
// A strip of many rows is summed across as if it were one. A window that would wrap round the end
// of a row is then given the highest Sum, which no true cost reaches.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/pattern/scratch.hpp>
#include <gridalg/detail/pattern/tiles.hpp>
#include <gridalg/detail/pattern/weighed_run.hpp>
#include <gridalg/detail/simd/scan.hpp>
#include <type_traits>

namespace gridalg::detail::patterns {

/// Sum is an unsigned integer, or int128 for plain loops.
template <class Sum>
class column_costs {
  static constexpr bool is_wide = !std::is_integral_v<Sum>;

 public:
  /// Holds one cell's cost.
  using lane = std::conditional_t<is_wide, std::uint64_t, Sum>;

  /// With no rows in yet.
  GRIDALG_SHARED column_costs(const tile& part, index_t strip)
      : cols_(part.area.cols),
        width_(part.window.cols),
        row_stride_(padded(cols_)),
        stride_(padded(strip * cols_)),
        one_row_(strip == 1),
        memory_(part.phases * row_stride_ + (one_row_ ? 1 : 3) * stride_),
        sums_(memory_.data() + part.phases * row_stride_) {
    std::fill(memory_.data(), sums_ + (one_row_ ? 0 : 3) * stride_, Sum{});
    for (index_t row = 0; !one_row_ && row < strip; ++row) {
      std::fill_n(wrapping() + (row + 1) * cols_ - (width_ - 1), width_ - 1, none());
    }
  }

  /// Moves the tile's i-th phase down by some rows. Nothing leaves unless `out` has marks.
  GRIDALG_SHARED void move_down(index_t i, index_t rows, const weighed_run<lane>& in,
                                const weighed_run<lane>& out) {
    Sum* const columns = memory_.data() + i * row_stride_;
    Sum* const each_row = one_row_ ? columns : sums_ + stride_;
    columns_ = each_row;
    if constexpr (is_wide) {
      for (index_t at = 0; at < rows * cols_; at += cols_) {
        for (index_t col = 0; col < cols_; ++col) {
          columns[col] += in[at + col];
          if (out.marks != nullptr) columns[col] -= out[at + col];
          each_row[at + col] = columns[col];
        }
      }
    } else {
      simd::dispatch<simd::avx2>([=, cols = cols_, one_row = one_row_]<int Bytes>() GRIDALG_KERNEL {
        constexpr int lanes = simd::lanes<Sum, Bytes>;
        const auto change = [&](index_t at) GRIDALG_KERNEL {
          const auto gain = in.template costs<lanes>(at);
          if (out.marks == nullptr) [[unlikely]]
            return gain;
          return gain - out.template costs<lanes>(at);
        };
        for (index_t col = 0; one_row && col < cols; col += lanes) {
          simd::store(columns + col, simd::load<lanes>(columns + col) + change(col));
        }
        // From the right, since the last lanes of a row spill over the start of the next.
        for (index_t col = (cols - 1) / lanes * lanes; !one_row && col >= 0; col -= lanes) {
          auto sums = simd::load<lanes>(columns + col);
          for (index_t at = col; at < rows * cols; at += cols) {
            sums = sums + change(at);
            simd::store(each_row + at, sums);
          }
          simd::store(columns + col, sums);
        }
      });
    }
  }

  /// Sums the windows that end on these rows of the last move, and returns the least.
  GRIDALG_SHARED Sum sum_windows(index_t first_row, index_t rows) {
    const Sum* const columns = columns_ + first_row * cols_;
    const Sum* const wraps = one_row_ ? nullptr : wrapping();
    const index_t count = rows * cols_ - width_ + 1;
    if constexpr (!is_wide) {
      return simd::dispatch<simd::avx2>(
          [=, width = width_, sums = sums_]<int Bytes>() GRIDALG_KERNEL {
            return sum_in_lanes<simd::lanes<Sum, Bytes>>(columns, wraps, width, count, sums);
          });
    } else {
      Sum* const sums = sums_;
      Sum sum = 0;
      Sum least = none();
      for (index_t i = 0; i < width_; ++i) sum += columns[i];
      for (index_t i = 0, width = width_; i < count; ++i) {
        const Sum cost = wraps != nullptr ? (std::max)(sum, wraps[i]) : sum;
        sums[i] = cost;
        least = (std::min)(least, cost);
        sum += columns[i + width] - columns[i];
      }
      return least;
    }
  }

  /// Those of sum_windows, with rows as far apart as the tile is wide.
  [[nodiscard]] const Sum* sums() const { return sums_; }

 private:
  static index_t padded(index_t count) {
    constexpr index_t lanes = simd::lanes<Sum, simd::avx2>;
    return (count / lanes + 2) * lanes;
  }

  static constexpr Sum none() {
    if constexpr (is_wide) {
      return Sum{1} << 126;
    } else {
      return highest<Sum>;
    }
  }

  Sum* wrapping() { return sums_ + 2 * stride_; }

  template <int N>
  GRIDALG_INLINE static Sum sum_in_lanes(const Sum* columns, const Sum* wraps, index_t width,
                                         index_t count, Sum* sums) {
    const index_t whole = width - width % N;
    auto first = simd::first_lanes(simd::load<N>(columns + whole), width - whole);
    for (index_t i = 0; i < whole; i += N) first = first + simd::load<N>(columns + i);
    first = simd::scan(first).total;
    const auto all = simd::broadcast<N>(none());
    auto least = all;
    const auto costs_at = [&](index_t i) GRIDALG_KERNEL {
      const auto steps = simd::load<N>(columns + i + width) - simd::load<N>(columns + i);
      const auto [totals, total] = simd::scan(steps);
      auto costs = first + (totals - steps);
      first = first + total;
      if (wraps != nullptr) costs = costs | simd::load<N>(wraps + i);
      simd::store(sums + i, costs);
      return costs;
    };
    index_t i = 0;
    for (; i + N < count; i += N) least = simd::smaller(least, costs_at(i));
    const auto past_the_end = all - simd::first_lanes(all, count - i);
    return simd::smallest_lane(simd::smaller(least, costs_at(i) | past_the_end));
  }

  index_t cols_;
  index_t width_;
  index_t row_stride_;
  index_t stride_;
  bool one_row_;
  // Each phase's columns; the sums; for many rows, the columns after each, and what wraps.
  scratch<Sum> memory_;
  Sum* sums_;
  const Sum* columns_ = nullptr;
};

}  // namespace gridalg::detail::patterns
