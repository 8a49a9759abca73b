// The textbook tables, on flat arrays that are allocated beforehand. They check nothing, their
// integers may wrap, and their floats lose digits to every cell above and to the left.
#pragma once

#include <cstdint>
#include <gridalg/grid/geometry.hpp>
#include <span>
#include <type_traits>
#include <vector>

namespace plain {

using gridalg::index_t;
using gridalg::rect;
using gridalg::shape;

template <class Cell>
struct tables {
  /// The narrowest that holds most sums.
  using entry =
      std::conditional_t<std::is_floating_point_v<Cell>, double,
                         std::conditional_t<sizeof(Cell) == 1, std::uint32_t, std::int64_t>>;
  using total = std::conditional_t<std::is_floating_point_v<Cell>, double, std::int64_t>;

  explicit tables(shape grid_size);

  void build_sums(const Cell* cells);
  void build_sums_and_squares(const Cell* cells);
  void build_fenwick_tree(const Cell* cells);

  // Each adds up its answers for all the rectangles.
  [[nodiscard]] total sums(std::span<const rect> areas) const;
  [[nodiscard]] double variances(std::span<const rect> areas) const;
  [[nodiscard]] total fenwick_sums(std::span<const rect> areas) const;

  /// Adds to the first cell of each rectangle.
  void fenwick_add(std::span<const rect> areas, entry change);

  /// Marks the corners of each rectangle with its value, and writes each cell's total.
  void accumulate(std::span<const rect> areas, const Cell* values, entry* totals);

  shape size;
  std::vector<entry> entries;  // with a row and a column of zeros
  std::vector<double> squares;
};

}  // namespace plain
