// Variances of integers, from exact sums of the cells and of their squares.
#pragma once

#include <cstdint>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/sums/tables/exact_sums.hpp>
#include <gridalg/detail/sums/tables/integer_table.hpp>
#include <gridalg/detail/sums/tables/moment_table.hpp>
#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <type_traits>

namespace gridalg::detail::tables {

/// The squares of a row of cells of up to 16 bits, as entries of a table.
template <class Integer>
struct square_row {
  using square = simd::unsigned_of_size<2 * sizeof(Integer)>;
  using entry = simd::unsigned_of_size<4 * sizeof(Integer)>;

  const Integer* cells;

  template <int N>
  [[nodiscard]] GRIDALG_INLINE simd::vec<entry, N> lanes(index_t c) const {
    const auto values = simd::load_as<std::uint32_t, N>(cells + c);
    return simd::convert<entry>(values * values);
  }

  GRIDALG_INLINE entry operator[](index_t c) const {
    return static_cast<entry>(cells[c]) * static_cast<entry>(cells[c]);
  }
};

/// Cells of up to 16 bits have a wrapping table of their own, and one of their squares.
template <class Integer>
class short_variances : public integer_table<Integer> {
 public:
  void assign(const row_source<Integer>& cells, int threads) {
    integer_table<Integer>::assign(cells, threads);
    const auto squares_of = [](const Integer* row) { return square_row<Integer>{row}; };
    squares_.assign(computed_source{cells, squares_of}, threads, 16 * sizeof(Integer));
  }

  [[nodiscard]] double variance(const rect& area, index_t count) const {
    const auto sum = this->sum(area);
    const auto squares = squares_.sum(area);
    constexpr std::int64_t most_in_one_word = std::int64_t{1} << (31 - 8 * sizeof(Integer));
    if (sizeof(Integer) == 1 && count <= most_in_one_word) {
      return tables::exact_variance(count, sum, static_cast<std::int64_t>(squares));
    }
    return two_word_variance(count, sum, int128(squares));
  }

 private:
  integer_table<typename square_row<Integer>::square> squares_;
};

template <class Integer, class Table>
struct long_variances : Table {
  void assign(const row_source<Integer>& cells, int threads) {
    require_cell_bits(cells.size(), Table::room_for_cells(8 * sizeof(Integer)));
    Table::assign(cells, threads, 8 * sizeof(Integer),
                  [](Integer value) GRIDALG_KERNEL { return static_cast<sum_of<Integer>>(value); });
  }
};

template <class Integer>
using integer_variances = std::conditional_t<
    sizeof(Integer) <= 2, short_variances<Integer>,
    long_variances<
        Integer, std::conditional_t<sizeof(Integer) == 4, narrow_moment_table, wide_moment_table>>>;

}  // namespace gridalg::detail::tables
