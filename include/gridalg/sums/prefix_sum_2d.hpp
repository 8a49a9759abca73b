// The sum of any rectangle of a grid, in constant time.
#pragma once

#include <concepts>
#include <gridalg/detail/sums/tables/checked_table.hpp>
#include <gridalg/detail/sums/tables/prefix_table.hpp>
#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <gridalg/sums/table_options.hpp>
#include <span>

namespace gridalg {

/// A summed-area table. It keeps no reference to the grid, and many threads may read it at once.
///
/// Integers are exact, and a query takes O(1) time. A cell takes about 4 bytes for up to 16 bits,
/// 8 for 32 bits and 16 for 64.
///
/// A sum of floats is right to a few roundings of its own cells' magnitudes, whatever lies outside.
/// A query takes O(1) time, and a cell about 8 bytes for each 50 bits that the grid's values span.
/// Past 200 bits a query takes O(log rows * log cols) time, and a cell 14 bytes (28 past 2^800).
template <class Cell>
class prefix_sum_2d {
 public:
  using value_type = Cell;
  using sum_type = detail::tables::sum_of<Cell>;

  /// The table of a 0x0 grid.
  prefix_sum_2d() = default;

  /// Takes O(rows * cols) time.
  /// @throws std::invalid_argument for ragged rows or .threads below 1.
  template <grid_argument Grid>
  explicit prefix_sum_2d(const Grid& cells) {
    assign(cells);
  }
  template <grid_argument Grid>
  explicit prefix_sum_2d(const Grid& cells, const table_options& options) {
    assign(cells, options);
  }

  /// Rebuilds the table for a grid of any size, reusing its memory. Takes O(rows * cols) time.
  /// @throws std::invalid_argument for ragged rows or .threads below 1, and leaves the table as it
  /// was. After an exception from memory or from the cells, the table is empty.
  template <grid_argument Grid>
  void assign(const Grid& cells) {
    table_.assign(cells);
  }
  template <grid_argument Grid>
  void assign(const Grid& cells, const table_options& options) {
    table_.assign(cells, options);
  }

  [[nodiscard]] index_t rows() const noexcept { return table_.size.rows; }
  [[nodiscard]] index_t cols() const noexcept { return table_.size.cols; }

  /// The sum of a rectangle's cells; 0 if it is empty.
  /// @throws std::out_of_range if it is not inside the grid.
  /// @throws std::invalid_argument if it has a negative size.
  /// @throws std::overflow_error if a sum of integers does not fit sum_type.
  [[nodiscard]] GRIDALG_QUERY sum_type sum(const rect& area) const { return table_.sum(area); }

  /// For integers, the nearest double. NaN where no cell counts. Throws as sum does, but never
  /// for overflow.
  [[nodiscard]] GRIDALG_QUERY double mean(const rect& area) const
    requires std::constructible_from<double, sum_type>
  {
    return table_.mean(area);
  }

  /// The sum of a rectangle of any position and size, with the grid repeated over the plane. It
  /// costs up to nine sums. An empty grid gives 0.
  /// @throws std::invalid_argument if the rectangle has a negative size.
  /// @throws std::overflow_error if a sum of integers does not fit sum_type.
  [[nodiscard]] sum_type sum_wrapped(const rect& area) const { return table_.sum_wrapped(area); }

  /// The sum of the part of a rectangle that lies inside the grid. Throws as sum_wrapped does.
  [[nodiscard]] sum_type sum_clipped(const rect& area) const { return table_.sum_clipped(area); }

  /// out[i] = sum(areas[i]). Throws as sum does; only after an overflow is `out` partly written.
  /// @throws std::invalid_argument also if the spans differ in length.
  void sums(std::span<const rect> areas, std::span<sum_type> out) const { table_.sums(areas, out); }

  /// How many of a rectangle's cells are not .no_data. Throws as mean does.
  [[nodiscard]] index_t count(const rect& area) const { return table_.count(area); }

 private:
  using term = detail::tables::summand<Cell>;

  detail::tables::checked_table<Cell, detail::tables::prefix_table<term>> table_;
};

template <grid_argument Grid>
prefix_sum_2d(const Grid&, const table_options& = {}) -> prefix_sum_2d<cell_t<Grid>>;

}  // namespace gridalg
