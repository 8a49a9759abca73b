// Counts of any type from a method that counts modulo a prime.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/chinese_remainder.hpp>
#include <gridalg/detail/numeric/count.hpp>
#include <gridalg/detail/tiling/sweep/census.hpp>
#include <gridalg/tiling/modular.hpp>
#include <limits>

namespace gridalg::detail::tiling::sweep {

/// That of modular<M>, and 0 for any other type.
template <class Count>
inline constexpr std::uint64_t modulus_of = 0;
template <std::uint64_t Modulus>
inline constexpr std::uint64_t modulus_of<modular<Modulus>> = Modulus;

template <class Count>
inline constexpr bool has_short_modulus =
    modulus_of<Count> != 0 && modulus_of<Count> < short_moduli;

template <class Count>
bool is_prime_field() {
  return modulus_of<Count> != 0 && residue_ring{modulus_of<Count>}.is_field();
}

/// A count for each bin of a census. If one is too large, the others may be unfinished.
template <class Count>
using bin_counts = metered_vector<working_count<Count>>;

/// Calls find(prime, residues), which adds each bin's count to a zero, for as many primes as it
/// takes. Returns false, with the counts untouched, if that does or if it would take too many.
template <class Count, class Find>
bool count_by_primes(const census& wanted, double most_primes, const Find& find,
                     bin_counts<Count>& counts) {
  using Work = working_count<Count>;
  chinese_remainder numbers(counts.size(), wanted.task.work);
  const auto learn = [&](double bits) {
    while (static_cast<double>(numbers.primes()) * chinese_remainder::bits_per_prime < bits) {
      wanted.pass = static_cast<double>(numbers.primes());
      wanted.passes = bits / chinese_remainder::bits_per_prime + 1;
      wanted.report(0);
      const bool is_learnt = numbers.learn(find);
      wanted.pass = 0;
      wanted.passes = 1;
      if (!is_learnt) return false;
    }
    return true;
  };
  const double bits = wanted.most_bits();
  bool is_known = false;
  if constexpr (bounded_integer<Count>) {
    // Modulo a number far past the type's range, a count that is too large nearly always stays so.
    constexpr double margin = 24;
    if (!learn((std::min)(bits, std::numeric_limits<Count>::digits + margin))) return false;
    for (std::size_t bin = 0; bin < counts.size(); ++bin)
      is_known = is_known || numbers.number<Work>(bin).too_large();
  }
  most_primes = (std::min)(most_primes, chinese_remainder::most_primes);
  if (!is_known && (bits > most_primes * chinese_remainder::bits_per_prime || !learn(bits)))
    return false;
  for (std::size_t bin = 0; bin < counts.size(); ++bin) counts[bin] = numbers.number<Work>(bin);
  return true;
}

/// The same for a `find` that takes any short modulus.
template <class Count, class Find>
bool count_by_residues(const census& wanted, double most_primes, const Find& find,
                       bin_counts<Count>& counts) {
  if constexpr (has_short_modulus<Count>) {
    metered_vector<std::uint32_t> residues(counts.size(), wanted.task.work);
    if (!find(std::uint32_t{modulus_of<Count>}, residues.data())) return false;
    std::copy(residues.begin(), residues.end(), counts.begin());
    return true;
  } else {
    return sweep::count_by_primes<Count>(wanted, most_primes, find, counts);
  }
}

}  // namespace gridalg::detail::tiling::sweep
