// The common patterns. Each maker throws std::invalid_argument for no colours or a width below 1.
#pragma once

#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/pattern/pattern.hpp>
#include <initializer_list>
#include <iterator>
#include <stdexcept>
#include <utility>
#include <vector>

namespace gridalg {

/// The way that stripes run. Rising diagonals run from the lower left to the upper right.
enum class direction { horizontal, vertical, rising, falling };

namespace detail {

/// The length of `count` bands of this width.
inline index_t span_of_bands(index_t count, index_t width) {
  index_t length = 0;
  if (width < 1 || multiply_overflows(count, width, length)) {
    fail<std::invalid_argument>("a pattern's stripes or squares cannot be ", width, " cells wide");
  }
  return length;
}

template <class T, class Colour>
pattern<T> make_pattern(shape size, Colour colour) {
  index_t next = 0;
  auto cells = buffer<T>::generate(checked_area(size, "motif"), [&] {
    const index_t here = next++;
    return colour(here / size.cols, here % size.cols);
  });
  return pattern<T>(detail::grid_from(std::move(cells), size));
}

}  // namespace detail

/// Squares of this size, the top-left one in the first colour.
template <std::copy_constructible T>
[[nodiscard]] pattern<T> checkerboard(T first, T second, shape square = {1, 1}) {
  const shape size{detail::span_of_bands(2, square.rows), detail::span_of_bands(2, square.cols)};
  return detail::make_pattern<T>(size, [&](index_t row, index_t col) {
    return row / square.rows == col / square.cols ? first : second;
  });
}

/// Stripes of the colours in turn, the first through cell (0, 0). Width is measured along a row,
/// or down a column for horizontal stripes.
template <std::copy_constructible T>
[[nodiscard]] pattern<T> stripes(const std::vector<T>& colours, direction way, index_t width = 1) {
  const index_t length = detail::span_of_bands(std::ssize(colours), width);
  const shape size{way == direction::vertical ? 1 : length,
                   way == direction::horizontal ? 1 : length};
  return detail::make_pattern<T>(size, [&](index_t row, index_t col) -> T {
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
