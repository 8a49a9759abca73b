// Writes a grid as text that read_grid reads back. to_text.hpp adds partitions and tilings.
#pragma once

#include <gridalg/detail/io/draw/cell_text.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <string>
#include <type_traits>

namespace gridalg {

/// A line for each row. Numbers have a space between them, and floats the fewest digits that read
/// back the same. Characters stand side by side; if their spaces, commas or quotes would read as
/// margins or separators, each row is in double quotes. Takes O(rows * cols) time.
template <grid_argument Grid>
[[nodiscard]] std::string to_text(const Grid& cells) {
  static_assert(std::is_arithmetic_v<cell_t<Grid>>,
                "gridalg: to_text writes characters and numbers. Use transformed to make them");
  return detail::draw::cells_as_text(detail::evaluated(cells));
}

}  // namespace gridalg
