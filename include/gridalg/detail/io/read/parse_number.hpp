// One number from the start of a text.
#pragma once

#include <algorithm>
#include <cerrno>
#include <cfloat>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <gridalg/detail/io/read/lines.hpp>
#include <limits>
#include <string>
#include <type_traits>

namespace gridalg::detail {

/// std::from_chars, which has no bool, and in libc++ 19 no floats.
template <class T>
std::from_chars_result parse_prefix(const char* first, const char* last, T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    unsigned number = 0;
    const auto parsed = std::from_chars(first, last, number);
    value = number == 1;
    return {parsed.ptr, number > 1 ? std::errc::result_out_of_range : parsed.ec};
  } else if constexpr (requires { std::from_chars(first, last, value); }) {
    return std::from_chars(first, last, value);
  } else {
    const auto foreign = [](char c) {
      return is_blank(c) || c == ',' || c == ';' || (c | ' ') == 'x';
    };
    std::string text(first, std::find_if(first, last, foreign));
    std::replace(text.begin(), text.end(), '.', *std::localeconv()->decimal_point);
    char* end = nullptr;
    errno = 0;
    value = static_cast<T>(std::is_same_v<T, float> ? std::strtof(text.c_str(), &end)
                                                    : std::strtod(text.c_str(), &end));
    if (end == text.data()) return {first, std::errc::invalid_argument};
    const bool lost = errno == ERANGE && (value == 0 || std::isinf(value));
    return {first + (end - text.data()), lost ? std::errc::result_out_of_range : std::errc{}};
  }
}

/// Reads a number with so few digits that it cannot overflow, and that for a float both its digits
/// and its power of ten are exact, so that one division rounds it rightly. Returns its end, or null
/// for any other text. Something other than a digit must follow the text, as a string's NUL does.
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
  } else {
    value = static_cast<T>(negative ? 0 - digits : digits);
  }
  return next - first <= std::numeric_limits<T>::digits10 ? next : nullptr;
}

}  // namespace gridalg::detail
