// A grid's cells as text, in a form that read_grid can take only one way.
#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <string>
#include <type_traits>

namespace gridalg::detail::draw {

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
  for (const char c : text) {
    if (starts_line) quoted += '"';
    starts_line = c == '\n';
    if (starts_line || c == '"') quoted += '"';
    quoted += c;
  }
  text.clear();
  append_text(text, quoted);
}

/// Copies `count` cells of a row of some grid. With its type erased, the rest is compiled once.
template <class Cell>
using copy_cells = void (*)(const void* cells, cell first, index_t count, Cell* to);

GRIDALG_SHARED inline std::string rows_as_text(const void* cells, shape size,
                                               copy_cells<char> copy) {
  const index_t pitch = size.cols + 1;
  std::string text(static_cast<std::size_t>(is_empty(size) ? 0 : size.rows * pitch), '\n');
  for (index_t row = 0; size.cols > 0 && row < size.rows; ++row) {
    copy(cells, {row, 0}, size.cols, text.data() + row * pitch);
  }
  if (!text.empty() && !reads_back(text.c_str(), size)) quote_lines(text);
  return text;
}

template <class Number>
GRIDALG_SHARED std::string rows_as_text(const void* cells, shape size, copy_cells<Number> copy) {
  std::string text;
  std::array<char, 64> digits{};
  for (index_t row = 0; size.cols > 0 && row < size.rows; ++row) {
    for (index_t col = 0; col < size.cols; ++col) {
      Number value{};
      copy(cells, {row, col}, 1, &value);
      char* end = std::to_chars(digits.data(), &digits.back(), value).ptr;
      *end++ = col + 1 < size.cols ? ' ' : '\n';
      append_text(text, {digits.data(), static_cast<std::size_t>(end - digits.data())});
    }
  }
  return text;
}

/// Narrow integers are all written as one type.
template <class Cell>
using written_as = std::conditional_t<std::is_integral_v<Cell> && !std::is_same_v<Cell, char>,
                                      std::common_type_t<std::int64_t, Cell>, Cell>;

template <class Grid, class Cell = written_as<cell_t<Grid>>>
std::string cells_as_text(const Grid& cells) {
  const copy_cells<Cell> copy = [](const void* erased, cell first, index_t count, Cell* to) {
    for (index_t i = 0; i < count; ++i) {
      const cell_t<Grid> value =
          detail::cell_at(*static_cast<const Grid*>(erased), first.row, first.col + i);
      to[i] = static_cast<Cell>(value);
    }
  };
  return draw::rows_as_text(&cells, gridalg::shape_of(cells), copy);
}

}  // namespace gridalg::detail::draw
