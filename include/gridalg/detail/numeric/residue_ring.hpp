// Arithmetic modulo a number below 2^64. Every operand must be reduced already.
#pragma once

#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <initializer_list>
#include <utility>

namespace gridalg::detail::inline numeric {

struct residue_ring {
  using number = std::uint64_t;

  number modulus;

  [[nodiscard]] constexpr number add(number a, number b) const {
    const number room = modulus - b;
    return a + (a < room ? b : 0 - room);
  }

  [[nodiscard]] constexpr number negate(number a) const { return a == 0 ? 0 : modulus - a; }

  /// Inlined, so that a constant modulus needs no division.
  [[nodiscard]] GRIDALG_INLINE constexpr number multiply(number a, number b) const {
    if (modulus <= number{1} << 32) return a * b % modulus;
#if GRIDALG_DIVIDES_INT128
    return static_cast<number>(static_cast<__uint128_t>(a) * b % modulus);
#else
    number product = 0;
    for (; a != 0; a /= 2, b = add(b, b)) {
      if (a % 2 != 0) product = add(product, b);
    }
    return product;
#endif
  }

  [[nodiscard]] GRIDALG_INLINE constexpr number power(number base, std::uint64_t exponent) const {
    number result = 1 % modulus;
    for (; exponent != 0; exponent /= 2, base = multiply(base, base)) {
      if (exponent % 2 != 0) result = multiply(result, base);
    }
    return result;
  }

  /// Of a number that shares no factor with the modulus, by Euclid's algorithm.
  [[nodiscard]] constexpr number inverse(number a) const {
    number factor = 1;
    bool is_negative = false;
    for (number former = modulus, former_factor = 0; a > 1; is_negative = !is_negative) {
      former_factor = std::exchange(factor, former_factor + former / a * factor);
      former = std::exchange(a, former % a);
    }
    return is_negative ? modulus - factor : factor;
  }

  /// Whether the modulus is prime, by Miller and Rabin's test. The first three witnesses are enough
  /// below 2^32 (Jaeschke), and the primes up to 37 below 2^64 (Sorenson and Webster).
  [[nodiscard]] GRIDALG_SHARED bool is_field() const {
    if (modulus == 1) return false;
    number odd_part = modulus - 1;
    int doublings = 0;
    for (; odd_part % 2 == 0; odd_part /= 2) ++doublings;
    for (const number witness : {2U, 7U, 61U, 3U, 5U, 11U, 13U, 17U, 19U, 23U, 29U, 31U, 37U}) {
      if (witness == modulus || (witness == 3 && modulus >> 32 == 0)) break;
      number root = power(witness % modulus, odd_part);
      if (root == 1) continue;
      for (int done = 1; done < doublings && root != modulus - 1; ++done)
        root = multiply(root, root);
      if (root != modulus - 1) return false;
    }
    return true;
  }
};

}  // namespace gridalg::detail::inline numeric
