// Collects a text's rows into a grid, whatever the kind of cell.
#pragma once

#include <algorithm>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/io/read/lines.hpp>
#include <gridalg/grid/grid.hpp>
#include <istream>
#include <utility>

namespace gridalg::detail {

/// The size to pass for a grid that runs to the end of its stream.
inline constexpr shape to_the_end{-1, -1};

/// What a row of the wrong length is measured against.
struct row_width {
  index_t cols;
  index_t set_by_line;  // 0 where the caller gave the width

  [[noreturn]] void fail(const line_reader& lines, const char* place, index_t found) const {
    const std::string start = concat("the row has ", found, found == 1 ? " cell" : " cells");
    if (set_by_line == 0) lines.fail_at(place, start, " but should have ", cols);
    lines.fail_at(place, start, " but line ", set_by_line, " has ", cols);
  }
};

/// A Format has:
///   begin(lines, cols)       learns the form from the first row and returns its number of cells
///   is_picture()             whether every character is a cell
///   parse(lines, width, to)  reads a row
///   finish()                 reports what only the whole text can show
template <class T, class Format>
grid<T> read_rows(std::istream& stream, shape wanted, Format format) {
  if (wanted != to_the_end && is_empty(wanted)) return grid<T>(wanted);
  line_reader lines(stream);
  buffer<T> cells;
  row_width width{wanted.cols, 0};
  index_t rows = 0;
  while (rows != wanted.rows && lines.next()) {
    // A spreadsheet writes an empty row as its separators.
    const bool bare = lines.text().find_first_not_of(" \t\r\n,;\"") == std::string_view::npos;
    if (bare && !format.is_picture()) continue;
    if (rows == 0) {
      const index_t found = format.begin(lines, wanted.cols);
      if (wanted == to_the_end) width = {found, lines.number()};
      // A row cannot have more cells than bytes; this keeps a false size from allocating.
      if (width.cols > std::ssize(lines.text())) width.fail(lines, lines.text().data(), found);
    }
    const index_t filled = rows * width.cols;
    if (filled == cells.size()) {
      // Memory that is never written costs nothing, so guess high and seldom copy.
      const auto bytes_left = static_cast<index_t>(stream.rdbuf()->in_avail());
      const index_t likely = wanted == to_the_end ? bytes_left / std::ssize(lines.text()) / 32 * 33
                                                  : (index_t{1} << 24) / width.cols;
      index_t room = (std::max)(2 * rows, rows + likely) + 8;
      if (wanted != to_the_end) room = (std::min)(room, wanted.rows);
      buffer<T> larger(room * width.cols);
      std::copy_n(cells.data(), filled, larger.data());
      cells = std::move(larger);
    }
    format.parse(lines, width, cells.data() + filled);
    ++rows;
  }
  if (rows < wanted.rows)
    lines.fail_at_end("the text ends after ", rows, " of ", wanted.rows, " rows");
  format.finish();
  const shape size{rows, rows == 0 ? 0 : width.cols};
  cells.truncate(size.rows * size.cols);
  return detail::grid_from(std::move(cells), size);
}

}  // namespace gridalg::detail
