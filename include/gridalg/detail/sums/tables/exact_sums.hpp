// From exact integer totals to what a caller gets: a sum of a narrower type, a mean or a variance.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/numeric/quotients.hpp>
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

/// The double nearest to the mean. Integer is a built-in one or int128.
template <class Integer>
double exact_mean(const Integer& sum, index_t count) {
  const auto rounded = static_cast<double>(sum);
  const auto cells = static_cast<double>(count);
  if ((std::max)(std::abs(rounded), cells) <= static_cast<double>(exact_in_double)) [[likely]] {
    return divided(rounded, cells);
  }
  return quotient_as_double(sum, static_cast<std::uint64_t>(count));
}

/// The population variance, from its product with count^2.
template <class Wide>
double exact_variance(const Wide& scaled, index_t count) {
  const auto cells = static_cast<double>(count);
  return divided(static_cast<double>(scaled), cells * cells);
}

/// From the sum of some integers and the sum of their squares. That product is exact, so a variance
/// is never negative and is 0 for equal values. Wide may wrap on the way.
template <class Wide>
double exact_variance(index_t count, const Wide& sum, const Wide& squares) {
  return tables::exact_variance<Wide>(static_cast<Wide>(count) * squares - sum * sum, count);
}

}  // namespace gridalg::detail::tables
