// Error messages that name their values.
#pragma once

#include <array>
#include <cstdio>
#include <gridalg/detail/compiler.hpp>
#include <string>
#include <type_traits>

namespace gridalg::detail {

template <class Part>
void append(std::string& text, const Part& part) {
  if constexpr (std::is_floating_point_v<Part>) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%.10g", static_cast<double>(part));
    text += digits.data();
  } else if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
    text += std::to_string(part);
  } else if constexpr (requires { text += part; }) {
    text += part;
  } else {
    text += to_string(part);
  }
}

/// Joins text, numbers and anything with a to_string.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  (detail::append(text, parts), ...);
  return text;
}

/// Throws an Error. The parts come by value, so that messages of one form share an instantiation
/// and the caller's values can stay in registers.
template <class Error, class... Parts>
[[noreturn]] GRIDALG_COLD void fail(Parts... parts) {  // NOLINT(*-unnecessary-value-param)
  throw Error(detail::concat("gridalg: ", parts...));
}

}  // namespace gridalg::detail
