// Writes a grid as text that read_grid reads back.
#pragma once

#include <array>
#include <charconv>
#include <gridalg/grid/grid_like.hpp>
#include <string>
#include <type_traits>

namespace gridalg {

/// A line for each row. Characters stand side by side; numbers have a space between them, and
/// floats the fewest digits that read back the same. Takes O(rows * cols) time.
template <grid_like Grid>
[[nodiscard]] std::string to_text(const Grid& cells) {
  using Cell = cell_t<Grid>;
  static_assert(std::is_arithmetic_v<Cell>,
                "gridalg: to_text writes characters and numbers. Use transformed to make them");
  const shape size = gridalg::shape_of(cells);
  std::string text;
  for (index_t row = 0; size.cols > 0 && row < size.rows; ++row) {
    for (index_t col = 0; col < size.cols; ++col) {
      const Cell value = detail::cell_at(cells, row, col);
      if constexpr (std::is_same_v<Cell, char>) {
        text += value;
      } else {
        if (col > 0) text += ' ';
        std::array<char, 64> digits{};
        text.append(digits.data(),
                    std::to_chars(digits.data(), digits.data() + digits.size(), +value).ptr);
      }
    }
    text += '\n';
  }
  return text;
}

}  // namespace gridalg
