// Variances of floats that span too many bits for a moment_table, as beside a fill value.
//
// A square is a double plus its rounding error, which is 0 for a float. Each goes into digit
// tables, which pay nothing for the gaps between groups of values; or, where the digits are too
// many or too far apart, the cells go into a pyramid.
#pragma once

#include <cmath>
#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/sums/tables/exact_sums.hpp>
#include <gridalg/detail/sums/tables/float_table.hpp>
#include <gridalg/detail/sums/tables/variance_pyramid.hpp>
#include <gridalg/grid/grid.hpp>

namespace gridalg::detail::tables {

/// Whether no square of these cells is huge, and none loses a bit to underflow.
inline bool has_exact_squares(const bit_range& range) {
  return range.top() < 400 && range.bottom() > -500;
}

template <class Float>
class spread_variances {
 public:
  void assign(const row_source<Float>& cells, const row_source<Float>& gapped, int threads,
              const bit_range& range) {
    sums_.assign(cells, threads);
    exponent_ = range.bottom() - 1;
    const int sum_bits = range.top() - exponent_ + cell_count_bits(cells.size());
    exact_ = sums_.digits() != nullptr && has_exact_squares(range) && sum_bits < 32 * int{words} &&
             assign_squares(cells, threads);
    if (exact_) {
      pyramid_ = {};
    } else {
      squares_ = square_errors_ = {};
      pyramid_.assign(gapped, threads);
    }
  }

  [[nodiscard]] GRIDALG_SHARED float_sum sum(const rect& area) const { return sums_.sum(area); }

  [[nodiscard]] GRIDALG_SHARED double variance(const rect& area, index_t count) const {
    const float_sum rounded = sum(area);
    if (!rounded.is_finite()) return quiet_nan;
    if (!exact_) return pyramid_.variance(area);

    const double mean = rounded.divided_by(static_cast<double>(count));
    const double mean_square = squares_.sum(area) / static_cast<double>(count);
    const double estimate = without_excess(mean_square - mean * mean);
    if (estimate * most_cancelled >= mean_square) return estimate;

    const auto squares = squares_.template exact_sum<words>(area, 2 * exponent_) +
                         square_errors_.template exact_sum<words>(area, 2 * exponent_);
    const auto total = sums_.digits()->template exact_sum<words>(area, exponent_);
    return without_excess(tables::exact_variance(count, total, squares) *
                          power_of_two(2 * exponent_));
  }

 private:
  static constexpr std::size_t words = 8;  // of the square of a sum
  /// Doubles will do for a difference that loses no more than four of their bits.
  static constexpr double most_cancelled = 16;

  bool assign_squares(const row_source<Float>& cells, int threads) {
    const shape size = cells.size();
    grid<double> parts = grid_for_overwrite<double>(size);
    const auto fill = [&](digit_tables<double>& tables, const auto& part_of_square) {
      const auto part_or_zero = [&](double x) {
        return detail::is_finite(x) ? part_of_square(x) : 0;
      };
      for_each_band(band_count(threads, size.rows, size.cols), size.rows, [&](band part) {
        row_reader<Float> read(cells);
        for (index_t r = part.begin; r < part.end; ++r) {
          fill_run(&parts(r, 0), size.cols,
                   [&, row = read(r)](index_t c) { return part_or_zero(row[c]); });
        }
      });
      return tables.assign(row_source(parts), threads);
    };
    if (!fill(squares_, [](double x) { return x * x; })) return false;
    return sizeof(Float) == 4 ||
           fill(square_errors_, [](double x) { return std::fma(x, x, -without_excess(x * x)); });
  }

  bool exact_ = false;
  int exponent_ = 0;  // exact sums are counted in units of 2^exponent
  float_table<Float> sums_;
  digit_tables<double> squares_;
  digit_tables<double> square_errors_;
  variance_pyramid<Float> pyramid_;
};

}  // namespace gridalg::detail::tables
