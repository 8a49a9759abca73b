// Integers modulo a constant, for counts too large to write down.
#pragma once

#include <concepts>
#include <cstdint>
#include <gridalg/detail/numeric/residue_ring.hpp>
#include <iosfwd>
#include <string>

namespace gridalg {

/// An integer modulo any Modulus from 1 to 2^64 - 1.
template <std::uint64_t Modulus>
class modular {
  static_assert(Modulus > 0, "gridalg: a modulus must be at least 1");

 public:
  static constexpr std::uint64_t modulus = Modulus;

  constexpr modular() = default;

  /// A negative number wraps: -1 becomes Modulus - 1.
  template <std::integral Integer>
    requires(sizeof(Integer) <= sizeof(std::uint64_t))
  constexpr modular(Integer number) : value_(static_cast<std::uint64_t>(+number) % Modulus) {
    if constexpr (std::signed_integral<Integer>) {
      if (number < 0) *this = -modular(0 - static_cast<std::uint64_t>(+number));
    }
  }

  /// From 0 to Modulus - 1.
  [[nodiscard]] constexpr std::uint64_t value() const { return value_; }

  /// Takes O(log exponent) time.
  [[nodiscard]] constexpr modular pow(std::uint64_t exponent) const {
    return ring.power(value_, exponent);
  }

  constexpr modular& operator+=(modular other) {
    value_ = ring.add(value_, other.value_);
    return *this;
  }

  constexpr modular& operator-=(modular other) { return *this += -other; }

  constexpr modular& operator*=(modular other) {
    value_ = ring.multiply(value_, other.value_);
    return *this;
  }

  friend constexpr modular operator-(modular a) {
    a.value_ = ring.negate(a.value_);
    return a;
  }
  friend constexpr modular operator+(modular a, modular b) { return a += b; }
  friend constexpr modular operator-(modular a, modular b) { return a -= b; }
  friend constexpr modular operator*(modular a, modular b) { return a *= b; }
  friend constexpr bool operator==(const modular&, const modular&) = default;

  friend std::string to_string(modular number) { return std::to_string(number.value_); }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      modular number) {
    return out << number.value_;
  }

 private:
  static constexpr detail::residue_ring ring{Modulus};

  std::uint64_t value_ = 0;
};

}  // namespace gridalg
