// Numbers in decimal. An integer's digits come from a table, three at a time.
#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridalg/detail/compiler.hpp>
#include <type_traits>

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
  } else {
    return std::to_chars(to, to + longest_decimal, value).ptr;
  }
}

}  // namespace gridalg::detail::draw
