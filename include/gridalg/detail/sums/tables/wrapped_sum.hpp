// The sum of a rectangle of a grid that is repeated over the plane.
#pragma once

#include <algorithm>
#include <array>
#include <gridalg/detail/grid/checks.hpp>

namespace gridalg::detail::tables {

/// A stretch of one axis, and how often a range on the repeated axis passes over it.
struct repeated_span {
  index_t first;
  index_t length;
  index_t times;
};

/// A range of the repeated axis as whole periods, and a rest that may be cut by the axis's end.
inline std::array<repeated_span, 3> wrapped_spans(index_t first, index_t length, index_t period) {
  const index_t start = floor_mod(first, period);
  const index_t rest = length % period;
  const index_t before_end = (std::min)(rest, period - start);
  return {{{0, period, length / period}, {start, before_end, 1}, {0, rest - before_end, 1}}};
}

/// value * times, for a type that has only +.
template <class Total>
Total repeated(Total value, index_t times) {
  Total product{};
  for (; times > 0; times /= 2) {
    if (times % 2 == 1) product = product + value;
    if (times > 1) value = value + value;
  }
  return product;
}

/// The grid must not be empty. The table's sums are added up as Total.
template <class Total, class Table>
Total wrapped_sum(const Table& table, shape size, const rect& area) {
  const auto col_spans = wrapped_spans(area.col, area.cols, size.cols);
  Total total{};
  for (const auto& [row, height, down] : wrapped_spans(area.row, area.rows, size.rows)) {
    for (const auto& [col, width, across] : col_spans) {
      if (height == 0 || width == 0 || down == 0 || across == 0) continue;
      const Total once(table.sum({row, col, height, width}));
      total = total + tables::repeated(tables::repeated(once, across), down);
    }
  }
  return total;
}

}  // namespace gridalg::detail::tables
