// The variance of any rectangle of a grid, in constant time.
//
// count^2 * variance = count * (sum of squares) - sum^2. In floating point that difference cancels,
// so here both sums and the subtraction are exact wherever it would, for floats too.
#pragma once

#include <concepts>
#include <gridalg/detail/sums/tables/checked_table.hpp>
#include <gridalg/detail/sums/tables/float_variances.hpp>
#include <gridalg/detail/sums/tables/integer_variances.hpp>
#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <gridalg/sums/table_options.hpp>
#include <span>
#include <type_traits>

namespace gridalg {

/// A prefix_sum_2d that also gives variances, for integers and floats.
///
/// A query takes O(1) time; for floats whose magnitudes span more than about 70 bits it may take
/// O(log rows * log cols). A cell of 8, 16, 32 or 64 bits takes about 8, 12, 24 or 40 bytes, a
/// float mostly 24 and a double 40.
template <class Cell>
class variance_table {
 public:
  using value_type = Cell;
  using sum_type = detail::tables::sum_of<Cell>;

  /// The table of a 0x0 grid.
  variance_table() = default;

  /// Takes O(rows * cols) time.
  /// @throws std::invalid_argument for ragged rows or .threads below 1.
  template <grid_argument Grid>
  explicit variance_table(const Grid& cells) {
    assign(cells);
  }
  template <grid_argument Grid>
  explicit variance_table(const Grid& cells, const table_options& options) {
    assign(cells, options);
  }

  // As those of prefix_sum_2d.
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
  [[nodiscard]] sum_type sum(const rect& area) const { return table_.sum(area); }
  [[nodiscard]] double mean(const rect& area) const
    requires std::constructible_from<double, sum_type>
  {
    return table_.mean(area);
  }
  [[nodiscard]] sum_type sum_wrapped(const rect& area) const { return table_.sum_wrapped(area); }
  [[nodiscard]] sum_type sum_clipped(const rect& area) const { return table_.sum_clipped(area); }
  void sums(std::span<const rect> areas, std::span<sum_type> out) const { table_.sums(areas, out); }
  [[nodiscard]] index_t count(const rect& area) const { return table_.count(area); }

  /// The population variance: never negative, and 0 on equal cells. It is NaN if no cell counts,
  /// or one is not finite.
  /// @throws std::out_of_range if the rectangle is not inside the grid.
  /// @throws std::invalid_argument if it has a negative size.
  [[nodiscard]] double variance(const rect& area) const {
    const index_t cells = table_.count(area);
    return cells > 0 ? table_.contents.variance(area, cells) : detail::quiet_nan;
  }

 private:
  using term = detail::tables::summand<Cell>;
  static_assert(detail::number_cell<term>,
                "gridalg: a variance needs integer or float cells. Convert them with transformed");
  using contents =
      std::conditional_t<detail::float_cell<term>, detail::tables::float_variances<term>,
                         detail::tables::integer_variances<term>>;

  detail::tables::checked_table<Cell, contents> table_;
};

template <grid_argument Grid>
variance_table(const Grid&, const table_options& = {}) -> variance_table<cell_t<Grid>>;

}  // namespace gridalg
