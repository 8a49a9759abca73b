// A multiple of one row of residues, added to another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridalg/detail/numeric/residue_ring.hpp>
#include <gridalg/detail/simd/vec.hpp>

namespace gridalg::detail::simd {

/// Rows of short residues have room for whole blocks.
inline constexpr std::size_t residue_block = 8;

/// The products of the lower halves. GCC would multiply all 64 bits, in three steps.
template <int N>
GRIDALG_INLINE vec<std::uint64_t, N> multiply_halves(const vec<std::uint64_t, N>& a,
                                                     const vec<std::uint64_t, N>& b) {
#if GRIDALG_AVX && !defined(__clang__)
  if constexpr (sizeof a == avx2) {
    auto all = a.all;
    asm("vpmuludq {%2, %1, %0|%0, %1, %2}" : "=x"(all) : "x"(all), "x"(b.all));
    return vec<std::uint64_t, N>(all);
  }
#endif
  const auto lower = broadcast<N>(std::uint64_t{0xffff'ffff});
  return (a & lower) * (b & lower);
}

/// For a modulus below 2^31. Shoup's method: with factor / modulus as a fraction of 32 bits, a
/// product's quotient is at most one short, and the remainder follows from the low bits alone.
inline void add_multiple(std::uint32_t* to, const std::uint32_t* from, std::size_t count,
                         std::uint32_t factor, residue_ring ring) {
  dispatch<avx2>([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int n = lanes<std::uint32_t, Bytes>;
    const auto modulus = broadcast<n>(static_cast<std::uint32_t>(ring.modulus));
    const auto reduced = [&](const auto& v) GRIDALG_KERNEL { return smaller(v, v - modulus); };
    const auto add = [&](const auto& times_factor) GRIDALG_KERNEL {
      for (std::size_t i = 0; i < count; i += n)
        store(to + i, reduced(load<n>(to + i) + times_factor(load<n>(from + i))));
    };
    if (factor == 1) return add([](const auto& v) GRIDALG_KERNEL { return v; });
    if (factor == ring.modulus - 1)
      return add([&](const auto& v) GRIDALG_KERNEL { return modulus - v; });
    const auto fraction = broadcast<n / 2>((std::uint64_t{factor} << 32) / ring.modulus);
    add([&](const auto& v) GRIDALG_KERNEL {
      const auto pairs = reinterpret<std::uint64_t>(v);
      const auto quotients = multiply_halves(pairs, fraction) >> 32 |
                             multiply_halves(pairs >> 32, fraction) >> 32 << 32;
      return reduced(v * broadcast<n>(factor) - reinterpret<std::uint32_t>(quotients) * modulus);
    });
  });
}

inline void add_multiple(std::uint64_t* to, const std::uint64_t* from, std::size_t count,
                         std::uint64_t factor, residue_ring ring) {
  for (std::size_t i = 0; i < count; ++i) to[i] = ring.add(to[i], ring.multiply(from[i], factor));
}

}  // namespace gridalg::detail::simd
