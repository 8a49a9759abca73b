// Reads rows whose cells are single characters: a picture such as "BWB", the same in quotes, or
// "B,W,B" as a spreadsheet saves it.
//
// The first row gives the form. But its spaces may be margins, separators or cells, so while all
// lines are equally long they are also kept as they came. One whose spaces lie elsewhere shows that
// the text is a picture in which every character is a cell.
#pragma once

#include <array>
#include <cstring>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/io/read/fields.hpp>
#include <gridalg/detail/io/read/rows.hpp>
#include <istream>
#include <string>
#include <string_view>
#include <type_traits>

namespace gridalg::detail::read {

/// T is char, or int for the values of digits.
template <class T>
class letter_reader : row_reader {
 public:
  letter_reader(std::istream& stream, shape wanted) : row_reader(stream, wanted) {}

  grid<T> read() {
    read_rows();
    return finish(cells_);
  }

 private:
  enum class form { picture, quoted, separated };

  /// Compilers turn a loop over this many characters into vectors.
  static constexpr std::size_t lanes = 16;
  static constexpr char first_cell = std::is_same_v<T, char> ? ' ' : '0';
  static constexpr char last_cell = std::is_same_v<T, char> ? '~' : '9';

  GRIDALG_SHARED void read_rows() {
    index_t rows_to_keep = 0;  // rows of spaces at the end are blank lines
    while (next_line()) {
      const std::string_view line = lines_.text();
      if (size_.rows == 0 && !is_first_row(line)) continue;
      const bool is_blank_line = trimmed(line).empty();
      if constexpr (std::is_same_v<T, char>) {
        if (may_be_verbatim_) reconsider(line, is_blank_line);
      }
      if (form_ == form::picture ? is_blank_line && !is_row_of_spaces(line) : is_spacer(line))
        continue;
      count_row();
      copy_row(line, last_row(cells_));
      if (!is_blank_line || is_sized()) rows_to_keep = size_.rows;
    }
    size_.rows = rows_to_keep;
  }

  void copy_row(std::string_view line, char* to) const {
    if (form_ == form::picture) {
      std::memcpy(to, picture_row(line), static_cast<std::size_t>(size_.cols));
    } else {
      form_ == form::quoted ? copy_quoted(line, to) : copy_separated(line, to);
    }
  }

  void copy_row(std::string_view line, int* to) {
    const char* digits = unpacked_.data();
    if (form_ == form::picture) {
      digits = picture_row(line);
    } else {
      if (digits == nullptr) digits = (unpacked_ = buffer<char>(size_.cols)).data();
      copy_row(line, unpacked_.data());
    }
    const char* end = digits + size_.cols;
    for (; end - digits >= index_t{lanes}; digits += lanes, to += lanes) {
      unsigned char block[lanes];  // which the stores cannot alias
      std::memcpy(block, digits, lanes);
      for (std::size_t i = 0; i < lanes; ++i) to[i] = block[i] & 15;
    }
    while (digits != end) *to++ = *digits++ & 15;
  }

  static constexpr bool is_cell(char c) { return c >= first_cell && c <= last_cell; }

  [[nodiscard]] bool is_letter(char c) const {
    return is_cell(c) && c != ' ' && c != '"' && c != separator_;
  }

  /// The length of the text in one CSV field, in which a quote is written twice; or else -1.
  GRIDALG_COLD static index_t quoted_length(std::string_view row) {
    if (row.size() < 2 || row.front() != '"' || row.back() != '"') return -1;
    index_t length = 0;
    for (std::size_t i = 1; i + 1 < row.size(); ++i, ++length) {
      if (row[i] != '"') continue;
      ++i;
      if (row[i] != '"' || i + 1 == row.size()) return -1;
    }
    return length;
  }

  /// The fields up to the last that is not empty, or -1 if one is over a character long.
  GRIDALG_COLD static index_t count_letters(std::string_view line, char separator) {
    index_t used = 0;
    fields rest = fields::of(line, separator);
    for (index_t count = 1; !rest.done(); ++count) {
      const std::size_t length = rest.take().text.size();
      if (length > 1) return -1;
      if (length == 1) used = count;
    }
    return used;
  }

  GRIDALG_COLD bool is_first_row(std::string_view line) {
    const std::string_view row = trimmed(line);
    line_length_ = std::ssize(line);
    indent_ = row.data() - line.data();
    index_t cols = std::ssize(row);
    const bool fills_width = line_length_ == wanted_.cols && is_cell(' ') && !holds(line, '\t');
    const bool is_spaces = row.empty() && fills_width && !lines_.may_be_a_remainder();
    if (stated_separator(line) != 0 && !fills_width) {
      separator_ = stated_separator(line);
      return false;
    }
    if (quoted_length(row) > 0 && cols != wanted_.cols) {
      form_ = form::quoted;
      cols = quoted_length(row);
    } else if (is_bare(line, blanks) && !is_spaces) {
      return false;
    } else if (cols != wanted_.cols) {
      if (separator_ == 0) separator_ = separator_of(row);
      const index_t letters = cols > 1 ? count_letters(line, separator_) : -1;
      if (fills_width && (letters != wanted_.cols || cols == 0)) {
        indent_ = 0;
        cols = line_length_;
      } else if (letters > 0) {
        form_ = form::separated;
        cols = letters;
      }
    }
    set_width(cols);
    // This also keeps a false size from allocating.
    if (size_.cols > line_length_) fail_width(end_of(row), cols);
    may_be_verbatim_ = !is_sized() && is_cell(' ') && cols != line_length_ &&
                       (form_ == form::picture ||
                        (form_ == form::separated && separator_ == blanks && !holds(line, '"')));
    return true;
  }

  [[nodiscard]] bool has_blank_margins(std::string_view line) const {
    const char* start = line.data() + indent_;
    return indent_ + size_.cols <= std::ssize(line) &&
           trimmed(between(line.data(), start)).empty() &&
           trimmed(between(start + size_.cols, end_of(line))).empty();
  }

  GRIDALG_SHARED void reconsider(std::string_view line, bool is_blank_line) {
    if (std::ssize(line) != line_length_ || holds(line, '\t')) {
      may_be_verbatim_ = is_blank_line && !is_row_of_spaces(line);
      return;
    }
    const index_t kept = std::ssize(verbatim_);
    bool fits = true;
    if (form_ == form::picture) {
      fits = has_blank_margins(line);
    } else if (!is_blank_line && kept > 0) {
      fits = kept == size_.rows * line_length_;  // or else a row of spaces lies between
      for (std::size_t i = 0; i < line.size(); ++i) {
        fits = fits && (line[i] == ' ') == (verbatim_[i] == ' ') && line[i] != '"';
      }
    }
    if (fits) {
      append_text(verbatim_, line);
      return;
    }
    may_be_verbatim_ = false;
    form_ = form::picture;
    indent_ = 0;
    size_ = {kept / line_length_, line_length_};
    cells_ = buffer<char>(kept);
    std::memcpy(cells_.data(), verbatim_.data(), verbatim_.size());
  }

  [[nodiscard]] bool is_row_of_spaces(std::string_view line) const {
    return form_ == form::picture && is_cell(' ') && !holds(line, '\t') &&
           (std::ssize(line) == line_length_ || std::ssize(line) == indent_ + size_.cols);
  }

  GRIDALG_COLD bool is_spacer(std::string_view line) {
    if (separator_ == blanks) return trimmed(line).empty();
    if (!is_bare(line, separator_) || (form_ == form::quoted && quoted_length(trimmed(line)) > 0)) {
      return false;
    }
    if (!fields::of(line, separator_).done()) note_gap();
    return true;
  }

  static bool are_cells(const char* text, index_t count) {
    std::array<unsigned char, lanes> worst{};
    const char* end = text + count;
    for (; end - text >= index_t{lanes}; text += lanes) {
      for (std::size_t i = 0; i < lanes; ++i) {
        const auto above = static_cast<unsigned char>(text[i] - first_cell);
        worst[i] = above > worst[i] ? above : worst[i];
      }
    }
    unsigned char most = 0;
    for (const unsigned char above : worst) most = above > most ? above : most;
    while (text != end && is_cell(*text)) ++text;
    return text == end && most <= last_cell - first_cell;
  }

  [[nodiscard]] const char* picture_row(std::string_view line) const {
    const bool lines_up =
        (std::ssize(line) == line_length_ || trimmed(line).empty()) && has_blank_margins(line);
    const char* row = line.data() + indent_;
    return lines_up && are_cells(row, size_.cols) ? row : find_row(line);
  }

  /// For a line whose margins are not those of the first.
  [[nodiscard]] GRIDALG_COLD const char* find_row(std::string_view line) const {
    const std::string_view row = trimmed(line);
    for (const char& c : row) require_cell(&c);
    if (std::ssize(row) != size_.cols) {
      fail_width(row.data() + (std::min)(std::ssize(row), size_.cols), std::ssize(row));
    }
    if (!is_sized() && is_cell(' ') && row.data() - line.data() != indent_) {
      lines_.fail(lines_.place_of(line),
                  "the row is not indented as line %l is; if the spaces are cells, pad all rows to "
                  "one length",
                  static_cast<magnitude>(first_line_));
    }
    return row.data();
  }

  GRIDALG_COLD void copy_quoted(std::string_view line, char* to) const {
    const std::string_view row = trimmed(line);
    const index_t length = quoted_length(row);
    if (length < 0) lines_.fail(row, "the row is not in quotes, as the first one is");
    if (length != size_.cols) fail_width(end_of(row), length);
    for (const char* next = row.data() + 1; next + 1 < end_of(row); next += *next == '"' ? 2 : 1) {
      require_cell(next);
      *to++ = *next;
    }
  }

  void copy_separated(std::string_view line, char* to) const {
    fields rest = fields::of(line, separator_);
    for (index_t col = 0; col < size_.cols; ++col) {
      if (rest.done()) fail_width(rest.end, col);
      const char* next = rest.next;
      if (rest.end - next > 2 && next[1] == separator_ && is_letter(next[0]) &&
          is_letter(next[2])) {
        to[col] = *next;
        rest.next += 2;
        continue;
      }
      const std::string_view text = rest.take().text;
      if (text.size() != 1)
        lines_.fail(text, text.empty() ? "the cell is empty" : "%s is not one character");
      require_cell(text.data());
      to[col] = text.front();
    }
    const char* extra = rest.next;
    index_t found = size_.cols;
    while (!rest.take_filled().empty()) ++found;
    if (found > size_.cols) fail_width(extra, found);
  }

  void require_cell(const char* c) const {
    if (is_cell(*c)) return;
    lines_.fail(
        lines_.place_of({c, 1}),
        is_printable(*c) ? "%s is not a digit" : "the byte %d is not a printable ASCII character",
        static_cast<unsigned char>(*c));
  }

  form form_ = form::picture;
  char separator_ = 0;
  index_t line_length_ = 0;  // of the first row, with its margins
  index_t indent_ = 0;
  bool may_be_verbatim_ = false;
  std::string verbatim_;
  buffer<char> unpacked_;  // a row of digits that were not side by side
  buffer<T> cells_;
};

template <class T>
GRIDALG_COLD grid<T> read_letters(std::istream& stream, shape wanted) {
  return letter_reader<T>(stream, wanted).read();
}

}  // namespace gridalg::detail::read
