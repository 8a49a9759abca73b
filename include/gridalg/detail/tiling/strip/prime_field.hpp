// Whether a count's type can divide, as a recurrence needs.
#pragma once

#include <cstdint>
#include <gridalg/tiling/modular.hpp>

namespace gridalg::detail::tiling::strip {

template <class Number>
inline constexpr bool is_modular = false;
template <std::uint64_t Modulus>
inline constexpr bool is_modular<modular<Modulus>> = true;

/// Whether Number is modular<M> with a prime M, by Miller and Rabin's test. The primes up to 37
/// are witnesses enough below 2^64.
template <class Number>
bool is_prime_field() {
  if constexpr (is_modular<Number>) {
    if (Number::modulus == 1) return false;
    std::uint64_t odd_part = Number::modulus - 1;
    int doublings = 0;
    for (; odd_part % 2 == 0; odd_part /= 2) ++doublings;
    for (const Number witness : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
      Number power = witness.pow(odd_part);
      if (witness == 0 || power == 1) continue;
      for (int done = 1; done < doublings && power != -1; ++done) power *= power;
      if (power != -1) return false;
    }
  }
  return is_modular<Number>;
}

}  // namespace gridalg::detail::tiling::strip
