// The patterns of straight and diagonal stripes.
#pragma once

#include <concepts>
#include <gridalg/detail/pattern/make_pattern.hpp>
#include <gridalg/pattern/pattern.hpp>
#include <initializer_list>
#include <iterator>
#include <vector>

namespace gridalg {

/// The way that stripes run. Rising diagonals run from the lower left to the upper right.
enum class direction { horizontal, vertical, rising, falling };

/// Stripes of the colours in turn, the first through cell (0, 0). Width is measured along a row,
/// or down a column for horizontal stripes.
/// @throws std::invalid_argument for no colours or a width below 1.
template <std::copy_constructible T>
[[nodiscard]] pattern<T> stripes(const std::vector<T>& colours, direction way, index_t width = 1) {
  const index_t length = detail::patterns::span_of_bands(std::ssize(colours), width);
  const shape size{way == direction::vertical ? 1 : length,
                   way == direction::horizontal ? 1 : length};
  return detail::patterns::make_pattern<T>(size, [&](index_t row, index_t col) -> T {
    const index_t along = way == direction::falling ? col - row : col + row;
    return colours.begin()[detail::floor_mod(along, length) / width];
  });
}

template <std::copy_constructible T>
[[nodiscard]] pattern<T> stripes(std::initializer_list<T> colours, direction way,
                                 index_t width = 1) {
  return gridalg::stripes(std::vector<T>(colours), way, width);
}

}  // namespace gridalg
