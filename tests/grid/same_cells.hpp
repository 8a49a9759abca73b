#pragma once

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <typeinfo>
#include "support/grids.hpp"

namespace support {

template <class T>
void check_rows(const gridalg::detail::row_source<T>& source, const gridalg::grid<T>& copy,
                const gridalg::grid<T>& expected, const char* type) {
  INFO(type);
  CHECK(copy == expected);
  REQUIRE(source.size() == shape_of(expected));
  gridalg::grid<T> rows = expected;
  gridalg::detail::row_reader read(source);
  for (index_t row = 0; row < rows.rows(); ++row)
    std::copy_n(read(row), rows.cols(), &rows(row, 0));
  CHECK(rows == expected);
}

/// Checks both ways of reading a grid: cell by cell, and in rows as the kernels do.
template <class Grid, class T>
void check_cells(const Grid& cells, const gridalg::grid<T>& expected) {
  check_rows(gridalg::detail::row_source(cells), gridalg::grid<T>(cells), expected,
             typeid(Grid).name());
}

enum class route { in_place, copied };

template <class Grid, class T>
void check_reads_as(const Grid& cells, const gridalg::grid<T>& expected, route way) {
  check_cells(cells, expected);
  CHECK(gridalg::detail::row_source(cells).contiguous() == (way == route::in_place));
}

}  // namespace support
