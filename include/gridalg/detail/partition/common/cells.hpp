// The passes over the caller's cells that best_partition and balance share.
#pragma once

#include <algorithm>
#include <cmath>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/partition/common/rules.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <stdexcept>
#include <utility>

namespace gridalg::detail::cutting {

template <class T>
constexpr void require_number_cells() {
  static_assert(std::is_arithmetic_v<sum_of<T>> && std::is_arithmetic_v<T>,
                "gridalg: a partition needs cells that are integers, float or double. Use "
                "transformed to make them so");
}

/// Calls use(value, its cell) for the cells of a rectangle, in row order.
template <class T, class Use>
GRIDALG_INLINE void for_each_cell(const row_source<T>& cells, const rect& area, Use use) {
  row_reader<T> read(cells, area.col, area.cols);
  for (index_t row = area.row; row < area.row + area.rows; ++row) {
    const T* values = read(row);
    for (index_t i = 0; i < area.cols; ++i) use(values[i], cell{row, area.col + i});
  }
}

/// The same for all cells. Throws std::invalid_argument at one that is NaN or infinite.
template <class T, class Use>
GRIDALG_INLINE void for_each_finite_cell(const row_source<T>& cells, Use use) {
  cutting::for_each_cell(cells, {0, 0, cells.size().rows, cells.size().cols},
                         [&](T value, cell where) {
                           if constexpr (std::is_floating_point_v<T>) {
                             if (!std::isfinite(value))
                               fail<std::invalid_argument>("cell ", where, " is ", value,
                                                           "; a partition needs finite cells");
                           }
                           use(value, where);
                         });
}

/// An exact sum in the type that the caller gets.
template <class Sum>
Sum checked_sum(const int128& sum, const rect& part) {
  if (!sum.fits<Sum>())
    fail<std::overflow_error>("the sum of part ", part, " does not fit in 64 bits");
  return static_cast<Sum>(sum);
}

/// Adds up one part from its own cells, so that no other cell can disturb a float's digits.
template <class T>
sum_of<T> sum_of_cells(const row_source<T>& cells, const rect& part) {
  if constexpr (std::is_floating_point_v<T>) {
    // Adding in batches keeps the rounding of a long sum small.
    double sum = 0;
    double batch = 0;
    std::size_t count = 0;
    cutting::for_each_cell(cells, part, [&](T value, cell /*where*/) {
      batch += value;
      if (++count % 4096 == 0) sum += std::exchange(batch, 0);
    });
    return sum + batch;
  } else {
    int128 sum{};
    cutting::for_each_cell(cells, part, [&](T value, cell /*where*/) { sum += value; });
    return cutting::checked_sum<sum_of<T>>(sum, part);
  }
}

}  // namespace gridalg::detail::cutting
