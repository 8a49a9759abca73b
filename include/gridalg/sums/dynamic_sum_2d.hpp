// Sums of rectangles in a grid whose cells change.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/sums/tables/fenwick_tree.hpp>
#include <gridalg/detail/sums/tables/float_table.hpp>
#include <gridalg/detail/sums/tables/summands.hpp>
#include <gridalg/detail/sums/tables/table_queries.hpp>
#include <gridalg/grid/grid_view.hpp>
#include <stdexcept>
#include <type_traits>

namespace gridalg {
namespace detail::tables {

/// Adds up sum(piece) over pieces of a rectangle, each of at most `most_cells` cells.
template <class Sum>
int128 sum_in_pieces(const rect& area, index_t most_cells, const Sum& sum) {
  if (area.rows * area.cols <= most_cells) return sum(area);
  const index_t cols = (std::min)(area.cols, most_cells);
  const index_t rows = most_cells / cols;
  int128 total{};
  for (index_t r = 0; r < area.rows; r += rows) {
    for (index_t c = 0; c < area.cols; c += cols) {
      total += sum(rect{area.row + r, area.col + c, (std::min)(rows, area.rows - r),
                        (std::min)(cols, area.cols - c)});
    }
  }
  return total;
}

/// Cells of up to 32 bits have wrapping 64-bit entries, which hold the sum of 2^31 - 1 of them.
template <class Term>
class exact_tree {
 public:
  void assign(const row_source<Term>& cells, int threads) { tree_.assign(cells, threads); }

  void replace(cell where, const Term& before, const Term& after) {
    tree_.add(where, static_cast<entry>(after) - static_cast<entry>(before));
  }

  [[nodiscard]] auto sum(const rect& area) const {
    if constexpr (wraps) {
      return detail::tables::sum_in_pieces(area, highest<std::int32_t>, [&](const rect& piece) {
        return static_cast<std::int64_t>(tree_.sum(piece));
      });
    } else {
      return tree_.sum(area);
    }
  }

 private:
  static constexpr bool wraps = integer_cell<Term> && sizeof(Term) <= 4;
  using entry = std::conditional_t<wraps, std::uint64_t,
                                   std::conditional_t<integer_cell<Term>, int128, Term>>;

  fenwick_tree<entry> tree_;
};

/// Floats cannot take a value back by subtracting it.
template <class Float>
class float_tree {
 public:
  void assign(const row_source<Float>& cells, int threads) { pyramid_.assign(cells, threads); }
  void replace(cell where, Float /*before*/, Float after) { pyramid_.set(where, after); }
  [[nodiscard]] float_sum sum(const rect& area) const { return float_sum(pyramid_.sum(area)); }

 private:
  float_pyramid<Float> pyramid_;
};

/// A tree, and a copy of the terms in it.
template <class Term>
struct updatable_tree : std::conditional_t<float_cell<Term>, float_tree<Term>, exact_tree<Term>> {
  using tree = std::conditional_t<float_cell<Term>, float_tree<Term>, exact_tree<Term>>;

  buffer<Term> terms;

  void assign(const row_source<Term>& cells, int threads) {
    const auto [rows, cols] = cells.size();
    resize_for_overwrite(terms, rows * cols);
    row_reader<Term> read(cells);
    for (index_t r = 0; r < rows; ++r) std::copy_n(read(r), cols, terms.data() + r * cols);
    const grid_view<const Term> copy(terms.data(), rows, cols);
    tree::assign(row_source(copy), threads);
  }
};

}  // namespace detail::tables

/// A table whose cells can change, with sum, mean, sum_wrapped and assign as prefix_sum_2d has.
/// Updates and sums take O(log rows * log cols) time.
///
/// Integers are exact. A sum of floats depends on the rectangle's present cells alone, so a value
/// that was replaced leaves no trace. A cell takes its own size and 8 bytes more; 16 more for
/// 64-bit integers, 14 for float and 28 for double.
///
/// If the + or - of a user's sum_type throws during an update, the table is left empty.
template <class Cell>
class dynamic_sum_2d : public detail::tables::table_queries<
                           Cell, detail::tables::updatable_tree<detail::tables::summand<Cell>>> {
  using term = detail::tables::summand<Cell>;

 public:
  /// The table of a 0x0 grid.
  dynamic_sum_2d() = default;

  /// Takes O(rows * cols) time.
  /// @throws std::invalid_argument for ragged rows or .threads below 1.
  template <grid_like Grid>
  explicit dynamic_sum_2d(const Grid& cells, const table_options& options = {}) {
    this->assign(cells, options);
  }

  /// Every cell starts as Cell().
  /// @throws std::invalid_argument for a negative size.
  dynamic_sum_2d(index_t rows, index_t cols) : dynamic_sum_2d(grid<Cell>(rows, cols)) {}

  /// One cell, in O(1) time. A cell of a user's type comes back as its sum_type.
  /// @throws std::out_of_range if it is outside the grid, as set and add do.
  [[nodiscard]] const term& at(cell where) const {
    return this->state_.contents.terms[index_of(where)];
  }

  void set(cell where, const Cell& value) { replace(where, detail::tables::to_summand(value)); }

  /// Adds to one cell. The change has the type of a sum, so it can be negative for unsigned cells.
  /// @throws std::overflow_error if an integer cell cannot hold the result; it is then unchanged.
  void add(cell where, const detail::sum_of<Cell>& change) {
    if constexpr (detail::integer_cell<term>) {
      const detail::int128 after = detail::int128(at(where)) + change;
      replace(where, detail::tables::narrow_sum<term>(after, {where.row, where.col, 1, 1}));
    } else {
      replace(where, static_cast<term>(at(where) + change));
    }
  }

 private:
  [[nodiscard]] index_t index_of(cell where) const {
    detail::require_inside(this->state_.size, where);
    return where.row * this->state_.size.cols + where.col;
  }

  void replace(cell where, const term& after) {
    term& stored = this->state_.contents.terms[index_of(where)];
    this->state_.rebuild(this->state_.size, [&](auto& tree) {
      tree.replace(where, stored, after);
      stored = after;
    });
  }
};

template <grid_like Grid>
dynamic_sum_2d(const Grid&, const table_options& = {}) -> dynamic_sum_2d<cell_t<Grid>>;

}  // namespace gridalg
