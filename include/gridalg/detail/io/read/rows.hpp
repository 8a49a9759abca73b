// What the readers of numbers and of characters share: the count of rows, their one width, and
// their memory.
#pragma once

#include <algorithm>
#include <cstring>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/io/read/lines.hpp>
#include <istream>
#include <string_view>
#include <utility>

namespace gridalg::detail::read {

/// The size to pass for a grid that runs to the end of its stream.
inline constexpr shape to_the_end{-1, -1};

/// Moves the first `filled` cells to a buffer of `size`.
template <class T>
GRIDALG_COLD void grow(buffer<T>& cells, index_t filled, index_t size) {
  buffer<T> larger(size);
  if (filled > 0) {
    std::memcpy(larger.data(), cells.data(), static_cast<std::size_t>(filled) * sizeof(T));
  }
  cells = std::move(larger);
}

/// A size that the text has yet to bear out gets no more cells than this at first.
inline constexpr index_t cells_on_trust = index_t{1} << 24;

/// Whether a line has only blanks, separators and quotes, as a spreadsheet's empty row does.
inline bool is_bare(std::string_view line, char separator) {
  for (const char c : line) {
    if (!is_blank(c) && c != ',' && c != ';' && c != '"' && c != separator) return false;
  }
  return true;
}

class row_reader {
 public:
  /// The memory of the row that was counted last.
  template <class T>
  T* last_row(buffer<T>& cells) const {
    const index_t filled = (size_.rows - 1) * size_.cols;
    if (filled + size_.cols > cells.size()) read::grow(cells, filled, likely_rows() * size_.cols);
    return cells.data() + filled;
  }

  template <class T>
  grid<T> finish(buffer<T>& cells) const {
    require_all_rows();
    cells.truncate(size_.rows * size_.cols);
    return detail::grid_from(std::move(cells), size_);
  }

 protected:
  row_reader(std::istream& stream, shape wanted)
      : lines_(stream), wanted_(wanted), stream_(stream) {}

  [[nodiscard]] bool is_sized() const { return wanted_.rows >= 0; }
  bool next_line() { return size_.rows != wanted_.rows && lines_.next(); }

  void set_width(index_t found) {
    size_.cols = is_sized() ? wanted_.cols : found;
    first_line_ = lines_.number();
  }

  /// A line with no cells is dropped at either end of the grid, and refused inside it.
  GRIDALG_COLD void note_gap() {
    if (size_.rows > 0 && gap_ == 0) gap_ = lines_.number();
  }

  void forget_rows() { size_.rows = gap_ = 0; }

  void count_row() {
    if (gap_ != 0) {
      lines_.fail(place{gap_, 1},
                  "the row is empty, so it may be a spacer or missing values; delete the line, or "
                  "write each cell, as NaN if it is a missing number");
    }
    ++size_.rows;
  }

  [[noreturn]] GRIDALG_COLD void fail_width(const char* where, index_t found) const {
    const place at = lines_.place_of(between(where, where));
    const auto has = static_cast<magnitude>(found);
    const auto needs = static_cast<magnitude>(size_.cols);
    if (is_sized()) {
      lines_.fail(at,
                  found == 1 ? "the row has %d cell but should have %d"
                             : "the row has %d cells but should have %d",
                  has, needs);
    }
    lines_.fail(at,
                found == 1 ? "the row has %d cell but line %l has %d"
                           : "the row has %d cells but line %l has %d",
                has, static_cast<magnitude>(first_line_), needs);
  }

  line_reader lines_;
  shape wanted_;
  shape size_;  // so far
  index_t first_line_ = 0;

 private:
  /// Memory that is never written costs nothing, so this guesses high and seldom copies.
  [[nodiscard]] GRIDALG_COLD index_t likely_rows() const {
    if (is_sized()) {
      const index_t rows = 2 * size_.rows + cells_on_trust / size_.cols;
      return rows < wanted_.rows ? rows : wanted_.rows;
    }
    const auto bytes_left = static_cast<index_t>(stream_.rdbuf()->in_avail());
    const index_t row_bytes = (std::max)(std::ssize(lines_.text()), size_.cols);
    const index_t rows_left = bytes_left / row_bytes;
    return size_.rows + (std::max)(size_.rows, rows_left + rows_left / 32);
  }

  GRIDALG_COLD void require_all_rows() const {
    if (size_.rows < wanted_.rows) {
      lines_.fail_at_end("the text ends after %d of %d rows", size_.rows, wanted_.rows);
    }
  }

  std::istream& stream_;
  index_t gap_ = 0;  // the first empty line since the last row
};

}  // namespace gridalg::detail::read
