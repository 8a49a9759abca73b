// A grid's cells as text, in a form that read_grid can take only one way.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/grid/read_run.hpp>
#include <gridalg/detail/io/draw/decimal.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <string>
#include <string_view>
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
  if (has_mark || size.cols == 1) return !has_mark;
  for (const char* line = text; line != text + size.rows * pitch; line += pitch) {
    for (index_t col = 0; col < size.cols; ++col) {
      if ((line[col] == ' ') != (text[col] == ' ')) return true;
    }
  }
  return false;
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

/// Reads a run of cells of some grid, as read_run does. With the grid's type erased, the rest is
/// compiled once.
template <class Cell>
using read_cells = const Cell* (*)(const void* cells, cell first, index_t count, Cell* scratch);

/// The most cells in a run.
template <class Cell>
inline constexpr index_t longest_run = std::is_same_v<Cell, char> ? 4096 : 128;

GRIDALG_SHARED inline std::string rows_as_text(const void* cells, shape size,
                                               read_cells<char> read) {
  std::string text;
  if (is_empty(size)) return text;
  text.reserve(static_cast<std::size_t>(size.rows) * (static_cast<std::size_t>(size.cols) + 1));
  std::array<char, longest_run<char>> scratch;
  for (index_t row = 0; row < size.rows; ++row) {
    for (index_t col = 0; col < size.cols; col += longest_run<char>) {
      const index_t count = (std::min)(longest_run<char>, size.cols - col);
      text.append(read(cells, {row, col}, count, scratch.data()), static_cast<std::size_t>(count));
    }
    text += '\n';
  }
  if (!opaque(reads_back)(text.c_str(), size)) quote_lines(text);
  return text;
}

/// Appends to a text that will then be this fraction of the whole, so that it seldom has to move.
GRIDALG_SHARED inline void append_with_room(std::string& text, std::string_view part,
                                            double fraction) {
  constexpr double margin = 1.125;
  constexpr double most_growth = 256;  // the cells so far may be unlike the rest
  if (const std::size_t needed = text.size() + part.size(); needed > text.capacity()) {
    const double growth = fraction < 1 ? (std::min)(margin / fraction, most_growth) : 1;
    const double wanted = static_cast<double>(needed) * growth;
    if (wanted < static_cast<double>(text.max_size()))
      text.reserve(static_cast<std::size_t>(wanted));
  }
  append_text(text, part);
}

template <class Number>
GRIDALG_SHARED std::string rows_as_text(const void* cells, shape size, read_cells<Number> read) {
  constexpr index_t run = longest_run<Number>;
  constexpr index_t batch = 4096;  // characters
  std::string text;
  std::array<Number, run> scratch;
  std::array<char, batch + run*(longest_decimal + 1)> staged;
  char* end = staged.data();
  const auto flush = [&](index_t cells_done) {
    append_with_room(text, {staged.data(), static_cast<std::size_t>(end - staged.data())},
                     static_cast<double>(cells_done) / static_cast<double>(size.rows * size.cols));
    end = staged.data();
  };
  if (is_empty(size)) return text;
  for (index_t row = 0; row < size.rows; ++row) {
    for (index_t col = 0; col < size.cols; col += run) {
      if (end - staged.data() > batch) flush(row * size.cols + col);
      const index_t count = (std::min)(run, size.cols - col);
      const Number* values = read(cells, {row, col}, count, scratch.data());
      for (index_t i = 0; i < count; ++i) {
        end = write_decimal(end, values[i]);
        *end++ = ' ';
      }
    }
    end[-1] = '\n';
  }
  flush(size.rows * size.cols);
  return text;
}

/// Narrow integers are all written as one type.
template <class Cell>
using written_as = std::conditional_t<std::is_integral_v<Cell> && !std::is_same_v<Cell, char>,
                                      std::common_type_t<std::int64_t, Cell>, Cell>;

template <class Grid, class Cell = written_as<cell_t<Grid>>>
std::string cells_as_text(const Grid& cells) {
  const read_cells<Cell> read = [](const void* erased, cell first, index_t count,
                                   Cell* scratch) -> const Cell* {
    const Grid& source = *static_cast<const Grid*>(erased);
    if constexpr (std::is_same_v<Cell, char>) {
      return detail::read_run<false>(source, first, count, scratch);
    } else {
      for (index_t i = 0; i < count; ++i) {
        const cell_t<Grid> value = detail::cell_at(source, first.row, first.col + i);
        scratch[i] = static_cast<Cell>(value);
      }
      return scratch;
    }
  };
  return draw::rows_as_text(&cells, gridalg::shape_of(cells), read);
}

}  // namespace gridalg::detail::draw
