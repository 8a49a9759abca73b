// The passes over the caller's cells that best_partition and balance share.
#pragma once

#include <algorithm>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <stdexcept>
#include <type_traits>

namespace gridalg::detail::partition {

/// About the nanoseconds that a pass takes for each cell.
inline constexpr index_t cost_of_a_cell = 4;

template <class T>
constexpr void require_number_cells() {
  static_assert(std::is_arithmetic_v<tables::sum_of<T>> && std::is_arithmetic_v<T>,
                "gridalg: a partition needs cells that are integers, float or double. Use "
                "transformed to make them so");
  require_ieee_arithmetic<T>();
}

template <class T>
GRIDALG_INLINE void require_finite(T value, cell where) {
  if constexpr (std::is_floating_point_v<T>) {
    if (!is_finite(static_cast<double>(value)))
      fail<std::invalid_argument>("cell ", where, " is ", value,
                                  "; a partition needs finite cells");
  }
}

/// Counts what one row_reader may allocate: a row, and a band of rows if the grid is column-major.
template <class T>
void reserve_reader(const row_source<T>& cells, budget& work) {
  if (cells.contiguous()) return;
  constexpr std::size_t band = (std::max)(cache_line / sizeof(T), std::size_t{16});
  const bool banded = static_cast<std::size_t>(cells.size().rows) >= band;
  work.reserve(static_cast<std::size_t>(cells.size().cols) + 3 * band,
               (banded ? band + 1 : 1) * sizeof(T));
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

template <class T, class Use>
GRIDALG_INLINE void for_each_cell(const row_source<T>& cells, Use use) {
  partition::for_each_cell(cells, {0, 0, cells.size().rows, cells.size().cols}, use);
}

/// @throws std::overflow_error if the sum of a part's finite cells is not finite.
inline double finite_sum(double sum, const rect& part) {
  if (!is_finite(sum))
    fail<std::overflow_error>("the sum of rect ", part, " does not fit a double");
  return sum;
}

}  // namespace gridalg::detail::partition
