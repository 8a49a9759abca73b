// What counting needs of a number type. A count is worked out in working_count<Count>, with + and *
// alone, and handed over by finish_count<Count>.
#pragma once

#include <cstdint>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/numeric/saturating.hpp>
#include <limits>
#include <stdexcept>
#include <type_traits>

namespace gridalg::detail::inline numeric {

template <class Count>
concept bounded_integer =
    std::numeric_limits<Count>::is_integer && std::numeric_limits<Count>::is_bounded;

/// Write `Work(a + b)`, never `auto`: GMP and Boost return expression templates.
template <class Count>
using working_count = std::conditional_t<bounded_integer<Count>, saturating<Count>, Count>;

/// Any natural number in a type that is built only from an int.
template <class Work>
Work count_from(std::uint64_t number) {
  constexpr int digit_bits = 30;
  if (number >> digit_bits == 0) return Work(static_cast<int>(number));
  const Work low(static_cast<int>(number % (1U << digit_bits)));
  const Work high(detail::count_from<Work>(number >> digit_bits) * Work(1 << digit_bits));
  return Work(high + low);
}

/// `what` is the thing counted, in the plural.
template <class Count>
Count finish_count(const working_count<Count>& count, const char* what) {
  if constexpr (bounded_integer<Count>) {
    if (count.too_large()) {
      fail<std::overflow_error>("the number of ", what, " does not fit in ",
                                std::numeric_limits<Count>::digits,
                                " bits; count in a wider type, such as mpz_class");
    }
    return count.value();
  } else {
    return count;
  }
}

}  // namespace gridalg::detail::inline numeric
