// The pattern of two colours in squares.
#pragma once

#include <concepts>
#include <gridalg/detail/pattern/make_pattern.hpp>
#include <gridalg/pattern/pattern.hpp>

namespace gridalg {

/// Squares of this size, the top-left one in the first colour.
/// @throws std::invalid_argument for a side below 1.
template <std::copy_constructible T>
[[nodiscard]] pattern<T> checkerboard(T first, T second, shape square = {1, 1}) {
  const shape size{detail::patterns::span_of_bands(2, square.rows),
                   detail::patterns::span_of_bands(2, square.cols)};
  return detail::patterns::make_pattern<T>(size, [&](index_t row, index_t col) {
    return row / square.rows == col / square.cols ? first : second;
  });
}

}  // namespace gridalg
