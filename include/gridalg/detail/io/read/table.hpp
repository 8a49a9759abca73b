// Reads a table of numbers: a row on each line, among comments, headings and labels.
#pragma once

#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/io/read/headings.hpp>
#include <gridalg/detail/io/read/numbers.hpp>
#include <gridalg/detail/io/read/rows.hpp>
#include <istream>
#include <string_view>
#include <type_traits>

namespace gridalg::detail::read {

/// All that does not depend on the type of the cells, but for whether they can be NaN.
class table_reader : public row_reader {
 public:
  GRIDALG_COLD table_reader(std::istream& stream, shape wanted, bool is_float, bool is_bool)
      : row_reader(stream, wanted),
        headings_(lines_, wanted.cols, is_bool),
        numbers_(lines_),
        is_float_(is_float) {}
  GRIDALG_COLD ~table_reader() = default;

  /// Moves to the next row, and returns false after the last.
  GRIDALG_SHARED bool next_row() {
    while (next_line()) {
      row_ = lines_.text();
      const bool is_plain =
          size_.rows > 1 && !is_bare(row_, layout_.separator) && !holds(row_, '#');
      if (!is_plain && !is_row()) continue;
      count_row();
      cursor_ = fields::of(row_, layout_.separator);
      if (layout_.labels > 0 || layout_.rule != first_column::anything) take_labels();
      cells_start_ = cursor_.next;
      return true;
    }
    settle_doubts();
    return false;
  }

  template <class T>
  GRIDALG_INLINE void read_row(T* to) {
    T* last = to + size_.cols;
    if (numbers_.take(cursor_, to, last) != last) fail_row_width();
    if (!cursor_.done()) require_empty_rest();
    if constexpr (std::is_floating_point_v<T>) {
      numbers_.require_one_decimal_mark(between(cells_start_, end_of(row_)));
    }
  }

 private:
  GRIDALG_COLD bool is_row() {
    const bool is_blank_line = trimmed(row_).empty();
    if (holds(row_, '#')) row_ = without_comment(row_);
    const bool is_one_column = size_.cols == 1 && layout_.labels == 0;
    // Two quotes are how pandas writes a missing value that is alone on its line.
    const bool is_missing_cell =
        row_.size() == 2 && row_[0] == '"' && row_[1] == '"' && (size_.rows == 0 || is_one_column);
    if (is_bare(row_, layout_.separator) && !is_missing_cell) {
      const bool has_fields = !fields::of(row_, layout_.separator).done();
      if (has_fields || (is_blank_line && is_one_column && !is_sized())) note_gap();
      return false;
    }
    if (size_.rows == 1 && headings_.unseats_first_row(row_, layout_)) forget_rows();
    if (size_.rows > 0) return true;
    if (!headings_.is_first_row(row_, layout_)) return false;
    // Where a cell can be NaN, an empty field at the end may be one; later rows will tell.
    if (!is_float_ || is_sized()) layout_.empty_cols = 0;
    set_width(layout_.cols + layout_.empty_cols);
    if (layout_.empty_cols > 0) open_end_ = lines_.place_of(between(end_of(row_), end_of(row_)));
    // This also keeps a false size from allocating.
    if (layout_.fields < size_.cols + layout_.labels) fail_row_width();
    return true;
  }

  GRIDALG_COLD void take_labels() {
    const std::string_view label = fields(cursor_).take().text;
    if (size_.rows == 1) first_index_ = index_in(label);
    const bool counts = (first_index_ == 0 || first_index_ == 1) &&
                        index_in(label) == first_index_ + size_.rows - 1;
    if ((layout_.rule == first_column::counting && !counts) ||
        (layout_.rule == first_column::names && kind_of(label, false) != word::name)) {
      lines_.fail(layout_.doubt_at, layout_.doubt);
    }
    if (layout_.rule == first_column::not_counting && !counts)
      layout_.rule = first_column::anything;
    for (index_t i = 0; i < layout_.labels && !cursor_.done(); ++i) cursor_.take();
  }

  /// Spreadsheets write separators for unused columns.
  GRIDALG_COLD void require_empty_rest() const {
    if (!fields(cursor_).take_filled().empty()) fail_row_width();
  }

  [[noreturn]] GRIDALG_COLD void fail_row_width() const {
    const survey row = survey_of(row_, layout_.separator, false);
    const index_t used = row.used - layout_.labels;
    if (used > size_.cols) fail_width(cursor_.next, used);
    fail_width(end_of(trimmed(row_)), (std::max)(row.all - layout_.labels, index_t{0}));
  }

  /// Reports what only the whole text can show.
  GRIDALG_COLD void settle_doubts() const {
    if (size_.rows == 0) return headings_.finish_without_rows();
    // A name at the start of the only row may be a slip.
    if (layout_.rule == first_column::not_counting ||
        (layout_.rule == first_column::names && size_.rows == 1 && !is_sized())) {
      lines_.fail(layout_.doubt_at, layout_.doubt);
    }
    if (open_end_.line != 0 && numbers_.empty_ends() == size_.rows) {
      lines_.fail(open_end_,
                  "the last column is empty in every row, so it may be unused or missing values; "
                  "remove the separator that ends each row, or write NaN after it");
    }
    numbers_.finish();
  }

  heading_reader headings_;
  number_parser numbers_;
  bool is_float_;
  table_layout layout_;
  std::string_view row_;  // the line, less any comment
  fields cursor_;
  const char* cells_start_ = nullptr;
  index_t first_index_ = -1;  // the first row's first field, if it is a whole number
  place open_end_;            // of a first row that ends in an empty field
};

template <class T>
GRIDALG_COLD grid<T> read_table(std::istream& stream, shape wanted) {
  table_reader table(stream, wanted, std::is_floating_point_v<T>, std::is_same_v<T, bool>);
  buffer<T> cells;
  while (table.next_row()) table.read_row(table.last_row(cells));
  return table.finish(cells);
}

}  // namespace gridalg::detail::read
