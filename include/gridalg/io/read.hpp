// Reads grids from text.
#pragma once

#include <concepts>
#include <gridalg/detail/io/read/letters.hpp>
#include <gridalg/detail/io/read/numbers.hpp>
#include <gridalg/grid/grid.hpp>
#include <istream>
#include <type_traits>

namespace gridalg {

/// char, where each character is a cell, or a number type.
template <class T>
concept readable_cell = std::integral<T> || std::same_as<T, float> || std::same_as<T, double>;

namespace detail {

template <class T>
using format_of =
    std::conditional_t<std::is_same_v<T, char>, letter_format<char>, number_format<T>>;

}  // namespace detail

/// Reads one row from each line that is not blank, to the end of the stream. Cells may be split by
/// spaces, tabs, commas or semicolons; characters need no separator. Takes O(text) time.
/// @throws parse_error if the text is not a grid of T.
template <readable_cell T>
[[nodiscard]] grid<T> read_grid(std::istream& stream) {
  return detail::read_rows<T>(stream, detail::to_the_end, detail::format_of<T>{});
}

/// Reads just that many rows, and leaves the stream at the start of the next line.
/// @throws parse_error if the text is not a grid of T of that size.
/// @throws std::invalid_argument if the size is negative.
template <readable_cell T>
[[nodiscard]] grid<T> read_grid(std::istream& stream, shape size) {
  detail::checked_area(size);
  return detail::read_rows<T>(stream, size, detail::format_of<T>{});
}

/// As read_grid, where each digit is a cell: "123" is 1, 2 and 3.
[[nodiscard]] inline grid<int> read_digits(std::istream& stream) {
  return detail::read_rows<int>(stream, detail::to_the_end, detail::letter_format<int>{});
}

[[nodiscard]] inline grid<int> read_digits(std::istream& stream, shape size) {
  detail::checked_area(size);
  return detail::read_rows<int>(stream, size, detail::letter_format<int>{});
}

}  // namespace gridalg
