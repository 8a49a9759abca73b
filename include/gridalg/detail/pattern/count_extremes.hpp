// The least and the greatest count among a row of windows.
//
// A window's count is the one before plus a step, so the counts are prefix sums. Each lane takes
// two windows, which then share the dear part of that, the moves across lanes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/pattern/column_counts.hpp>
#include <gridalg/detail/simd/scan.hpp>

namespace gridalg::detail::patterns {

struct count_range {
  index_t least;
  index_t greatest;
};

/// The counts of a row's windows, 2 * N at a time, in lanes that may wrap.
template <class Lane, int N>
struct paired_scan {
  using counts = simd::vec<Lane, N>;

  counts before;  // that of the window before the next ones, in every lane
  counts least;
  counts greatest;

  /// The steps to the first or the second window of each pair.
  template <bool Second, class Column>
  GRIDALG_INLINE static counts steps(column_counts<Column> columns, index_t width) {
    return columns.template alternate<Lane, N, Second>(width) -
           columns.template alternate<Lane, N, Second>(0);
  }

  GRIDALG_INLINE void advance(const counts& first_steps, const counts& second_steps) {
    const counts totals = simd::prefix_sums(first_steps + second_steps);
    const counts second = before + totals;
    const counts first = second - second_steps;
    least = simd::smaller(least, simd::smaller(first, second));
    greatest = simd::larger(greatest, simd::larger(first, second));
    before = before + simd::broadcast_last(totals);
  }
};

/// Of `count` windows, were the first one's count `first`.
template <class Lane, int Widest = simd::widest, class Column>
count_range scan_counts(column_counts<Column> columns, index_t width, index_t count, Lane first) {
  return simd::dispatch<Widest>([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<Lane, Bytes>;
    using scan = paired_scan<Lane, lanes>;
    const auto start = simd::broadcast<lanes>(first);
    scan seen{start, start, start};
    for (index_t pair = 0; 2 * pair + 1 < count; pair += lanes) {
      auto first_steps = scan::template steps<false>(columns.after_pairs(pair), width);
      auto second_steps = scan::template steps<true>(columns.after_pairs(pair), width);
      if (2 * (pair + lanes) >= count) [[unlikely]] {
        first_steps = simd::first_lanes(first_steps, count / 2 - pair);
        second_steps = simd::first_lanes(second_steps, (count - 1) / 2 - pair);
      }
      seen.advance(first_steps, second_steps);
    }
    return count_range{static_cast<index_t>(simd::smallest_lane(seen.least)),
                       static_cast<index_t>(simd::largest_lane(seen.greatest))};
  });
}

template <class Column>
count_range count_extremes(column_counts<Column> columns, shape window, index_t count) {
  const index_t first = columns.leading_sum(window.cols);
  if constexpr (sizeof(Column) == 1) {
    return scan_counts(columns, window.cols, count, static_cast<std::uint16_t>(first));
  } else if constexpr (sizeof(Column) == 2) {
    // Counts seldom spread over more than 16 bits along one row, however large they are. A step is
    // at most window.rows, so they cannot have wrapped unless they came that near an end.
    constexpr std::uint16_t middle = 0x8000;
    const auto [least, greatest] = scan_counts(columns, window.cols, count, middle);
    if (least >= window.rows && greatest <= 0xffff - window.rows) {
      return {first + (least - middle), first + (greatest - middle)};
    }
    return scan_counts<std::uint32_t, simd::avx2>(columns, window.cols, count,
                                                  static_cast<std::uint32_t>(first));
  } else {
    count_range range{first, first};
    for (index_t col = 0, sum = first; col + 1 < count; ++col) {
      sum += columns.step(col, window.cols);
      range = {(std::min)(range.least, sum), (std::max)(range.greatest, sum)};
    }
    return range;
  }
}

}  // namespace gridalg::detail::patterns
