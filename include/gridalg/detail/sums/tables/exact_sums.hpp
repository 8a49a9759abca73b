// From exact integer totals to what a caller gets: a sum of a narrower type, or a variance.
#pragma once

#include <concepts>
#include <cstddef>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/grid/geometry.hpp>
#include <stdexcept>

namespace gridalg::detail::tables {

/// The sum of `area` as an Integer.
/// @throws std::overflow_error if it does not fit.
template <std::integral Integer, std::size_t Words>
Integer narrow_sum(const wide_int<Words>& sum, const rect& area) {
  if (!sum.template fits<Integer>()) [[unlikely]] {
    fail<std::overflow_error>("the sum of rect ", area, " is about ", static_cast<double>(sum),
                              ", outside its type's range of ", +lowest<Integer>, " to ",
                              +highest<Integer>);
  }
  return static_cast<Integer>(sum);
}

/// The population variance of `count` integers, from their sum and the sum of their squares. The
/// subtraction is exact, so the result is never negative and is 0 for equal values. Wide may wrap
/// on the way, but must hold count * count * variance.
template <class Wide>
double exact_variance(index_t count, const Wide& sum, const Wide& squares) {
  const auto cells = static_cast<double>(count);
  return static_cast<double>(static_cast<Wide>(count) * squares - sum * sum) / (cells * cells);
}

}  // namespace gridalg::detail::tables
