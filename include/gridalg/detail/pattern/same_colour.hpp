// When a cell matches what a pattern wants.
#pragma once

#include <concepts>
#include <type_traits>

namespace gridalg::detail::patterns {

/// a == b, but integers compare by value whatever their signs.
template <class A, class B>
constexpr bool same_colour(const A& a, const B& b) {
  if constexpr (std::integral<A> && std::integral<B>) {
    using common = std::common_type_t<A, B>;
    const bool same_sign = std::is_signed_v<A> == std::is_signed_v<B> || (+a < 1) == (+b < 1);
    return static_cast<common>(a) == static_cast<common>(b) && same_sign;
  } else if constexpr (std::is_arithmetic_v<A> && std::is_arithmetic_v<B>) {
    using common = std::common_type_t<A, B, std::conditional_t<std::is_same_v<A, B>, A, double>>;
    return static_cast<common>(a) == static_cast<common>(b);
  } else {
    return static_cast<bool>(a == b);
  }
}

}  // namespace gridalg::detail::patterns
