// Where comparing with a pattern joins the integer window kernels.
//
// Moving lanes is what limits these loops, so they avoid it twice. Columns are taken in pairs, even
// and odd, which a mask and a shift can part; and two windows share each step of a prefix sum.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/sums/windows/window_kernels.hpp>
#include <gridalg/grid/geometry.hpp>
#include <type_traits>

namespace gridalg::detail {

/// A row in one phase: a cell is a mismatch where the two differ.
struct compared_row {
  const std::uint8_t* found;
  const std::uint8_t* wanted;
};

/// The mismatches in each column. Those of 16 bits lie with the even columns first, then the odd.
template <class Column>
struct column_counts {
  static constexpr bool paired = sizeof(Column) <= 2 && std::endian::native == std::endian::little;
  static constexpr bool split = paired && sizeof(Column) == 2;

  Column* memory;
  index_t size;  // a multiple of row_padding, the last of which are spare

  [[nodiscard]] GRIDALG_INLINE Column* at(index_t col) const {
    return memory + (split ? (col & 1) * (size >> 1) + (col >> 1) : col);
  }

  /// Adds signed bytes to the columns from `col` on.
  template <int N>
  GRIDALG_INLINE void add(index_t col, const simd::vec<std::uint8_t, N>& changes) const {
    const auto add_to = []<class T, int M>(Column* to, const simd::vec<T, M>& more) GRIDALG_KERNEL {
      simd::store(to, simd::load<M>(to) + simd::convert<Column>(more));
    };
    if constexpr (split && N > 1) {
      const auto both = simd::reinterpret<std::uint16_t>(changes);
      add_to(at(col), simd::reinterpret<std::int16_t>(both << 8) >> 8);
      add_to(at(col + 1), simd::reinterpret<std::int16_t>(both) >> 8);
    } else {
      add_to(at(col), simd::reinterpret<std::int8_t>(changes));
    }
  }

  /// Every other column from `col` on, and every other from the next, if `paired`.
  template <int N>
  [[nodiscard]] GRIDALG_INLINE auto load_pairs(index_t col) const {
    if constexpr (split) {
      return std::array{simd::load<N>(at(col)), simd::load<N>(at(col + 1))};
    } else {
      const auto both = simd::reinterpret<std::uint16_t>(simd::load<2 * N>(at(col)));
      return std::array{both & simd::broadcast<N>(std::uint16_t{0xff}), both >> 8};
    }
  }

  /// As the window kernels take them, perhaps in `scratch`, which holds `size`.
  const Column* in_order(Column* scratch) const {
    if constexpr (split) {
      fill_run(
          reinterpret_cast<std::uint32_t*>(scratch), size / 2,
          [even = at(0), odd = at(1)](index_t i) { return even[i] | std::uint32_t{odd[i]} << 16; });
    }
    return split ? scratch : memory;
  }

  /// The sum of the first `width` columns.
  template <class Sum>
  [[nodiscard]] Sum leading_sum(index_t width) const {
    const auto sum_of_run = [](const Column* first, index_t count) {
      std::array<Sum, 1 + row_padding> sum;
      sum_windows(first, count, 1, sum.data());
      return sum[0];
    };
    if (!split) return sum_of_run(memory, width);
    return static_cast<Sum>(sum_of_run(at(0), (width + 1) / 2) + sum_of_run(at(1), width / 2));
  }
};

/// slide_columns for rows of mismatches that are never stored. With Watch, returns whether some
/// cell matches in both or neither of `entering` and `watched`.
template <bool Watch, class Column>
bool slide_mismatches(column_counts<Column> columns, index_t count, compared_row entering,
                      compared_row leaving, compared_row watched) {
  return simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    const auto slide_all = [=]<int N>() GRIDALG_KERNEL {
      using bytes = simd::vec<std::uint8_t, N>;
      const bytes one = simd::broadcast<N>(std::uint8_t{1});
      bytes all_opposite = simd::broadcast<N>(std::uint8_t{1});
      const auto slide = [&](index_t i, index_t done_before) GRIDALG_KERNEL {
        const auto one_if_match = [&](compared_row row) GRIDALG_KERNEL {
          return simd::if_equal(simd::load<N>(row.found + i), simd::load<N>(row.wanted + i), one,
                                bytes());
        };
        const bytes matching = one_if_match(entering);
        const bytes change = one_if_match(leaving) - matching;
        if constexpr (Watch) all_opposite = all_opposite & (one_if_match(watched) + matching);
        columns.add(i, done_before > 0 ? change - simd::first_lanes(change, done_before) : change);
      };
      index_t i = 0;
      for (; i + N <= count; i += N) slide(i, 0);
      if (i < count) slide(count - N, i + N - count);  // overlaps the vector before it
      return Watch && simd::smallest_lane(all_opposite) == 0;
    };
    constexpr int narrowing = column_counts<Column>::split ? 1 : sizeof(Column);
    if (count >= Bytes / narrowing) return slide_all.template operator()<Bytes / narrowing>();
    if constexpr (Bytes > simd::baseline && narrowing == 1) {
      if (count >= simd::baseline) return slide_all.template operator()<simd::baseline>();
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

/// The extremes of each window's count less the first window's, plus 2^15, wrapping at 16 bits.
template <class Column>
extremes<std::uint16_t> relative_extremes(column_counts<Column> columns, index_t width,
                                          index_t count) {
  return simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = Bytes / 2;
    auto before = simd::broadcast<lanes>(std::uint16_t{0x8000});
    auto least = before;
    auto greatest = before;
    const auto advance = [&](index_t pair, auto is_last) GRIDALG_KERNEL {
      const column_counts<Column> rest{columns.memory + (columns.split ? pair : 2 * pair),
                                       columns.size};
      const auto entering = rest.template load_pairs<lanes>(width);
      const auto leaving = rest.template load_pairs<lanes>(0);
      auto first_step = entering[0] - leaving[0];
      auto second_step = entering[1] - leaving[1];
      if constexpr (is_last) {
        first_step = simd::first_lanes(first_step, count / 2 - pair);
        second_step = simd::first_lanes(second_step, (count - 1) / 2 - pair);
      }
      const auto totals = simd::prefix_sums(first_step + second_step);
      const auto second = before + totals;
      const auto first = second - second_step;
      least = simd::smaller(least, simd::smaller(first, second));
      greatest = simd::larger(greatest, simd::larger(first, second));
      before = before + simd::broadcast_last(totals);
    };
    index_t pair = 0;
    for (; 2 * (pair + lanes) < count; pair += lanes) advance(pair, std::false_type{});
    advance(pair, std::true_type{});
    return extremes<std::uint16_t>{simd::smallest_lane(least), simd::largest_lane(greatest)};
  });
}

/// window_extremes for counts of at most window.rows a column.
///
/// Counts seldom spread over more than 16 bits along one row, however large they are. A step is at
/// most window.rows, so the relative counts cannot have wrapped unless they came that near an end.
template <class Sum, class Column>
extremes<Sum> count_extremes(column_counts<Column> columns, shape window, index_t count,
                             Column* scratch) {
  if constexpr (column_counts<Column>::paired) {
    const auto [least, greatest] = relative_extremes(columns, window.cols, count);
    if (least >= window.rows && greatest <= 0xffff - window.rows) {
      const auto origin = columns.template leading_sum<Sum>(window.cols) - 0x8000;
      return {static_cast<Sum>(origin + least), static_cast<Sum>(origin + greatest)};
    }
  }
  return window_extremes<Sum>(columns.in_order(scratch), window.cols, count);
}

}  // namespace gridalg::detail
