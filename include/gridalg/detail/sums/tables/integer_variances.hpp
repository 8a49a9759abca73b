// Variances of integers, from exact sums of the cells and of their squares.
#pragma once

#include <cstdint>
#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/sums/tables/exact_sums.hpp>
#include <gridalg/detail/sums/tables/integer_table.hpp>
#include <type_traits>

namespace gridalg::detail::tables {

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
        return tables::exact_variance(count, sum, static_cast<std::int64_t>(squares));
      }
      return tables::exact_variance(count, int128(sum), int128(squares));
    } else {
      using wide = wide_int<2 + sizeof(Integer) / 4>;
      return tables::exact_variance(count, wide(sum), wide(squares));
    }
  }

 private:
  using square = typename square_source<Integer>::value_type;

  std::conditional_t<sizeof(Integer) == 8, summed_area_table<square>, integer_table<square>>
      squares_;
};

}  // namespace gridalg::detail::tables
