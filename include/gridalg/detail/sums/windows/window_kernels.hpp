// The two passes of an integer window sum, each O(1) a cell whatever the window's size.
//
// Down the grid, one sum for each column covers the window's rows: a row enters and a row leaves.
// Along a row, the next window differs from the last by the column that enters less the one that
// leaves, so the window sums are the prefix sums of those differences. All of it wraps in unsigned
// lanes, and is exact as long as the true sums fit them.
#pragma once

#include <cstddef>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/simd/scan.hpp>

namespace gridalg::detail::windows {

/// Spare items after a row of sums, so that a kernel may end on a whole vector.
inline constexpr std::ptrdiff_t row_padding = simd::widest;

/// Adds one row to the column sums and takes another away; with a Power of 2, their squares.
/// A null row is all zeros.
template <int Power = 1, class Column, class T>
void slide_columns(Column* columns, std::ptrdiff_t count, const T* entering,
                   const std::type_identity_t<T>* leaving) {
  simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    const auto slide = [=]<int N>(std::ptrdiff_t i) GRIDALG_KERNEL {
      simd::vec<Column, N> more;
      simd::vec<Column, N> less;
      if (entering != nullptr) more = simd::load_as<Column, N>(entering + i);
      if (leaving != nullptr) less = simd::load_as<Column, N>(leaving + i);
      const auto change = Power == 1 ? more - less : (more - less) * (more + less);
      simd::store(columns + i, simd::load<N>(columns + i) + change);
    };
    simd::for_each_run<simd::lanes<Column, Bytes>>(count, slide);
  });
}

/// For use inside a kernel. Calls visit(i, sums) with the sums of the windows i to i + N - 1, where
/// window i is `width` columns from column i on. Lanes past the last of the `count` windows repeat
/// its sum. The columns must be followed by row_padding.
template <class Sum, int N, class Column, class Visit>
GRIDALG_INLINE void slide_window(const Column* columns, std::ptrdiff_t width, std::ptrdiff_t count,
                                 const Visit& visit) {
  using sums = simd::vec<Sum, N>;
  const auto at = [=](std::ptrdiff_t i)
                      GRIDALG_KERNEL { return simd::load_as<Sum, N>(columns + i); };

  sums first = simd::first_lanes(at(width / N * N), width % N);
  for (std::ptrdiff_t i = 0; i + N <= width; i += N) first = first + at(i);
  first = simd::broadcast_last(simd::prefix_sums(first));

  const auto advance = [&](std::ptrdiff_t i, const sums& changes) GRIDALG_KERNEL {
    const sums totals = simd::prefix_sums(changes);
    visit(i, first + (totals - changes));
    first = first + simd::broadcast_last(totals);
  };
  std::ptrdiff_t i = 0;
  for (; i + N < count; i += N) advance(i, at(i + width) - at(i));
  advance(i, simd::first_lanes(at(i + width) - at(i), count - 1 - i));
}

/// Writes the sums of `count` windows, at least one. Both rows must be followed by row_padding.
template <class Sum, class Column>
void sum_windows(const Column* columns, std::ptrdiff_t width, std::ptrdiff_t count, Sum* sums) {
  simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    slide_window<Sum, simd::lanes<Sum, Bytes>>(columns, width, count,
                                               [=](std::ptrdiff_t i, const auto& next)
                                                   GRIDALG_KERNEL { simd::store(sums + i, next); });
  });
}

template <class Sum>
struct extremes {
  Sum least;
  Sum greatest;
};

/// The least and greatest of the sums that sum_windows would write. Sum is signed if they are.
template <class Sum, class Column>
extremes<Sum> window_extremes(const Column* columns, std::ptrdiff_t width, std::ptrdiff_t count) {
  return simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<Sum, Bytes>;
    auto least = simd::broadcast<lanes>(highest<Sum>);
    auto greatest = simd::broadcast<lanes>(lowest<Sum>);
    slide_window<std::make_unsigned_t<Sum>, lanes>(
        columns, width, count, [&](std::ptrdiff_t /*i*/, const auto& next) GRIDALG_KERNEL {
          least = simd::smaller(least, simd::reinterpret<Sum>(next));
          greatest = simd::larger(greatest, simd::reinterpret<Sum>(next));
        });
    return extremes<Sum>{simd::smallest_lane(least), simd::largest_lane(greatest)};
  });
}

}  // namespace gridalg::detail::windows
