// Which cells .no_data marks.
#pragma once

#include <cstdint>
#include <gridalg/detail/numeric/cell_types.hpp>

namespace gridalg::detail::tables {

/// As NaN does.
template <class T>
bool equals_nothing(const T& value) {
  return !(value == value);  // NOLINT(misc-redundant-expression)
}

/// NaN marks NaN. It has no branch, so that it can be vectorised.
template <number_cell T>
std::uint8_t is_no_data(T value, T no_data) {
  if constexpr (float_cell<T>) {
    const bool wants_nan = equals_nothing(no_data);
    return (value == no_data) | (equals_nothing(value) & wants_nan);
  } else {
    return value == no_data;
  }
}

}  // namespace gridalg::detail::tables
