#pragma once

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include "support/grids.hpp"

namespace support {

enum class route { in_place, copied };

/// Checks both ways of reading a grid: cell by cell, and in rows as the kernels do.
template <class Grid, class T>
void check_reads_as(const Grid& cells, const gridalg::grid<T>& expected, route way) {
  REQUIRE(gridalg::grid<T>(cells) == expected);
  const gridalg::detail::row_source source(cells);
  CHECK(source.contiguous() == (way == route::in_place));
  gridalg::detail::row_reader read(source);
  for (index_t row = 0; row < expected.rows(); ++row) {
    const T* first = &expected(row, 0);
    CHECK(std::equal(first, first + expected.cols(), read(row)));
  }
}

}  // namespace support
