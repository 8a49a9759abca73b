// The sum of any rectangle of a grid, in constant time.
#pragma once

#include <gridalg/detail/sums/tables/float_table.hpp>
#include <gridalg/detail/sums/tables/integer_table.hpp>
#include <gridalg/detail/sums/tables/summands.hpp>
#include <gridalg/detail/sums/tables/table_queries.hpp>

namespace gridalg {
namespace detail::tables {

template <class Term>
using prefix_table = by_kind<Term, integer_table<Term>, float_table<Term>, summed_area_table<Term>>;

}  // namespace detail::tables

/// A summed-area table, with sum, mean, sum_wrapped and assign (see table_queries.hpp). It keeps no
/// reference to the grid, and many threads may read it at once.
///
/// Integers are exact, and a query takes O(1) time. A cell takes about 4 bytes for up to 16 bits,
/// 8 for 32 bits and 16 for 64.
///
/// A sum of floats is right to a few roundings of its own cells' magnitudes, whatever lies outside.
/// A query takes O(1) time, and a cell about 8 bytes for each 50 bits that the grid's values span.
/// Past 200 bits a query takes O(log rows * log cols) time, and a cell 14 bytes (28 for double).
template <class Cell>
class prefix_sum_2d : public detail::tables::table_queries<
                          Cell, detail::tables::prefix_table<detail::tables::summand<Cell>>> {
 public:
  /// The table of a 0x0 grid.
  prefix_sum_2d() = default;

  /// Takes O(rows * cols) time.
  /// @throws std::invalid_argument for ragged rows or .threads below 1.
  template <grid_like Grid>
  explicit prefix_sum_2d(const Grid& cells, const table_options& options = {}) {
    this->assign(cells, options);
  }
};

template <grid_like Grid>
prefix_sum_2d(const Grid&, const table_options& = {}) -> prefix_sum_2d<cell_t<Grid>>;

}  // namespace gridalg
