// Rows whose cells are single characters: "BWB", or "B,W,B" as a spreadsheet saves them.
#pragma once

#include <algorithm>
#include <gridalg/detail/io/read/fields.hpp>
#include <gridalg/detail/io/read/rows.hpp>
#include <gridalg/detail/simd/scan.hpp>
#include <string_view>
#include <type_traits>

namespace gridalg::detail {

/// Unless T is char, only 0 to 9 are cells, and each stands for its value.
template <class T>
class letter_format {
 public:
  index_t begin(const line_reader& lines, index_t cols) {
    const std::string_view row = trimmed(lines.text());
    indent_ = row.data() - lines.text().data();
    if (std::ssize(row) == cols) return cols;
    const char separator = separator_of(row);
    for (fields cells(row, separator); !cells.done();) {
      if (cells.take().size() > 1) return std::ssize(row);
    }
    const index_t count = fields(row, separator).count();
    if (row.size() == 1) return std::ssize(row);
    separator_ = separator;
    return count;
  }

  /// In a picture, commas are cells like any other.
  [[nodiscard]] bool is_picture() const { return indent_ >= 0 && separator_ == 0; }

  void parse(const line_reader& lines, const row_width& width, T* to) const {
    if (separator_ != 0) return parse_separated(lines, width, to);
    const std::string_view row = trimmed(lines.text());
    const index_t count = std::ssize(row);
    if (count != width.cols || !convert(row.data(), count, to)) {
      for (const char& c : row) require_cell(lines, &c);
      width.fail(lines, row.data() + (std::min)(count, width.cols), count);
    }
    // With no width given, " ##" over "## " is a picture in which spaces are cells, or is not.
    if (!digits && width.set_by_line != 0 && row.data() - lines.text().data() != indent_) {
      lines.fail_at(lines.text().data(), "the row is not indented as line ", width.set_by_line,
                    " is; write an empty cell at the edge as '.'");
    }
  }

  void finish() const {}

 private:
  static constexpr bool digits = !std::is_same_v<T, char>;
  static constexpr char first = digits ? '0' : ' ';
  static constexpr char last = digits ? '9' : '~';

  static bool is_cell(char c) { return c >= first && c <= last; }
  static T value(char c) { return static_cast<T>(digits ? c - '0' : c); }

  static bool convert(const char* from, index_t count, T* to) {
    if constexpr (digits) {
      std::transform(from, from + count, to, value);
    } else {
      std::copy_n(from, count, to);
    }
    constexpr int lanes = simd::baseline;
    const auto* bytes = reinterpret_cast<const unsigned char*>(from);
    simd::vec<unsigned char, lanes> worst;
    index_t done = 0;
    for (; done + lanes <= count; done += lanes) {
      worst = simd::larger(
          worst, simd::load<lanes>(bytes + done) - simd::broadcast<lanes, unsigned char>(first));
    }
    return simd::largest_lane(worst) <= last - first &&
           std::all_of(from + done, from + count, is_cell);
  }

  static void require_cell(const line_reader& lines, const char* c) {
    if (is_cell(*c)) return;
    if (is_printable(*c)) lines.fail_at(c, excerpt({c, 1}), " is not a digit");
    lines.fail_at(c, "the byte ", +static_cast<unsigned char>(*c),
                  " is not a printable ASCII character");
  }

  void parse_separated(const line_reader& lines, const row_width& width, T* to) const {
    index_t count = 0;
    fields cells(lines.text(), separator_);
    for (; !cells.done(); ++count) {
      const char* place = cells.next;
      if (count == width.cols) width.fail(lines, place, count + cells.count());
      const std::string_view text = cells.take();
      if (text.empty()) lines.fail_at(place, "the cell is empty");
      if (text.size() > 1) lines.fail_at(place, excerpt(text), " is not one character");
      require_cell(lines, text.data());
      to[count] = value(text.front());
    }
    if (count < width.cols) width.fail(lines, cells.end, count);
  }

  char separator_ = 0;   // none: every character is a cell
  index_t indent_ = -1;  // of the first row
};

}  // namespace gridalg::detail
