// What counting needs of a number type. A count is worked out in working_count<Count>, with + and *
// alone, and handed over by finish_count<Count>.
#pragma once

#include <concepts>
#include <cstdint>
#include <gridalg/detail/error.hpp>
#include <limits>
#include <stdexcept>
#include <type_traits>

namespace gridalg {

/// A number to count in: any type with + and * that is built from an int, such as std::uint64_t,
/// mpz_class, boost::multiprecision::cpp_int, modular<M> or double. A count in a bounded integer
/// type is exact, or the call throws std::overflow_error because the result itself does not fit.
template <class Count>
concept count_like = std::copyable<Count> && !std::same_as<Count, bool> &&
                     std::constructible_from<Count, int> && requires(const Count& number) {
                       static_cast<Count>(number + number);
                       static_cast<Count>(number * number);
                     };

namespace detail {

/// A natural number, or "too large" for Integer. Too large times zero is zero, so an overflow on a
/// path that leads nowhere does not spoil the result.
template <class Integer>
class checked_count {
 public:
  checked_count() = default;
  explicit constexpr checked_count(int number)
      : value_(static_cast<Integer>(number)), too_large_(static_cast<int>(value_) != number) {
    if (too_large_) value_ = 0;
  }

  [[nodiscard]] static constexpr checked_count overflowed() {
    checked_count count;
    count.too_large_ = true;
    return count;
  }

  [[nodiscard]] constexpr bool too_large() const { return too_large_; }
  /// Unspecified if too large.
  [[nodiscard]] constexpr const Integer& value() const { return value_; }

  friend constexpr checked_count operator+(checked_count a, const checked_count& b) {
    a.too_large_ = a.too_large_ || b.too_large_ || a.value_ > largest() - b.value_;
    if (!a.too_large_) a.value_ = static_cast<Integer>(a.value_ + b.value_);
    return a;
  }

  friend constexpr checked_count operator*(checked_count a, const checked_count& b) {
    if (a.is_zero() || b.is_zero()) return checked_count(0);
    a.too_large_ = a.too_large_ || b.too_large_ || a.value_ > largest() / b.value_;
    if (!a.too_large_) a.value_ = static_cast<Integer>(a.value_ * b.value_);
    return a;
  }

 private:
  static constexpr Integer largest() { return (std::numeric_limits<Integer>::max)(); }
  [[nodiscard]] constexpr bool is_zero() const { return !too_large_ && value_ == 0; }

  Integer value_{};
  bool too_large_ = false;
};

template <class Count>
concept bounded_integer =
    std::numeric_limits<Count>::is_integer && std::numeric_limits<Count>::is_bounded;

/// Write `Work(a + b)`, never `auto`: GMP and Boost return expression templates.
template <class Count>
using working_count = std::conditional_t<bounded_integer<Count>, checked_count<Count>, Count>;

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

}  // namespace detail
}  // namespace gridalg
