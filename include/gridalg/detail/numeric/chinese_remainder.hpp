// Natural numbers from their residues modulo one prime after another, by Garner's method.
//
// Each prime gives each number one more digit, in a mixed radix. To put the digits together takes
// only + and *, so the result can be of any type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/count.hpp>
#include <gridalg/detail/numeric/residue_ring.hpp>

namespace gridalg::detail::inline numeric {

/// Modulo a number below this, the sum of two residues fits 32 bits.
inline constexpr std::uint32_t short_moduli = std::uint32_t{1} << 31;

class chinese_remainder {
 public:
  /// The primes are the greatest short moduli, and so many of them have at least these bits each.
  static constexpr double most_primes = 1 << 20;
  static constexpr double bits_per_prime = 30.9;

  chinese_remainder(std::size_t numbers, budget& work)
      : numbers_(numbers), primes_(work), digits_(work) {}

  [[nodiscard]] std::size_t primes() const { return primes_.size(); }

  /// Asks find(prime, residues) to add each number's residue to a zero. False if that is.
  template <class Find>
  bool learn(const Find& find) {
    std::uint32_t prime = primes_.empty() ? short_moduli - 1 : primes_.back() - 2;
    while (prime % 3 == 0 || prime % 5 == 0 || !residue_ring{prime}.is_field()) prime -= 2;
    digits_.resize(digits_.size() + numbers_);
    if (!find(prime, digits_.end() - numbers_)) return false;
    make_digits({prime});
    primes_.push_back(prime);
    return true;
  }

  /// Modulo the product of the primes.
  template <class Work>
  [[nodiscard]] Work number(std::size_t index) const {
    Work value(0);
    for (std::size_t place = primes(); place-- > 0;) {
      primes_.work().pace(primes());
      const Work shifted(value * detail::count_from<Work>(primes_[place]));
      value = Work(shifted + detail::count_from<Work>(digits_[place * numbers_ + index]));
    }
    return value;
  }

 private:
  GRIDALG_SHARED void make_digits(residue_ring field) {
    std::uint64_t radix = 1;
    for (const std::uint32_t prime : primes_) radix = radix * prime % field.modulus;
    const std::uint64_t inverse = field.inverse(radix);
    for (std::size_t index = 0; index < numbers_; ++index) {
      primes_.work().spend(primes() + 1);
      std::uint64_t so_far = 0;
      for (std::size_t place = primes(); place-- > 0;)
        so_far = (so_far * primes_[place] + digits_[place * numbers_ + index]) % field.modulus;
      std::uint32_t& digit = digits_[primes() * numbers_ + index];
      digit =
          static_cast<std::uint32_t>((digit + field.modulus - so_far) * inverse % field.modulus);
    }
  }

  std::size_t numbers_;
  metered_vector<std::uint32_t> primes_;
  metered_vector<std::uint32_t> digits_;  // of all numbers, for one prime after another
};

}  // namespace gridalg::detail::inline numeric
