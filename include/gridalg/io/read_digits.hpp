// Reads a grid with a digit for each cell.
#pragma once

#include <gridalg/detail/io/read/letters.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/io/parse_error.hpp>
#include <istream>

namespace gridalg {

/// As read_grid<char>, where each digit stands for its value: "123" is 1, 2 and 3.
template <class = void>  // so that only a program that calls it compiles the reader
[[nodiscard]] grid<int> read_digits(std::istream& stream) {
  return detail::opaque(detail::read::read_letters<int>)(stream, detail::read::to_the_end);
}

template <class = void>
[[nodiscard]] grid<int> read_digits(std::istream& stream, shape size) {
  if (detail::checked_area(size) == 0) return detail::grid_from(detail::buffer<int>(), size);
  return detail::opaque(detail::read::read_letters<int>)(stream, size);
}

}  // namespace gridalg
