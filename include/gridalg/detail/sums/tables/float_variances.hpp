// Variances of floats, from exact sums of their digits and of their squares' digits.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/sums/tables/exact_sums.hpp>
#include <gridalg/detail/sums/tables/float_table.hpp>
#include <gridalg/detail/sums/tables/moments.hpp>
#include <gridalg/grid/grid.hpp>

namespace gridalg::detail::tables {

/// A square is a double plus its rounding error, which is 0 for a float. Each goes into digit
/// tables; or, where the digits are too many or too far apart, the cells go into a pyramid.
template <class Float>
class float_variances : public float_table<Float> {
 public:
  void assign(const row_source<Float>& cells, int threads) {
    float_table<Float>::assign(cells, threads);
    exact_ = choose_unit(cells.size()) && assign_squares(cells, threads);
    if (exact_) {
      pyramid_ = {};
    } else {
      squares_ = square_errors_ = {};
      pyramid_.assign(cells, threads);
    }
  }

  [[nodiscard]] double variance(const rect& area) const {
    if (!this->is_finite(area)) return quiet_nan;
    if (exact_) return sum_bits_ < 128 ? variance_in<4>(area) : variance_in<8>(area);
    const double variance = pyramid_.sum(area).variance();
    // Finite cells give NaN only where their differences overflow.
    return detail::is_finite(variance) ? without_excess(variance) : plus_infinity;
  }

 private:
  /// Between these, no square is huge and none loses a bit to underflow.
  static constexpr int highest_top = 400;
  static constexpr int lowest_exponent = -500;

  /// Returns whether the square of any sum fits 8 words, and the square of any cell a double.
  bool choose_unit(shape size) {
    const digit_plan& plan = this->digits().plan();
    if (!plan.complete) return false;
    const digit_place& first = plan.places[0];
    const int top = first.exponent + first.bits;
    // One bit finer than the cells, since a plan's last unit may be one bit finer than it must.
    exponent_ = plan.places[plan.count == 0 ? 0 : plan.count - 1].exponent - 1;
    const auto cells = static_cast<std::uint64_t>(size.rows * size.cols);
    sum_bits_ = top - exponent_ + 64 - std::countl_zero(cells);
    return sum_bits_ < 256 && top < highest_top && exponent_ > lowest_exponent;
  }

  bool assign_squares(const row_source<Float>& cells, int threads) {
    const shape size = cells.size();
    grid<double> parts = grid_for_overwrite<double>(size);
    const auto fill = [&](digit_tables& tables, const auto& part_of_square) {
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

  template <std::size_t Words>
  [[nodiscard]] double variance_in(const rect& area) const {
    // All loads come before the arithmetic, so that their cache misses overlap.
    const auto of_cells = this->digits().sums(area);
    const auto of_squares = squares_.sums(area);
    const auto of_errors = square_errors_.sums(area);
    const auto sum = this->digits().template exact_total<Words>(of_cells, exponent_);
    const auto squares = squares_.exact_total<Words>(of_squares, 2 * exponent_) +
                         square_errors_.exact_total<Words>(of_errors, 2 * exponent_);
    return std::ldexp(tables::exact_variance(area.rows * area.cols, sum, squares), 2 * exponent_);
  }

  bool exact_ = false;
  int exponent_ = 0;  // sums are counted in units of 2^exponent
  int sum_bits_ = 0;  // and take at most this many bits
  digit_tables squares_;
  digit_tables square_errors_;
  sum_pyramid<mean_moments> pyramid_;
};

}  // namespace gridalg::detail::tables
