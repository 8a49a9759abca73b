// Sums of rectangles in a grid whose cells change.
#pragma once

#include <concepts>
#include <cstdint>
#include <gridalg/detail/sums/tables/checked_table.hpp>
#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <gridalg/detail/sums/tables/updatable_tree.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <gridalg/sums/table_options.hpp>
#include <span>

namespace gridalg {

/// A prefix_sum_2d whose cells can change. Updates and sums take O(log rows * log cols) time.
///
/// Integers are exact. A sum of floats depends on the rectangle's present cells alone, so a value
/// that was replaced leaves no trace. An integer cell takes its own size and 8 bytes more, or 16
/// more for 64 bits. A float or double takes 14 bytes; 28 once one reaches 2^800.
///
/// If the + or - of a user's sum_type throws during an update, the table is left empty.
template <class Cell>
class dynamic_sum_2d {
 public:
  using value_type = Cell;
  using sum_type = detail::tables::sum_of<Cell>;

  /// The table of a 0x0 grid.
  dynamic_sum_2d() = default;

  /// Takes O(rows * cols) time.
  /// @throws std::invalid_argument for ragged rows or .threads below 1.
  template <grid_argument Grid>
  explicit dynamic_sum_2d(const Grid& cells) {
    assign(cells);
  }
  template <grid_argument Grid>
  explicit dynamic_sum_2d(const Grid& cells, const table_options& options) {
    assign(cells, options);
  }

  /// Every cell starts as Cell().
  /// @throws std::invalid_argument for a negative size.
  template <class = void>  // so that dynamic_sum_2d({2, 3}) is not ambiguous with a move
  explicit dynamic_sum_2d(shape size) : dynamic_sum_2d(grid<Cell>(size)) {}
  dynamic_sum_2d(index_t rows, index_t cols) : dynamic_sum_2d(shape{rows, cols}) {}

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

  /// One cell, in O(1) time. A cell of a user's type comes back as its sum_type.
  /// @throws std::out_of_range if it is outside the grid, as set and add do.
  [[nodiscard]] auto at(cell where) const {
    detail::require_inside(table_.size, where);
    if constexpr (detail::number_cell<Cell>) {
      if (is_absent(where)) return table_.absent->no_data;
    }
    return static_cast<term>(table_.contents.at(where));
  }

  void set(cell where, const Cell& value) {
    detail::require_inside(table_.size, where);
    replace(where, detail::tables::to_summand(value));
  }

  /// Adds to one cell. The change has the type of a sum, so it can be negative for unsigned cells.
  /// A cell that is .no_data stays so.
  /// @throws std::overflow_error if an integer cell cannot hold the result; it is then unchanged.
  void add(cell where, const sum_type& change) {
    detail::require_inside(table_.size, where);
    if (is_absent(where)) return;
    if constexpr (detail::integer_cell<term>) {
      const detail::int128 after = detail::int128(at(where)) + change;
      const auto value = detail::tables::narrow_sum<term>(after, {where.row, where.col, 1, 1});
      if (table_.absent) return replace(where, value);
      table_.contents.change(where, value, change);
    } else {
      replace(where, static_cast<term>(at(where) + change));
    }
  }

 private:
  using term = detail::tables::summand<Cell>;

  [[nodiscard]] bool is_absent(cell where) const {
    return table_.absent && table_.absent->voids.at(where) != 0;
  }

  void replace(cell where, const term& value) {
    table_.rebuild(table_.size, [&](auto& tree) {
      if constexpr (detail::number_cell<Cell>) {
        if (table_.absent) {
          const std::uint8_t mark = detail::tables::is_no_data(value, table_.absent->no_data);
          if (mark != table_.absent->voids.at(where)) table_.absent->voids.set(where, mark);
          if (mark != 0) return tree.set(where, term{});
        }
      }
      tree.set(where, value);
    });
  }

  detail::tables::checked_table<Cell, detail::tables::updatable_tree<term>,
                                detail::tables::updatable_tree<std::uint8_t>>
      table_;
};

template <grid_argument Grid>
dynamic_sum_2d(const Grid&, const table_options& = {}) -> dynamic_sum_2d<cell_t<Grid>>;

}  // namespace gridalg
