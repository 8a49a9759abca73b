// The passes over the caller's cells that best_partition and balance share.
#pragma once

#include <algorithm>
#include <cmath>
#include <gridalg/detail/wide_int.hpp>
#include <gridalg/grid/row_source.hpp>
#include <gridalg/partition/rules.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <stdexcept>

namespace gridalg::detail::cutting {

template <class T>
constexpr void require_number_cells() {
  static_assert(std::is_arithmetic_v<sum_of<T>> && std::is_arithmetic_v<T>,
                "gridalg: a partition needs cells that are integers, float or double. Use "
                "transformed to make them so");
}

/// Calls use(row, col, value) for the cells of a rectangle, in row order.
template <class T, class Use>
void for_each_cell(const row_source<T>& cells, const rect& area, Use use) {
  row_reader<T> read(cells, area.col, area.cols);
  for (index_t row = area.row; row < area.row + area.rows; ++row) {
    const T* values = read(row);
    for (index_t i = 0; i < area.cols; ++i) use(row, area.col + i, values[i]);
  }
}

template <class T, class Use>
void for_each_cell(const row_source<T>& cells, Use use) {
  cutting::for_each_cell(cells, {0, 0, cells.size().rows, cells.size().cols}, use);
}

/// Zero and all the cells lie between these.
template <class T>
struct cell_range {
  T least{};
  T most{};

  /// No sum of that many cells is larger in magnitude, but for rounding.
  [[nodiscard]] double largest_sum(shape size) const {
    return (std::max)(-static_cast<double>(least), static_cast<double>(most)) *
           static_cast<double>(size.rows * size.cols);
  }
};

/// @throws std::invalid_argument for a NaN or infinite cell.
template <class T>
cell_range<T> range_of(const row_source<T>& cells) {
  // Lanes of a fixed length are what GCC needs to vectorise at -O2.
  constexpr index_t lanes = 16;
  T least[lanes]{};
  T most[lanes]{};
  row_reader<T> read(cells);
  const auto [rows, cols] = cells.size();
  for (index_t row = 0; row < rows; ++row) {
    const T* values = read(row);
    const auto take = [&](index_t lane, T value) {
      least[lane] = value < least[lane] ? value : least[lane];
      most[lane] = most[lane] < value ? value : most[lane];
    };
    index_t col = 0;
    for (; col + lanes <= cols; col += lanes) {
      for (index_t lane = 0; lane < lanes; ++lane) take(lane, values[col + lane]);
    }
    for (; col < cols; ++col) take(col % lanes, values[col]);
    if constexpr (std::is_floating_point_v<T>) {
      for (col = 0; col < cols; ++col) {
        if (std::isfinite(values[col])) continue;
        fail<std::invalid_argument>("cell ", cell{row, col}, " is ", values[col],
                                    "; a partition needs finite cells");
      }
    }
  }
  return {*std::min_element(least, least + lanes), *std::max_element(most, most + lanes)};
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
    index_t count = 0;
    cutting::for_each_cell(cells, part, [&](index_t /*row*/, index_t /*col*/, T value) {
      batch += value;
      if (++count % 4096 == 0) sum += std::exchange(batch, 0);
    });
    return sum + batch;
  } else {
    int128 sum{};
    cutting::for_each_cell(cells, part,
                           [&](index_t /*row*/, index_t /*col*/, T value) { sum += value; });
    return cutting::checked_sum<sum_of<T>>(sum, part);
  }
}

}  // namespace gridalg::detail::cutting
