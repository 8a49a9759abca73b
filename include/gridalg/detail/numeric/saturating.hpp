// Arithmetic on natural numbers that remembers an overflow instead of wrapping or throwing.
#pragma once

#include <compare>
#include <concepts>
#include <limits>

namespace gridalg::detail::inline numeric {

/// A natural number, or "too large" for Integer. Too large times zero is zero, so an overflow on a
/// path that leads nowhere does not spoil the result.
template <class Integer>
class saturating {
 public:
  saturating() = default;

  /// The number must not be negative.
  template <std::integral Given>
  explicit constexpr saturating(Given number)
      : value_(static_cast<Integer>(number)),
        too_large_(value_ < 0 || static_cast<Given>(value_) != number) {
    if (too_large_) value_ = largest();
  }

  [[nodiscard]] static constexpr saturating overflowed() {
    saturating number;
    number.value_ = largest();
    number.too_large_ = true;
    return number;
  }

  [[nodiscard]] constexpr bool too_large() const { return too_large_; }
  /// The highest Integer if it is too large.
  [[nodiscard]] constexpr const Integer& value() const { return value_; }

  /// Too large lies above every number.
  friend constexpr auto operator<=>(const saturating&, const saturating&) = default;

  friend constexpr saturating operator+(saturating a, const saturating& b) {
    const bool passes = a.value_ > largest() - b.value_;
    a.value_ = passes ? largest() : static_cast<Integer>(a.value_ + b.value_);
    a.too_large_ |= b.too_large_ || passes;
    return a;
  }

  friend constexpr saturating operator*(saturating a, const saturating& b) {
    if (a.value_ == 0 || b.value_ == 0) return {};
    if (a.too_large_ || b.too_large_ || a.value_ > largest() / b.value_) return overflowed();
    a.value_ = static_cast<Integer>(a.value_ * b.value_);
    return a;
  }

 private:
  // A function, since that of a Boost integer need not be a constant expression.
  static constexpr Integer largest() { return (std::numeric_limits<Integer>::max)(); }

  Integer value_{};
  bool too_large_ = false;
};

}  // namespace gridalg::detail::inline numeric
