// The variance of any rectangle of a grid, in constant time.
//
// count^2 * variance = count * (sum of squares) - sum^2. In floating point that difference cancels,
// so here both sums and the subtraction are exact, for floats too, and only the result is rounded.
#pragma once

#include <cstdint>
#include <gridalg/detail/sums/tables/exact_sums.hpp>
#include <gridalg/detail/sums/tables/float_variances.hpp>
#include <gridalg/detail/sums/tables/integer_table.hpp>
#include <gridalg/detail/sums/tables/table_queries.hpp>
#include <limits>
#include <type_traits>

namespace gridalg {
namespace detail::tables {

/// The squares of a grid's cells, as a source for summed_area_table.
template <class Integer>
struct square_source {
  using value_type = std::conditional_t<sizeof(Integer) == 8, wide_int<3>,
                                        simd::unsigned_of_size<2 * sizeof(Integer)>>;

  const row_source<Integer>& cells;

  class reader {
   public:
    reader(const square_source& source, index_t first_col, index_t cols)
        : read_(source.cells, first_col, cols), squares_(cols) {}

    const value_type* operator()(index_t row) {
      using product = std::conditional_t<sizeof(Integer) == 1, std::uint32_t, value_type>;
      fill_run(squares_.data(), squares_.size(), [cells = read_(row)](index_t col) {
        const Integer value = cells[col];
        return static_cast<value_type>(static_cast<product>(value) * static_cast<product>(value));
      });
      return squares_.data();
    }

   private:
    row_reader<Integer> read_;
    buffer<value_type> squares_;
  };

  [[nodiscard]] shape size() const { return cells.size(); }
};

template <class Integer>
class integer_variances : public integer_table<Integer> {
 public:
  void assign(const row_source<Integer>& cells, int threads) {
    integer_table<Integer>::assign(cells, threads);
    squares_.assign(square_source<Integer>{cells}, threads);
  }

  [[nodiscard]] double variance(const rect& area) const {
    const index_t count = area.rows * area.cols;
    const auto sum = this->sum(area);
    const auto squares = squares_.sum(area);
    if constexpr (sizeof(Integer) <= 2) {
      constexpr index_t most_in_one_word = index_t{1} << (31 - 8 * sizeof(Integer));
      if (count <= most_in_one_word) {
        return detail::tables::exact_variance(count, sum, static_cast<std::int64_t>(squares));
      }
      return detail::tables::exact_variance(count, int128(sum), int128(squares));
    } else {
      using wide = wide_int<2 + sizeof(Integer) / 4>;
      return detail::tables::exact_variance(count, wide(sum), wide(squares));
    }
  }

 private:
  using square = typename square_source<Integer>::value_type;

  std::conditional_t<sizeof(Integer) == 8, summed_area_table<square>, integer_table<square>>
      squares_;
};

template <class Term>
using variances =
    std::conditional_t<float_cell<Term>, float_variances<Term>, integer_variances<Term>>;

}  // namespace detail::tables

/// A prefix_sum_2d that also gives variances, for integers and floats.
///
/// A query takes O(1) time; for floats whose magnitudes span more than about 70 bits it may take
/// O(log rows * log cols). A cell of 8, 16, 32 or 64 bits takes about 8, 12, 24 or 40 bytes, a
/// float mostly 26 and a double up to 70.
template <class Cell>
class variance_table : public detail::tables::table_queries<
                           Cell, detail::tables::variances<detail::tables::summand<Cell>>> {
  static_assert(detail::number_cell<detail::tables::summand<Cell>>,
                "gridalg: a variance needs integer or float cells. Convert them with transformed");

 public:
  /// The table of a 0x0 grid.
  variance_table() = default;

  /// Takes O(rows * cols) time.
  /// @throws std::invalid_argument for ragged rows or .threads below 1.
  template <grid_like Grid>
  explicit variance_table(const Grid& cells, const table_options& options = {}) {
    this->assign(cells, options);
  }

  /// The population variance: never negative, and 0 on equal cells. It is NaN if the rectangle is
  /// empty or holds a cell that is not finite.
  /// @throws std::out_of_range if the rectangle is not inside the grid.
  /// @throws std::invalid_argument if it has a negative size.
  [[nodiscard]] double variance(const rect& area) const {
    if (!this->state_.holds_cells(area)) return std::numeric_limits<double>::quiet_NaN();
    return this->state_.contents.variance(area);
  }
};

template <grid_like Grid>
variance_table(const Grid&, const table_options& = {}) -> variance_table<cell_t<Grid>>;

}  // namespace gridalg
