// The variance of any rectangle of a grid, in constant time.
//
// count^2 * variance = count * (sum of squares) - sum^2. In floating point that difference cancels,
// so here both sums and the subtraction are exact, for floats too, and only the result is rounded.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <gridalg/sums/exact_sums.hpp>
#include <gridalg/sums/float_table.hpp>
#include <gridalg/sums/integer_table.hpp>
#include <gridalg/sums/mapped_source.hpp>
#include <gridalg/sums/moments.hpp>
#include <gridalg/sums/table_queries.hpp>
#include <limits>
#include <type_traits>

namespace gridalg {
namespace detail {

template <class Integer>
class integer_variances : public integer_table<Integer> {
 public:
  void assign(const row_source<Integer>& cells, int threads) {
    integer_table<Integer>::assign(cells, threads);
    squares_.assign(detail::map_cells(cells, [](Integer value) { return squared(value); }),
                    threads);
  }

  [[nodiscard]] double variance(const rect& area) const {
    const index_t count = area.rows * area.cols;
    const auto sum = this->total(area);
    const auto squares = squares_.total(area);
    if constexpr (sizeof(Integer) <= 2) {
      constexpr index_t most_in_one_word = index_t{1} << (31 - 8 * sizeof(Integer));
      if (count <= most_in_one_word) {
        return detail::exact_variance(count, sum, static_cast<std::int64_t>(squares));
      }
      return detail::exact_variance(count, int128(sum), int128(squares));
    } else {
      using wide = wide_int<2 + sizeof(Integer) / 4>;
      return detail::exact_variance(count, wide(sum), wide(squares));
    }
  }

 private:
  static constexpr bool is_widest = sizeof(Integer) == 8;
  using square =
      std::conditional_t<is_widest, wide_int<3>, simd::unsigned_of_size<2 * sizeof(Integer)>>;

  static square squared(Integer value) {
    using product = std::conditional_t<sizeof(Integer) <= 2, std::uint32_t, square>;
    return static_cast<square>(static_cast<product>(value) * static_cast<product>(value));
  }

  std::conditional_t<is_widest, wide_table<square>, integer_table<square>> squares_;
};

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
    if (!this->is_finite(area)) return std::numeric_limits<double>::quiet_NaN();
    if (exact_) return sum_bits_ < 128 ? variance_in<4>(area) : variance_in<8>(area);
    const double variance = pyramid_.total(area).variance();
    // Finite cells give NaN only where their differences overflow.
    return std::isnan(variance) ? std::numeric_limits<double>::infinity() : variance;
  }

 private:
  /// Returns whether sums fit half of 8 words in one unit, and squares stay in double's range.
  bool choose_unit(shape size) {
    const digit_plan& plan = this->digits().plan();
    if (!plan.complete) return false;
    const digit_place& first = plan.places[0];
    const int top = first.exponent + first.bits;
    // One bit finer than the cells, since a plan's last unit may be one bit finer than it must.
    exponent_ = plan.places[plan.count == 0 ? 0 : plan.count - 1].exponent - 1;
    const auto cells = static_cast<std::uint64_t>(size.rows * size.cols);
    sum_bits_ = top - exponent_ + 64 - std::countl_zero(cells);
    return sum_bits_ < 256 && top < 400 && exponent_ > -500;
  }

  bool assign_squares(const row_source<Float>& cells, int threads) {
    const auto fill = [&](digit_tables& tables, const auto& part_of_square) {
      const auto parts = detail::map_cells(cells, part_of_square);
      tables.assign(parts, detail::plan_digits(parts, threads), threads);
      return tables.plan().complete;
    };
    if (!fill(squares_, [](double value) { return value * value; })) return false;
    if constexpr (sizeof(Float) == 8) {
      return fill(square_errors_,
                  [](double value) { return std::fma(value, value, -(value * value)); });
    } else {
      return true;
    }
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
    return std::ldexp(detail::exact_variance(area.rows * area.cols, sum, squares), 2 * exponent_);
  }

  bool exact_ = false;
  int exponent_ = 0;  // sums are counted in units of 2^exponent
  int sum_bits_ = 0;  // and take at most this many bits
  digit_tables squares_;
  digit_tables square_errors_;
  sum_pyramid<moments> pyramid_;
};

template <class Term>
using variances =
    std::conditional_t<float_cell<Term>, float_variances<Term>, integer_variances<Term>>;

}  // namespace detail

/// A prefix_sum_2d that also gives variances, for integers and floats.
///
/// A query takes O(1) time; for floats whose magnitudes span more than about 70 bits it may take
/// O(log rows * log cols). A cell of 8, 16, 32 or 64 bits takes about 8, 12, 24 or 40 bytes, a
/// float mostly 26 and a double up to 70.
template <class Cell>
class variance_table
    : public detail::table_queries<Cell, detail::variances<detail::summand<Cell>>> {
  static_assert(detail::number_cell<detail::summand<Cell>>,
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
