// Where comparing with a pattern joins the integer window kernels.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/sums/window_kernels.hpp>
#include <type_traits>

namespace gridalg::detail {

/// A row in one phase: a cell is a mismatch where the two differ.
struct compared_row {
  const std::uint8_t* found;
  const std::uint8_t* wanted;
};

/// slide_columns for rows of mismatches that are never stored. With Watch, returns whether some
/// cell is a mismatch both in `entering` and in `watched`.
template <bool Watch, class Column>
bool slide_mismatches(Column* columns, index_t count, compared_row entering, compared_row leaving,
                      compared_row watched) {
  return simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    const auto slide_all = [=]<int N>() GRIDALG_KERNEL {
      using bytes = simd::vec<std::uint8_t, N>;
      const bytes one = simd::broadcast<N>(std::uint8_t{1});
      bytes all_match = one;
      const auto slide = [&](index_t i, index_t done_before) GRIDALG_KERNEL {
        const auto one_if_match = [&](compared_row row, const bytes& otherwise) GRIDALG_KERNEL {
          return simd::if_equal(simd::load<N>(row.found + i), simd::load<N>(row.wanted + i), one,
                                otherwise);
        };
        const bytes matching = one_if_match(entering, bytes());
        bytes change = one_if_match(leaving, bytes()) - matching;
        if constexpr (Watch) all_match = all_match & one_if_match(watched, matching);
        if (done_before > 0) change = change - simd::first_lanes(change, done_before);
        simd::store(columns + i, simd::load<N>(columns + i) +
                                     simd::convert<Column>(simd::reinterpret<std::int8_t>(change)));
      };
      index_t i = 0;
      for (; i + N <= count; i += N) slide(i, 0);
      if (i < count) slide(count - N, i + N - count);  // overlaps the vector before it
      return Watch && simd::smallest_lane(all_match) == 0;
    };
    constexpr int lanes = simd::lanes<Column, Bytes>;
    if (count >= lanes) return slide_all.template operator()<lanes>();
    if constexpr (Bytes > simd::baseline) {
      constexpr int fewer = simd::lanes<Column, simd::baseline>;
      if (count >= fewer) return slide_all.template operator()<fewer>();
    }
    return slide_all.template operator()<1>();
  });
}

/// As sum_windows, but keeps what is in `least` where that is less.
template <class Sum, class Column>
void lower_to_windows(const Column* columns, index_t width, index_t count, Sum* least) {
  simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<Sum, Bytes>;
    slide_window<Sum, lanes>(
        columns, width, count, [=](index_t i, const auto& sums) GRIDALG_KERNEL {
          simd::store(least + i, simd::smaller(simd::load<lanes>(least + i), sums));
        });
  });
}

template <int First>
constexpr int every_other(int lane) {
  return First + 2 * lane;
}

/// Of 2 * N columns, those at even and those at odd places, in 16-bit lanes.
template <int N, class Column>
GRIDALG_INLINE auto load_pairs(const Column* columns) {
  if constexpr (sizeof(Column) == 1) {
    const auto both = simd::reinterpret<std::uint16_t>(simd::load<2 * N>(columns));
    return std::array{both & simd::broadcast<N>(std::uint16_t{0xff}), both >> 8};
  } else {
    const auto low = simd::load<N>(columns);
    const auto high = simd::load<N>(columns + N);
    return std::array{simd::shuffle<every_other<0>>(low, high),
                      simd::shuffle<every_other<1>>(low, high)};
  }
}

/// The extremes of each window's count less the first window's, plus 2^15, wrapping at 16 bits.
/// Their order is of no matter, so windows go in pairs that share one prefix sum.
template <class Column>
extremes<std::uint16_t> relative_extremes(const Column* columns, index_t width, index_t count) {
  return simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = Bytes / 2;
    auto before = simd::broadcast<lanes>(std::uint16_t{0x8000});
    auto least = before;
    auto greatest = before;
    const auto advance = [&](index_t i, auto is_last) GRIDALG_KERNEL {
      const auto entering = load_pairs<lanes>(columns + i + width);
      const auto leaving = load_pairs<lanes>(columns + i);
      auto first_step = entering[0] - leaving[0];
      auto second_step = entering[1] - leaving[1];
      if constexpr (is_last) {
        first_step = simd::first_lanes(first_step, (count - i) / 2);
        second_step = simd::first_lanes(second_step, (count - i - 1) / 2);
      }
      const auto totals = simd::prefix_sums(first_step + second_step);
      const auto second = before + totals;
      const auto first = second - second_step;
      least = simd::smaller(least, simd::smaller(first, second));
      greatest = simd::larger(greatest, simd::larger(first, second));
      before = before + simd::broadcast_last(totals);
    };
    index_t i = 0;
    for (; i + 2 * lanes < count; i += 2 * lanes) advance(i, std::false_type{});
    advance(i, std::true_type{});
    return extremes<std::uint16_t>{simd::smallest_lane(least), simd::largest_lane(greatest)};
  });
}

/// window_extremes for counts of at most window.rows a column.
///
/// Counts seldom spread over more than 16 bits along one row, however large they are. A step is at
/// most window.rows, so the relative counts cannot have wrapped unless they came that near an end.
template <class Sum, class Column>
extremes<Sum> count_extremes(const Column* columns, shape window, index_t count) {
  if constexpr (sizeof(Column) <= 2 && std::endian::native == std::endian::little) {
    const auto [least, greatest] = relative_extremes(columns, window.cols, count);
    if (least >= window.rows && greatest <= 0xffff - window.rows) {
      std::array<Sum, 1 + row_padding> first;
      sum_windows(columns, window.cols, 1, first.data());
      return {static_cast<Sum>(first[0] + least - 0x8000),
              static_cast<Sum>(first[0] + greatest - 0x8000)};
    }
  }
  return window_extremes<Sum>(columns, window.cols, count);
}

}  // namespace gridalg::detail
