// Marks of a byte each as the bits of a word, the first in the lowest.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridalg/detail/compiler.hpp>

namespace gridalg::detail {

inline constexpr std::ptrdiff_t marks_in_word = 64;

/// Bit i is marks[i], which is 0 or 1.
inline std::uint64_t packed_marks(const std::uint8_t* marks) {
  // A product that moves the low bit of each byte to its place in the top byte.
  constexpr std::uint64_t gather =
      std::endian::native == std::endian::little ? 0x0102'0408'1020'4080 : 0x8040'2010'0804'0201;
  std::uint64_t bits = 0;
  GRIDALG_UNROLL
  for (int first = 0; first < marks_in_word; first += 8) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, marks + first, sizeof bytes);
    bits |= bytes * gather >> 56 << first;
  }
  return bits;
}

/// Calls visit(i) for each bit i that is set, from the lowest up.
template <class Visit>
GRIDALG_INLINE void for_each_mark(std::uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::ptrdiff_t{std::countr_zero(bits)});
}

}  // namespace gridalg::detail
