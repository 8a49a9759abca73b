// The contents of a dynamic_sum_2d: a Fenwick tree for what subtracts exactly, and a pyramid for
// floats.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/sums/tables/fenwick_tree.hpp>
#include <gridalg/detail/sums/tables/float_pyramid.hpp>
#include <gridalg/detail/sums/tables/summands.hpp>
#include <gridalg/grid/grid_view.hpp>
#include <type_traits>

namespace gridalg::detail::tables {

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

/// A Fenwick tree, and a copy of the terms in it. Cells of up to 32 bits have wrapping 64-bit
/// entries, which hold the sum of 2^31 - 1 of them.
template <class Term>
class exact_tree {
 public:
  void assign(const row_source<Term>& cells, int threads) {
    const auto [rows, cols] = cells.size();
    cols_ = cols;
    resize_for_overwrite(terms_, rows * cols);
    row_reader<Term> read(cells);
    for (index_t r = 0; r < rows; ++r) std::copy_n(read(r), cols, terms_.data() + r * cols);
    const grid_view<const Term> copy(terms_.data(), rows, cols);
    tree_.assign(row_source(copy), threads);
  }

  [[nodiscard]] const Term& at(cell where) const { return terms_[where.row * cols_ + where.col]; }

  void set(cell where, const Term& value) {
    change(where, value, static_cast<entry>(value) - static_cast<entry>(at(where)));
  }

  /// The same where the difference is known, so that the tree need not wait for the old term.
  template <class Difference>
  void change(cell where, const Term& value, const Difference& difference) {
    tree_.add(where, static_cast<entry>(difference));
    terms_[where.row * cols_ + where.col] = value;
  }

  [[nodiscard]] auto sum(const rect& area) const {
    if constexpr (wraps) {
      return tables::sum_in_pieces(area, highest<std::int32_t>, [&](const rect& piece) {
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

  index_t cols_ = 0;
  buffer<Term> terms_;
  fenwick_tree<entry> tree_;
};

/// Floats cannot take a value back by subtracting it.
template <class Term>
using updatable_tree = std::conditional_t<float_cell<Term>, float_pyramid<Term>, exact_tree<Term>>;

}  // namespace gridalg::detail::tables
