// Rows whose cells are numbers. A plain number takes a short path; quotes, decimal commas and the
// like take a slower path, which refuses whatever could mean two things.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <gridalg/detail/io/read/fields.hpp>
#include <gridalg/detail/io/read/parse_number.hpp>
#include <gridalg/detail/io/read/rows.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace gridalg::detail {

/// Whether the mark in "1,234" or "1.234" could be grouping thousands.
inline bool looks_grouped(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::size_t mark = text.find_first_of(".,");
  return mark >= 1 && mark <= 3 && text.size() == mark + 4 && text.front() != '0' &&
         std::count_if(text.begin(), text.end(), is_digit) + 1 == std::ssize(text);
}

template <class T>
class number_format {
 public:
  index_t begin(const line_reader& lines, index_t /*cols*/) {
    separator_ = separator_of(lines.text());
    const index_t count = fields(lines.text(), separator_).count();
    // Under a row of one cell, "2,5" is as likely a long row as a decimal: let its length be wrong.
    if (count == 1 && separator_ == blanks && lines.text().find(',') == std::string_view::npos) {
      separator_ = ',';
    }
    return count;
  }

  static bool is_picture() { return false; }

  void parse(const line_reader& lines, const row_width& width, T* to) {
    fields cells(lines.text(), separator_);
    index_t count = 0;
    bool all_short = true;  // after one long number, expect more
    for (const index_t cols = width.cols; count < cols && !cells.done(); ++count) {
      const char* stop = all_short ? parse_short(cells.next, to[count]) : nullptr;
      if (stop == nullptr) {
        all_short = false;
        const auto parsed = parse_prefix(cells.next, cells.end, to[count]);
        if (parsed.ec == std::errc{}) stop = parsed.ptr;
      }
      if (stop == cells.end) {
        cells.next = stop;
      } else if (stop != nullptr && *stop == cells.separator) [[likely]] {
        cells.next = stop + 1;
        if (*cells.next <= ' ') cells.skip_padding();
      } else {
        fields rest = cells;  // a copy, so that the cursor can stay in registers
        to[count] = parse_cell(lines, rest);
        cells = rest;
      }
    }
    if (!cells.done() || count < width.cols) width.fail(lines, cells.next, count + cells.count());
    if constexpr (std::is_floating_point_v<T>) require_one_decimal_mark(lines);
  }

  void finish() const {
    if (doubt_ && !comma_is_decimal_) throw parse_error(*doubt_);
  }

 private:
  GRIDALG_COLD T parse_cell(const line_reader& lines, fields& cells) {
    const char* place = cells.next;
    const std::string_view given = cells.take();
    if (given.empty()) lines.fail_at(place, "the cell is empty");
    if constexpr (std::is_same_v<T, bool>) {
      if (given == "TRUE" || given == "True" || given == "true") return true;
      if (given == "FALSE" || given == "False" || given == "false") return false;
    }
    std::string text(given.substr(given.starts_with('+') && !given.starts_with("+-") ? 1 : 0));
    const bool grouped = looks_grouped(text);
    const std::size_t comma = text.find(',');
    if (comma != std::string::npos) text[comma] = '.';

    T value{};
    const char* end = text.data() + text.size();
    auto parsed = parse_prefix(text.data(), end, value);
    if constexpr (std::is_integral_v<T>) {
      if (parsed.ptr != end) parsed = parse_whole(lines, place, given, text, value);
    }
    if (parsed.ptr != end || parsed.ec == std::errc::invalid_argument) {
      lines.fail_at(place, excerpt(given), " is not a number");
    }
    if (parsed.ec != std::errc{}) {
      lines.fail_at(place, excerpt(given), " does not fit the cell type, which holds ", +lowest<T>,
                    " to ", +highest<T>);
    }
    if (grouped && (std::is_integral_v<T> || (comma != std::string::npos && separator_ != ';'))) {
      if (!doubt_) {
        doubt_.emplace(lines.number(), place - lines.text().data() + 1,
                       excerpt(given) +
                           " may hold thousands or decimals; save the file without thousands "
                           "separators, and with decimal points");
      }
    } else if (comma != std::string::npos && std::is_floating_point_v<T>) {
      comma_is_decimal_ = true;
    }
    return value;
  }

  /// A whole number in the form of a float, such as 2.0 or NumPy's 2.000e+00.
  static std::from_chars_result parse_whole(const line_reader& lines, const char* place,
                                            std::string_view given, const std::string& text,
                                            T& value) {
    double number = 0;
    const char* end = text.data() + text.size();
    const auto parsed = parse_prefix(text.data(), end, number);
    if (parsed.ptr != end || parsed.ec != std::errc{}) return parsed;
    if (number != std::floor(number)) {
      lines.fail_at(place, excerpt(given), " is not a whole number",
                    looks_grouped(text) ? "; remove any thousands separators" : "");
    }
    if (number < static_cast<double>(lowest<T>) || number > static_cast<double>(highest<T>)) {
      return {end, std::errc::result_out_of_range};
    }
    if (std::abs(number) >= 0x1p53)
      lines.fail_at(place, excerpt(given), " is not exact; write all its digits");
    value = static_cast<T>(number);
    return parsed;
  }

  // Beside decimal commas a point groups thousands, and 1.234 must not read as a fraction.
  void require_one_decimal_mark(const line_reader& lines) {
    const std::size_t point = lines.text().find('.');
    seen_point_ = seen_point_ || point != std::string_view::npos;
    if (seen_point_ && comma_is_decimal_) {
      lines.fail_at(
          lines.text().data() + (point == std::string_view::npos ? lines.text().find(',') : point),
          "the numbers hold both ',' and '.'; use one decimal mark and no thousands separators");
    }
  }

  char separator_ = blanks;
  bool seen_point_ = false;
  bool comma_is_decimal_ = false;     // some cell's comma can be nothing else
  std::optional<parse_error> doubt_;  // the first cell that may hold thousands
};

}  // namespace gridalg::detail
