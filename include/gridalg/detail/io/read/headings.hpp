// Finds where a table's cells start, below its titles and header and to the right of its labels.
//
// Lines that start with a name are headings, and the last of them is compared with the first row.
// An empty corner, a header that is one field short, or a name at the start of the row marks a
// column of labels. Where the marks leave two readings, the first column decides, or the text is
// refused: labels that are plain numbers count the rows.
#pragma once

#include <gridalg/detail/io/read/fields.hpp>
#include <gridalg/detail/io/read/survey.hpp>
#include <string>
#include <string_view>

namespace gridalg::detail::read {

/// What the first column must be for a layout to stand.
enum class first_column { anything, names, counting, not_counting };

struct table_layout {
  char separator = blanks;
  index_t labels = 0;  // fields before each row's cells
  index_t cols = 0;
  index_t fields = 0;      // in the first row
  index_t empty_cols = 0;  // after those, empty in the first row and named by no header
  first_column rule = first_column::anything;
  const char* doubt = nullptr;  // the message if the rule is broken
  place doubt_at;
};

class heading_reader {
 public:
  /// `cols` is negative if it is not known.
  heading_reader(const line_reader& lines, index_t cols, bool cells_are_bool)
      : lines_(lines), cols_(cols), cells_are_bool_(cells_are_bool) {}

  /// Takes a heading and returns false, or lays the table out from its first row.
  GRIDALG_COLD bool is_first_row(std::string_view line, table_layout& layout) {
    if (stated_separator(line) != 0) {
      stated_ = stated_separator(line);
      return false;
    }
    if (const index_t count = header_.empty() && stated_ == 0 ? count_plain(line) : 0; count > 0) {
      layout.separator = count == 1 ? ',' : blanks;  // as separator_for has it
      layout.cols = layout.fields = count;
      return true;
    }
    const char separator = separator_for(line);
    const survey row = look_at(line, separator);
    const survey head = look_at(header_, separator);
    if (is_heading(row, head)) {
      refuse_if_numbers(head.all > 1 ? head : look_at(header_, separator_of(header_)));
      keep_heading(line, row);
      return false;
    }
    layout = {};
    layout.separator = separator;
    layout.fields = row.all;
    find_labels(row, head, layout);
    find_width(row, head, layout);
    first_row_at_ = lines_.place_of(row.first.text);
    const bool may_be_header = row.ascending && (row.quoted || is_blank(line[0]));
    if (may_be_header || row.first_kind == word::name) append_text(first_row_, line);
    return true;
  }

  /// Whether the second row shows that the first was a heading after all: a line such as "Run 5",
  /// or the numbers that R and pandas write over their columns, one short of a labelled row.
  GRIDALG_COLD bool unseats_first_row(std::string_view line, const table_layout& layout) {
    if (first_row_.empty()) return false;
    const char separator = separator_for(line);
    const survey row = look_at(line, separator);
    const survey above = look_at(first_row_, separator);
    if (layout.rule == first_column::names) {
      if (row.first_kind == word::name) return false;
    } else {
      const bool as_r = above.quoted && row.first.quoted;
      const bool as_pandas = is_blank(first_row_[0]) && index_in(above.first.text) <= 0 &&
                             line[0] == '0' && index_in(row.first.text) == 0;
      const bool is_one_short = above.ascending && row.used == above.used - above.corner + 1;
      if (layout.labels > 0 || !is_one_short || !(as_r || as_pandas)) return false;
      header_is_sure_ = true;
    }
    header_.clear();
    append_text(header_, first_row_);
    header_at_ = first_row_at_;
    first_row_.clear();
    return true;
  }

  /// Headings with no rows under them are cells that are not numbers.
  void finish_without_rows() const {
    if (first_heading_at_.line != 0)
      lines_.fail(first_heading_at_, first_heading_is_corner_ ? empty_corner : no_rows);
  }

 private:
  static constexpr const char* no_rows = "%s is not a number, and no row of numbers follows";
  static constexpr const char* slip =
      "%s is not a number; start a title with #, and put row labels under a header whose corner is "
      "empty";
  static constexpr const char* empty_corner =
      "the first cell is empty, so the line may be column labels or a row with a missing value; "
      "put the labels in quotes, or write the cell, as NaN if it is missing";
  static constexpr const char* one_short =
      "the line is one field short of the rows, so it may be a title, or a header over row labels; "
      "start a title with #, or a header with an empty field, \"\"";

  [[nodiscard]] survey look_at(std::string_view line, char separator) const {
    return survey_of(line, separator, cells_are_bool_);
  }

  [[nodiscard]] GRIDALG_COLD char separator_for(std::string_view line) const {
    if (stated_ != 0) return stated_;
    const char separator = separator_of(line);
    if (separator != blanks) return separator;
    if (holds(line, '|')) return '|';
    if (holds(line, ',')) {
      // A label may hold a space, where a header shows that commas separate.
      return look_at(header_, ',').all == look_at(line, ',').all ? ',' : blanks;
    }
    if (holds(trimmed(line), ' ')) return blanks;
    // Under a row of one cell, "2,5" is as likely a long row as a decimal: let its length be wrong.
    return line.back() == '\t' || (line.front() == '\t' && holds(header_, '\t')) ? '\t' : ',';
  }

  static bool has_corner(const survey& head, const survey& row) {
    return head.corner > 0 && head.used >= row.used && head.used <= row.all;
  }

  [[nodiscard]] GRIDALG_COLD bool is_heading(const survey& row, const survey& head) const {
    if (row.first_kind == word::value || row.used == 0) return false;
    if (row.first_kind == word::symbol) return row.names > 0;
    if (row.first_kind == word::empty) {
      const bool is_headed = head.used >= row.used && head.used <= row.all;
      return row.values == 0 ? row.names > 0 : !is_headed && cols_ < row.used;
    }
    if (row.all == 1 && !row.first.quoted && is_mistyped_number(row.first.text)) return false;
    if (row.names == 1 && row.values == 1 && position_in("ncols nrows ", row.first.text) >= 0) {
      lines_.fail(row.first.text, "%s starts an ESRI grid; read that with read_esri_grid");
    }
    if (has_corner(head, row)) return false;
    // "Rome,," is a row of missing values under a header, and elsewhere a spreadsheet's title.
    const bool is_all_missing =
        row.used == 1 && row.all > 1 && (head.names > 1 || head.all < row.all);
    const bool is_labelled =
        row.names == 1 && (row.values > 0 || is_all_missing) && row.all > cols_;
    return !is_labelled || head.all == 0 || (head.all != row.all && head.all != row.all - 1);
  }

  GRIDALG_COLD void keep_heading(std::string_view line, const survey& row) {
    header_.clear();
    append_text(header_, line);
    header_at_ = lines_.place_of(row.names > 0 ? row.first_name : row.first.text);
    header_is_sure_ = false;
    if (first_heading_at_.line != 0) return;
    first_heading_at_ = header_at_;
    first_heading_is_corner_ = row.names == 0;
  }

  /// A line that is mostly numbers is no title.
  GRIDALG_COLD void refuse_if_numbers(const survey& head) const {
    if (head.values > head.names) lines_.fail(header_at_, head.names > 0 ? slip : empty_corner);
  }

  void find_labels(const survey& row, const survey& head, table_layout& layout) const {
    // R quotes its labels and not its numbers.
    const bool is_marked = head.quoted && !row.quoted && (head.names > 0 || head.corner > 0);
    const bool may_be_cells = head.values > 0 && !header_is_sure_ && !is_marked;
    layout.doubt_at = header_at_;
    if (has_corner(head, row) && cols_ < head.used) {
      layout.labels = head.corner;
      if (may_be_cells && row.first_kind != word::name) weigh_corner(row, head, layout);
      return;
    }
    if (may_be_cells) {
      const bool is_as_wide = head.all == row.all || head.used == row.used;
      if (head.names > 0 && is_as_wide) lines_.fail(header_at_, slip);
      refuse_if_numbers(head);
    }
    find_labels_with_no_corner(row, head, layout);
  }

  /// Numbers after an empty corner may also be a row whose first value is missing.
  void weigh_corner(const survey& row, const survey& head, table_layout& layout) const {
    if (head.names > 0) lines_.fail(header_at_, slip);
    if (row.first_kind == word::empty) lines_.fail(header_at_, empty_corner);
    const bool is_axis = head.ascending && (head.corner == 1 || head.used > head.corner + 1);
    if (is_axis || cols_ >= 0) return;
    layout.rule = first_column::counting;
    layout.doubt = empty_corner;
  }

  void find_labels_with_no_corner(const survey& row, const survey& head,
                                  table_layout& layout) const {
    const bool is_short = head.all > 0 && head.all == row.all - 1 && head.corner == 0;
    if (is_short && row.first.quoted && head.quoted && !row.quoted) {
      layout.labels = 1;
    } else if (row.first_kind == word::name && head.all > 0) {
      layout.labels = 1;
      layout.rule = first_column::names;
      layout.doubt = slip;
      layout.doubt_at = lines_.place_of(row.first.text);
    } else if (cols_ >= 0) {
      layout.labels = is_short && head.used == cols_ && row.used > cols_ ? 1 : 0;
    } else if (is_short && head.used < row.used) {
      weigh_short_header(row, head, layout);
    } else if (row.first.quoted && !row.quoted && head.all != row.all) {
      layout.rule = first_column::not_counting;
      layout.doubt =
          "the first column may be cells, or row labels as R writes them; remove its quotes, or "
          "add a header";
      layout.doubt_at = lines_.place_of(row.first.text);
    }
  }

  /// With no quotes to mark the labels, "Ocean depth" over three columns is a title, and "a,b" or
  /// "V1 V2" a header.
  void weigh_short_header(const survey& row, const survey& head, table_layout& layout) const {
    if (head.quoted && row.all == 2 && layout.separator == ',' && !row.first.quoted &&
        stated_ == 0) {
      lines_.fail(header_at_,
                  "%s may be a title, or the header of one column with decimal commas; start a "
                  "title with #, or else the file with the line sep=;");
    }
    const index_t label = index_in(row.first.text);
    const bool is_aligned =
        is_blank(header_[0]) && !is_blank(lines_.text()[0]) && (label == 0 || label == 1);
    const bool is_split = layout.separator != blanks && head.used > 1 && !holds(header_, ' ');
    const bool is_header = is_aligned || is_split || position_in("v1 ", head.first.text) == 0;
    layout.labels = is_header ? 1 : 0;
    layout.rule = is_header ? first_column::counting : first_column::not_counting;
    layout.doubt = one_short;
  }

  /// Fields that are empty at the end of the first row are cells if the header names them.
  static void find_width(const survey& row, const survey& head, table_layout& layout) {
    const index_t named =
        head.used + (layout.labels > 0 && head.corner == 0 && head.all < row.all ? 1 : 0);
    const bool is_named =
        (head.all > 1 || layout.labels > 0) && named >= row.used && named <= row.all;
    const index_t width = is_named ? named : row.used > 0 ? row.used : 1;
    layout.cols = width - layout.labels;
    layout.empty_cols = is_named ? 0 : row.all - width;
  }

  const line_reader& lines_;
  index_t cols_;
  bool cells_are_bool_;
  char stated_ = 0;
  std::string header_;  // the last heading
  place header_at_;
  bool header_is_sure_ = false;  // though it holds numbers
  std::string first_row_;        // if it may yet prove to be a heading
  place first_row_at_;
  place first_heading_at_;
  bool first_heading_is_corner_ = false;
};

}  // namespace gridalg::detail::read
