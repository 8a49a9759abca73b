// A grid's cells as text, in a form that read_grid can take only one way.
#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <cstring>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <string>
#include <type_traits>

namespace gridalg::detail::draw {

template <class Number>
GRIDALG_SHARED void append_number(std::string& text, Number value, char after) {
  std::array<char, 64> digits{};
  char* end = std::to_chars(digits.data(), digits.data() + digits.size() - 1, value).ptr;
  *end++ = after;
  text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

/// Whether the reader would take each character of these lines for a cell. It takes a blank edge
/// for a margin, and a first row such as "a b" or "a,b" for separated cells, unless another row
/// has its spaces elsewhere.
GRIDALG_COLD inline bool reads_back(const char* text, shape size) {
  const index_t pitch = size.cols + 1;
  const auto is_blank = [&](index_t first, index_t step, index_t count) {
    for (; count > 0 && text[first] == ' '; --count) first += step;
    return count == 0;
  };
  if (is_blank(0, 1, size.cols) || is_blank((size.rows - 1) * pitch, 1, size.cols) ||
      is_blank(0, pitch, size.rows) || is_blank(size.cols - 1, pitch, size.rows)) {
    return false;
  }
  if (text[std::strspn(text, " ")] == '"' || std::strncmp(text, "sep=", 4) == 0) return false;
  const auto is_mark = [](char c) { return c == ',' || c == ';' || c == '"'; };
  bool has_mark = false;
  bool after_letter = false;
  for (index_t col = 0; col < size.cols; ++col) {
    const bool is_letter = text[col] != ' ' && !is_mark(text[col]);
    if (is_letter && after_letter) return true;
    has_mark = has_mark || is_mark(text[col]);
    after_letter = is_letter;
  }
  for (index_t i = pitch; !has_mark && i < size.rows * pitch; ++i) {
    if ((text[i] == ' ') != (text[i % pitch] == ' ')) return true;
  }
  return !has_mark && size.cols == 1;
}

/// Makes each line one CSV field.
GRIDALG_COLD inline void quote_lines(std::string& text) {
  std::string quoted;
  bool starts_line = true;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (starts_line) quoted += '"';
    starts_line = text[i] == '\n';
    if (starts_line || text[i] == '"') quoted += '"';
    quoted += text[i];
  }
  text.swap(quoted);
}

template <class Grid>
GRIDALG_SHARED std::string cells_as_text(const Grid& cells) {
  using Cell = cell_t<Grid>;
  constexpr bool letters = std::is_same_v<Cell, char>;
  const shape size = gridalg::shape_of(cells);
  if (is_empty(size)) return {};
  std::string text(static_cast<std::size_t>(letters ? size.rows * size.cols + size.rows : 0), '\n');
  [[maybe_unused]] char* to = text.data();
  for (index_t row = 0; row < size.rows; ++row) {
    for (index_t col = 0; col < size.cols; ++col) {
      const Cell value = detail::cell_at(cells, row, col);
      if constexpr (letters) {
        to[row * (size.cols + 1) + col] = value;
      } else {
        // Narrow integers share one copy of the code.
        using Wide = std::conditional_t<std::is_integral_v<Cell>, long long, Cell>;
        draw::append_number(text, static_cast<std::common_type_t<Wide, Cell>>(value),
                            col + 1 < size.cols ? ' ' : '\n');
      }
    }
  }
  if (letters && !reads_back(text.c_str(), size)) quote_lines(text);
  return text;
}

}  // namespace gridalg::detail::draw
