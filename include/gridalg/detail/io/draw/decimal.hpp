// Numbers in decimal. An integer's digits come from a table, three at a time.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <gridalg/detail/compiler.hpp>
#include <limits>
#include <type_traits>
#include <utility>

namespace gridalg::detail::draw {

/// write_decimal touches no more characters than this.
inline constexpr int longest_decimal = 48;

/// Four characters for each number below 1000: its three digits, and how many of them it needs.
struct digit_groups {
  static constexpr std::size_t base = 1000;
  std::array<char, 4 * (base + 1)> table{};  // the last group is read, but not kept

  constexpr digit_groups() {
    char* group = table.data();
    for (std::size_t number = 0; number < base; ++number, group += 4) {
      group[0] = static_cast<char>('0' + number / 100);
      group[1] = static_cast<char>('0' + number / 10 % 10);
      group[2] = static_cast<char>('0' + number % 10);
      group[3] = static_cast<char>(number < 10 ? 1 : number < 100 ? 2 : 3);
    }
  }

  /// Each returns the end of the digits, and may write past it.
  char* write_first(char* to, std::uint64_t number) const {
    const char* const end = table.data() + 4 * number + 3;
    const auto length = static_cast<unsigned char>(*end);
    std::memcpy(to, end - length, 4);
    return to + length;
  }

  char* write_next(char* to, std::uint64_t number) const {
    std::memcpy(to, table.data() + 4 * number, 4);
    return to + 3;
  }

  GRIDALG_INLINE char* write(char* to, std::uint64_t number) const {
    if (number < base) return write_first(to, number);
    const std::uint64_t high = number / base;
    return write_next(high < base ? write_first(to, high) : write_long(to, high), number % base);
  }

  GRIDALG_SHARED char* write_long(char* to, std::uint64_t number) const {
    return write(to, number);
  }
};

/// What snprintf has written, with a point in place of the locale's decimal mark. Returns the end.
inline char* with_decimal_point(char* to, const char* printed) {
  for (bool marked = false; *printed != '\0'; ++printed) {
    const bool is_mark = std::strchr("0123456789+-einfa", *printed) == nullptr;
    if (!is_mark || !std::exchange(marked, true)) *to++ = is_mark ? '.' : *printed;
  }
  return to;
}

/// What to_chars writes, for the standard libraries that have it only on some systems.
template <class Real>
char* write_by_printf(char* to, Real value) {
  std::array<char, longest_decimal> text{};
  const auto print = [&](bool fixed, int decimals) {
    return std::snprintf(text.data(), text.size(), fixed ? "%.*Lf" : "%.*Le", decimals,
                         static_cast<long double>(value));
  };
  const auto reads_back = [&] {
    if constexpr (std::is_same_v<Real, float>)
      return std::strtof(text.data(), nullptr) == value;
    else if constexpr (std::is_same_v<Real, double>)
      return std::strtod(text.data(), nullptr) == value;
    else
      return std::strtold(text.data(), nullptr) == value;
  };
  // A normal number that needs fewer than digits10 digits ends in zeros there.
  using traits = std::numeric_limits<Real>;
  int decimals = -(traits::min)() < value && value < (traits::min)() ? 0 : traits::digits10 - 1;
  print(false, decimals);
  if (std::strchr(text.data(), 'e') == nullptr) return with_decimal_point(to, text.data());
  while (decimals + 1 < traits::max_digits10 && !reads_back()) print(false, ++decimals);
  const char* last = std::strchr(text.data(), 'e');
  const auto exponent = static_cast<int>(std::strtol(last + 1, nullptr, 10));
  while (decimals > 0 && *--last == '0') --decimals;
  const int length = print(false, decimals);
  if (print(true, (std::max)(decimals - exponent, 0)) > length) print(false, decimals);
  return with_decimal_point(to, text.data());
}

/// Returns the end. A float gets the fewest digits that read back the same.
template <class Number>
GRIDALG_INLINE char* write_decimal(char* to, Number value) {
  if constexpr (std::is_integral_v<Number> && sizeof(Number) == sizeof(std::uint64_t)) {
    static constexpr digit_groups groups;
    auto magnitude = static_cast<std::uint64_t>(value);
    if constexpr (std::is_signed_v<Number>) {
      *to = '-';
      to += value < 0 ? 1 : 0;
      magnitude = value < 0 ? 0 - magnitude : magnitude;
    }
    return groups.write(to, magnitude);
#ifndef __cpp_lib_to_chars
  } else if constexpr (std::is_floating_point_v<Number>) {
    return draw::write_by_printf(to, value);
#endif
  } else {
    return std::to_chars(to, to + longest_decimal, value).ptr;
  }
}

}  // namespace gridalg::detail::draw
