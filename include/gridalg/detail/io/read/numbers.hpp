// Fields to numbers. A run of plain numbers takes a short loop. Quotes, decimal commas, missing
// values, Fortran's forms and all errors take a careful path, which is compiled once for all types.
#pragma once

#include <cfloat>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/io/read/fields.hpp>
#include <gridalg/detail/io/read/words.hpp>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>

namespace gridalg::detail::read {

/// Reads a number that surely fits, and for a float one whose digits and power of ten are both
/// exact, so that one division rounds it rightly (Clinger's fast path). Returns its end, or null
/// for any other text. Something other than a digit must follow the text.
template <class T>
GRIDALG_INLINE const char* parse_short(const char* next, T& value) {
  const bool negative = std::is_signed_v<T> && *next == '-';
  if (negative) ++next;
  const char* first = next;
  std::uint64_t digits = 0;
  const auto take_digit = [&] { digits = digits * 10 + static_cast<unsigned>(*next++ - '0'); };
  while (is_digit(*next)) take_digit();
  if (next == first) return nullptr;
  if constexpr (std::is_floating_point_v<T>) {
    T scale = 1;
    if (*next == '.') {
      for (++next, ++first; is_digit(*next); scale *= 10) take_digit();
    }
    if (FLT_EVAL_METHOD != 0 || (*next | ' ') == 'e') return nullptr;
    value = static_cast<T>(static_cast<std::int64_t>(digits)) / (negative ? -scale : scale);
    return next - first <= std::numeric_limits<T>::digits10 ? next : nullptr;
  } else {
    value = static_cast<T>(negative ? 0 - static_cast<magnitude>(digits) : digits);
    const bool fits = next - first <= std::numeric_limits<std::uint64_t>::digits10 &&
                      digits <= static_cast<magnitude>(highest<T>);
    return fits ? next : nullptr;
  }
}

/// As parse_short, for any float in range, where the standard library says that it can. Even to ask
/// whether it has the call is an error on older Apple systems.
template <class T>
const char* parse_long([[maybe_unused]] const char* first, [[maybe_unused]] const char* last,
                       [[maybe_unused]] T& value) {
#ifdef __cpp_lib_to_chars
  if constexpr (std::is_floating_point_v<T>) {
    const auto parsed = std::from_chars(first, last, value);
    if (parsed.ec == std::errc{}) return parsed.ptr;
  }
#endif
  return nullptr;
}

/// Reads fields until one is not a plain number or `last` is reached, and returns the next cell.
template <class T>
GRIDALG_SHARED T* take_plain(fields& cursor, T* to, T* last) {
  fields rest = cursor;   // a copy, so that it can stay in registers
  bool all_short = true;  // after one long float, expect more
  for (; to != last && !rest.done(); ++to) {
    const char* stop = all_short ? read::parse_short(rest.next, *to) : nullptr;
    if (std::is_floating_point_v<T> && stop == nullptr) {
      all_short = false;
      stop = read::parse_long(rest.next, rest.end, *to);
    }
    if (stop == nullptr || (*stop != rest.separator && stop != rest.end)) break;
    rest.next = stop + 1;
    if (stop != rest.end && *rest.next <= ' ') rest.skip_padding();
  }
  cursor.next = rest.next;
  return to;
}

/// The careful path. It refuses whatever could mean two things, though for a comma that may take
/// the whole text to show.
class number_parser {
 public:
  explicit number_parser(const line_reader& lines) : lines_(lines) {}

  /// Fills cells from the fields until either runs out, and returns the next cell.
  template <class T>
  GRIDALG_INLINE T* take(fields& cursor, T* to, T* last) {
    while ((to = read::take_plain(cursor, to, last)) != last && !cursor.done()) {
      index_t copies = next_field(cursor, last - to);
      if (copies == 0) break;
      for (const T copied = value<T>(field_); copies > 0; --copies) *to++ = copied;
    }
    return to;
  }

  template <class T>
  T value(std::string_view text) {
    if constexpr (std::is_floating_point_v<T>) {
      return real<T>(text);
    } else {
      return static_cast<T>(whole(text, static_cast<magnitude>(highest<T>), std::is_signed_v<T>));
    }
  }

  /// For formats that never group thousands.
  void trust_marks() { may_group_ = false; }

  /// The empty fields that were read into a row's last cell.
  [[nodiscard]] index_t empty_ends() const { return empty_ends_; }

  /// Beside decimal commas a point groups thousands, and 1.234 must not read as a fraction.
  void require_one_decimal_mark(std::string_view row) {
    seen_point_ = seen_point_ || holds(row, '.');
    if (seen_point_ && comma_is_decimal_) {
      lines_.fail({find_in(row, holds(row, '.') ? '.' : ','), 1},
                  "the numbers hold both ',' and '.'; use one decimal mark and no thousands "
                  "separators");
    }
  }

  void finish() const {
    if (doubt_.line != 0 && !comma_is_decimal_) {
      lines_.fail(doubt_,
                  "%s may hold thousands or decimals; save the file without thousands separators, "
                  "and with decimal points");
    }
  }

 private:
  /// A number is its sign, the integer in digits_, and a power of ten.
  struct decimal {
    bool negative = false;
    char mark = 0;
    bool grouped = false;  // the mark in "1,234" or "1.234" could be grouping thousands
    bool plain = true;     // with neither a mark nor an exponent
    long long exponent = 0;
  };

  /// Moves to the next field and returns the cells that it fills, or stays if that is over `room`.
  GRIDALG_SHARED index_t next_field(fields& cursor, index_t room) {
    const char* start = cursor.next;
    field_ = cursor.take().text;
    const index_t copies = holds(field_, '*') ? take_repeat_count(field_) : 1;
    if (copies > room) {
      cursor.next = start;
      return 0;
    }
    if (room == 1 && field_.empty()) ++empty_ends_;
    separator_ = cursor.separator;
    return copies;
  }

  [[noreturn]] GRIDALG_COLD void fail_not_a_number(std::string_view text) const {
    if (holds(text, '*')) {
      lines_.fail(text,
                  "%s is not a number; Fortran writes asterisks for a value that is too wide for "
                  "its format, so widen that");
    }
    for (const char c : text) {
      if (!is_printable(c) && c != '\t')
        lines_.fail(text, "%s is not a number; write its signs, digits and spaces in ASCII");
    }
    lines_.fail(text, "%s is not a number");
  }

  /// Reads "e5", "D+05", or Fortran's "-105", which drops the letter for a third digit.
  GRIDALG_COLD long long exponent_of(std::string_view text, const char* next, char mark) const {
    const char* end = end_of(text);
    const bool lettered = holds("eEdDqQ", *next);
    if (lettered) ++next;
    const char sign = next != end && (*next == '-' || *next == '+') ? *next++ : '\0';
    if (next == end || (!lettered && (sign == 0 || mark == 0 || end - next != 3))) {
      fail_not_a_number(text);
    }
    constexpr long long beyond_any_text = 1'000'000'000'000'000;
    long long size = 0;
    for (; next != end; ++next) {
      if (!is_digit(*next)) fail_not_a_number(text);
      if (size < beyond_any_text) size = size * 10 + (*next - '0');
    }
    return sign == '-' ? -size : size;
  }

  /// No digit follows a field.
  GRIDALG_SHARED const char* take_digits(const char* first) {
    const char* last = first;
    while (is_digit(*last)) ++last;
    append_text(digits_, between(first, last));
    return last;
  }

  GRIDALG_COLD decimal scan(std::string_view text) {
    decimal number{text.front() == '-'};
    const char* next = text.data() + (number.negative || text.front() == '+' ? 1 : 0);
    digits_.clear();
    next = take_digits(next);
    if (next != end_of(text) && (*next == '.' || *next == ',')) {
      number.mark = *next++;
      const char* fraction = next;
      next = take_digits(next);
      number.exponent = fraction - next;
    }
    if (digits_.empty()) fail_not_a_number(text);
    const bool ended = next == end_of(text);
    number.plain = ended && number.mark == 0;
    number.grouped = may_group_ && ended && number.exponent == -3 && digits_.size() > 3 &&
                     digits_.size() <= 6 && digits_[0] != '0';
    if (!ended) number.exponent += exponent_of(text, next, number.mark);
    return number;
  }

  void doubt(std::string_view text) {
    if (doubt_.line == 0) doubt_ = lines_.place_of(text);
  }

  /// Returns the value modulo 2^N. It may be written as a float: 2.0, or NumPy's 2.000e+00.
  GRIDALG_COLD magnitude whole(std::string_view text, magnitude most, bool is_signed) {
    if (most == 1 && truth_of(text, true) >= 0) return truth_of(text, true) == 1 ? 1 : 0;
    if (is_missing(text)) {
      lines_.fail(text,
                  text.empty()
                      ? "the cell is empty; fill it, or read floats to get NaN there"
                      : "%s is not a whole number; replace it, or read floats to get NaN there");
    }
    decimal number = scan(text);
    if (number.grouped) doubt(text);
    const magnitude least = is_signed ? most + 1 : 0;
    const magnitude limit = number.negative ? least : most;
    long long length = std::ssize(digits_);
    for (; length > 0 && digits_.data()[length - 1] == '0'; --length) ++number.exponent;
    if (length == 0) return 0;
    if (number.exponent < 0) {
      lines_.fail(text, number.grouped ? "%s is not a whole number; remove any thousands separators"
                                       : "%s is not a whole number");
    }
    magnitude size = 0;
    for (long long i = 0; i < length + number.exponent; ++i) {
      const auto digit = static_cast<unsigned>(i < length ? digits_.data()[i] - '0' : 0);
      if (size > highest<magnitude> / 10 || size * 10 > limit || digit > limit - size * 10) {
        lines_.fail(lines_.place_of(text),
                    is_signed ? "%s does not fit the cell type, which holds -%d to %d"
                              : "%s does not fit the cell type, which holds %d to %d",
                    least, most);
      }
      size = size * 10 + digit;
    }
    // Whatever wrote so large a number as a float may have rounded it.
    if (!number.plain && size >> DBL_MANT_DIG != 0) {
      lines_.fail(text, "%s is not exact; write all its digits");
    }
    return number.negative ? 0 - size : size;
  }

  /// Leaves the number in digits_ with no decimal mark, so that it reads the same in any locale.
  GRIDALG_COLD void spell(std::string_view text) {
    const decimal number = scan(text);
    if (number.mark == ',' && number.grouped && separator_ != ';') {
      doubt(text);
    } else if (number.mark == ',') {
      comma_is_decimal_ = true;
    }
    digits_ += 'e';
    detail::append(digits_, number.exponent);
  }

  template <class T>
  GRIDALG_COLD T real(std::string_view text) {
    if (is_missing(text)) return std::numeric_limits<T>::quiet_NaN();
    const bool negative = text.front() == '-';
    T size = std::numeric_limits<T>::infinity();
    if (!is_infinity(
            between(text.data() + (negative || text.front() == '+' ? 1 : 0), end_of(text)))) {
      spell(text);
      if (read::parse_long(digits_.data(), end_of(digits_), size) == nullptr) {
        // Unlike from_chars, these round what is too small to 0.
        size = static_cast<T>(std::is_same_v<T, float> ? std::strtof(digits_.c_str(), nullptr)
                                                       : std::strtod(digits_.c_str(), nullptr));
      }
      if (size > highest<T>) {
        lines_.fail(text, std::is_same_v<T, float>
                              ? "%s does not fit the cell type, which holds -3.4e38 to 3.4e38"
                              : "%s does not fit the cell type, which holds -1.8e308 to 1.8e308");
      }
    }
    return negative ? -size : size;
  }

  const line_reader& lines_;
  std::string_view field_;
  index_t empty_ends_ = 0;
  char separator_ = blanks;
  std::string digits_;
  bool may_group_ = true;
  bool seen_point_ = false;
  bool comma_is_decimal_ = false;  // some cell's comma can be nothing else
  place doubt_;                    // the first cell that may hold thousands
};

}  // namespace gridalg::detail::read
