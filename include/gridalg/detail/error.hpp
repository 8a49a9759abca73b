// Error messages that name their values.
#pragma once

#include <array>
#include <cstdio>
#include <gridalg/detail/compiler.hpp>
#include <string>
#include <string_view>
#include <type_traits>

namespace gridalg::detail {

// Out of line, so that each form of message compiles to a few calls.
GRIDALG_SHARED inline void append_text(std::string& text, std::string_view part) { text += part; }

GRIDALG_SHARED inline void append_integer(std::string& text, bool negative,
                                          unsigned long long magnitude) {
  std::array<char, 24> digits{};
  char* first = digits.data() + digits.size();
  do {
    *--first = static_cast<char>('0' + magnitude % 10);
  } while ((magnitude /= 10) != 0);
  if (negative) *--first = '-';
  append_text(text, {first, static_cast<std::size_t>(digits.data() + digits.size() - first)});
}

GRIDALG_SHARED inline void append_float(std::string& text, double number) {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.10g", number);
  append_text(text, digits.data());
}

template <class Part>
void append(std::string& text, const Part& part) {
  if constexpr (std::is_floating_point_v<Part>) {
    append_float(text, static_cast<double>(part));
  } else if constexpr (std::is_same_v<Part, char>) {
    append_text(text, {&part, 1});
  } else if constexpr (std::is_integral_v<Part>) {
    const auto bits = static_cast<unsigned long long>(+part);
    const bool negative = part < Part{1} && part != Part{0};
    append_integer(text, negative, negative ? 0 - bits : bits);
  } else if constexpr (std::is_convertible_v<const Part&, std::string_view>) {
    append_text(text, part);
  } else {
    append_text(text, to_string(part));
  }
}

/// Joins text, numbers and anything with a to_string.
template <class... Parts>
GRIDALG_SHARED std::string concat(const Parts&... parts) {
  std::string text;
  (detail::append(text, parts), ...);
  return text;
}

/// Throws an Error. The parts come by value, so that messages of one form share an instantiation
/// and the caller's values can stay in registers.
template <class Error, class... Parts>
[[noreturn]] GRIDALG_COLD void fail(Parts... parts) {  // NOLINT(*-unnecessary-value-param)
  std::string text;
  append_text(text, "gridalg: ");
  (detail::append(text, parts), ...);
  throw Error(text);
}

}  // namespace gridalg::detail
