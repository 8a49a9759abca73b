// From cells to the terms that a table adds, and from its totals to what a caller gets.
//
// There are three kinds of terms. Integers add up to exact integers that may be wider than the
// sum's type, floats to a float_sum, and users' types to themselves.
#pragma once

#include <concepts>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/sums/tables/exact_sums.hpp>
#include <gridalg/detail/sums/tables/float_sum.hpp>
#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <gridalg/grid/transformed.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <type_traits>

namespace gridalg::detail::tables {

template <class T>
sum_of<T> to_sum(const T& value) {
  if constexpr (requires { sum_traits<T>::to_sum(value); }) {
    return sum_traits<T>::to_sum(value);
  } else {
    return static_cast<sum_of<T>>(value);
  }
}

/// A user's cell is added as its sum_type. Where that is a number, it gets that number's table.
template <class Cell>
using summand = std::conditional_t<number_cell<Cell>, Cell, sum_of<Cell>>;

template <class Cell>
summand<Cell> to_summand(const Cell& value) {
  if constexpr (number_cell<Cell>) {
    return value;
  } else {
    return tables::to_sum(value);
  }
}

/// The grid itself, or a view of its cells' summands.
template <grid_like Grid>
decltype(auto) summands(const Grid& cells) {
  using Cell = cell_t<Grid>;
  if constexpr (number_cell<Cell>) {
    return cells;
  } else {
    return gridalg::transformed(cells, [](const Cell& value) { return tables::to_sum(value); });
  }
}

/// One of three types, by the kind of term. Only that one is instantiated.
template <class Term, class ForIntegers, class ForFloats, class ForOthers>
using by_kind = std::conditional_t<integer_cell<Term>, ForIntegers,
                                   std::conditional_t<float_cell<Term>, ForFloats, ForOthers>>;

/// False for NaN.
template <class Sum>
bool is_a_number(const Sum& sum) {
  if constexpr (float_cell<Sum>) return !is_nan(sum);
  return true;
}

/// Holds the sum of as many cells as a rect can cover, 2^126.
template <class Cell>
using unbounded_total = by_kind<summand<Cell>, wide_int<3>, float_sum, summand<Cell>>;

/// @throws std::overflow_error if the total of `area` is an integer that Sum cannot hold.
template <class Sum, class Total>
Sum to_sum_type(const Total& total, const rect& area) {
  if constexpr (std::same_as<Sum, Total>) {
    return total;
  } else if constexpr (float_cell<Sum>) {
    return static_cast<Sum>(static_cast<double>(total));
  } else if constexpr (std::integral<Total>) {
    return tables::narrow_sum<Sum>(int128(total), area);
  } else {
    return tables::narrow_sum<Sum>(total, area);
  }
}

template <class Total>
double to_mean(const Total& total, index_t count) {
  if constexpr (std::integral<Total> || std::same_as<Total, int128>) {
    return tables::exact_mean(total, count);
  } else if constexpr (std::same_as<Total, float_sum>) {
    return total.divided_by(static_cast<double>(count));
  } else {
    return static_cast<double>(total) / static_cast<double>(count);
  }
}

}  // namespace gridalg::detail::tables
