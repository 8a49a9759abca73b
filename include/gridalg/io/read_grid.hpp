// Reads a grid of numbers or characters from text.
#pragma once

#include <concepts>
#include <gridalg/detail/io/read/letters.hpp>
#include <gridalg/detail/io/read/table.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/io/parse_error.hpp>
#include <istream>

namespace gridalg {

/// char, where each character is a cell, or a number type.
template <class T>
concept readable_cell = std::integral<T> || std::same_as<T, float> || std::same_as<T, double>;

/// Reads a row from each line, to the end of the stream. Cells may be split by spaces, tabs, commas
/// or semicolons; characters need no separator. Numbers may come with comments, titles, a header
/// and row labels, which are left out, and a missing float is NaN. Takes O(text + cells) time.
/// @throws parse_error if the text is not a grid of T, or could be either of two.
template <readable_cell T>
[[nodiscard]] grid<T> read_grid(std::istream& stream) {
  if constexpr (std::same_as<T, char>) {
    return detail::opaque(detail::read::read_letters<T>)(stream, detail::read::to_the_end);
  } else {
    return detail::opaque(detail::read::read_table<T>)(stream, detail::read::to_the_end);
  }
}

/// Reads just that many rows, and leaves the stream at the start of the next line.
/// @throws parse_error if the text is not a grid of T of that size.
/// @throws std::invalid_argument if the size is negative.
template <readable_cell T>
[[nodiscard]] grid<T> read_grid(std::istream& stream, shape size) {
  if (detail::checked_area(size) == 0) return detail::grid_from(detail::buffer<T>(), size);
  if constexpr (std::same_as<T, char>) {
    return detail::opaque(detail::read::read_letters<T>)(stream, size);
  } else {
    return detail::opaque(detail::read::read_table<T>)(stream, size);
  }
}

}  // namespace gridalg
