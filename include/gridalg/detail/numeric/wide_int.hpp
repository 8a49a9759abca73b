// Signed integers of several 64-bit words, for sums and products that pass 64 bits on the way.
#pragma once

#include <bit>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>

namespace gridalg::detail::inline numeric {

struct word_pair {
  std::uint64_t low;
  std::uint64_t high;
};

/// All 128 bits of a product.
constexpr word_pair full_product(std::uint64_t a, std::uint64_t b) {
#if GRIDALG_GNU && defined(__SIZEOF_INT128__)
  const __uint128_t product = static_cast<__uint128_t>(a) * b;
  return {static_cast<std::uint64_t>(product), static_cast<std::uint64_t>(product >> 64)};
#else
  constexpr std::uint64_t half = 0xffff'ffff;
  const std::uint64_t first = (a >> 32) * (b & half) + ((a & half) * (b & half) >> 32);
  const std::uint64_t second = (a & half) * (b >> 32) + (first & half);
  return {a * b, (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32)};
#endif
}

/// The divisor must lie above the high word, which becomes the remainder, and below 2^63.
constexpr std::uint64_t divide_words(std::uint64_t& high, std::uint64_t low,
                                     std::uint64_t divisor) {
#if GRIDALG_DIVIDES_INT128
  const auto quotient =
      static_cast<std::uint64_t>((static_cast<__uint128_t>(high) << 64 | low) / divisor);
  high = low - quotient * divisor;
  return quotient;
#else
  // Long division, by as many bits at a time as fit beside the remainder.
  const int room = std::countl_zero(divisor);
  std::uint64_t quotient = 0;
  for (int left = 64, step = 0; left > 0; left -= step, low <<= step) {
    step = room < left ? room : left;
    high = high << step | low >> (64 - step);
    quotient = quotient << step | high / divisor;
    high %= divisor;
  }
  return quotient;
#endif
}

/// Two's complement, wrapping on overflow. As with int, `wide_int x;` is unset and `x{}` is 0.
template <std::size_t Words>
struct wide_int {
  std::uint64_t words[Words];  // the least significant first

  wide_int() = default;

  template <std::integral Integer>
  constexpr wide_int(Integer value) : words{} {
    if constexpr (std::signed_integral<Integer>) {
      GRIDALG_UNROLL
      for (std::size_t i = 1; i < Words; ++i) words[i] = value < 0 ? ~std::uint64_t{0} : 0;
    }
    words[0] = static_cast<std::uint64_t>(+value);
  }

  template <std::size_t Other>
  constexpr explicit wide_int(const wide_int<Other>& other) : wide_int(other.negative() ? -1 : 0) {
    GRIDALG_UNROLL
    for (std::size_t i = 0; i < (Words < Other ? Words : Other); ++i) words[i] = other.words[i];
  }

  [[nodiscard]] constexpr bool negative() const { return words[Words - 1] >> 63 != 0; }

  template <std::integral Integer>
  [[nodiscard]] constexpr bool fits() const {
    return *this == wide_int(static_cast<Integer>(words[0]));
  }

  template <std::integral Integer>
  constexpr explicit operator Integer() const {
    return static_cast<Integer>(words[0]);
  }

  /// Within one unit in the last place for each word.
  constexpr explicit operator double() const {
    // Read as signed digits, small numbers of either sign have only zeros above them, and the
    // conversion needs no branch.
    double value = 0;
    GRIDALG_UNROLL
    for (std::size_t i = Words - 1; i > 0; --i) {
      value = (value + static_cast<double>(static_cast<std::int64_t>(words[i])) +
               static_cast<double>(static_cast<std::int64_t>(words[i - 1] >> 63))) *
              0x1p64;
    }
    return value + static_cast<double>(static_cast<std::int64_t>(words[0]));
  }

  constexpr wide_int& operator+=(const wide_int& other) {
    if constexpr (Words == 2) {  // far less to compile than the loop
      const std::uint64_t low = words[0] + other.words[0];
      words[1] += other.words[1] + static_cast<std::uint64_t>(low < words[0]);
      words[0] = low;
      return *this;
    }
    std::uint64_t carry = 0;
    GRIDALG_UNROLL
    for (std::size_t i = 0; i < Words; ++i) {
      const std::uint64_t sum = words[i] + other.words[i];
      const bool wrapped = sum < words[i];
      words[i] = sum + carry;
      carry = static_cast<std::uint64_t>(wrapped) | static_cast<std::uint64_t>(words[i] < sum);
    }
    return *this;
  }

  constexpr wide_int& operator-=(const wide_int& other) {
    if constexpr (Words == 2) {
      words[1] -= other.words[1] + static_cast<std::uint64_t>(words[0] < other.words[0]);
      words[0] -= other.words[0];
      return *this;
    }
    std::uint64_t borrow = 0;
    GRIDALG_UNROLL
    for (std::size_t i = 0; i < Words; ++i) {
      const std::uint64_t difference = words[i] - other.words[i];
      const bool wrapped = words[i] < other.words[i];
      words[i] = difference - borrow;
      borrow =
          static_cast<std::uint64_t>(wrapped) | static_cast<std::uint64_t>(difference < borrow);
    }
    return *this;
  }

  friend constexpr wide_int operator+(wide_int a, const wide_int& b) { return a += b; }
  friend constexpr wide_int operator-(wide_int a, const wide_int& b) { return a -= b; }
  friend constexpr wide_int operator-(const wide_int& a) { return wide_int{} - a; }

  /// Shifts are by 0 to 64 * Words - 1 bits, and that to the right rounds down.
  friend constexpr wide_int operator<<(const wide_int& a, int bits) { return a.from_bit(-bits); }
  friend constexpr wide_int operator>>(const wide_int& a, int bits) { return a.from_bit(bits); }

  /// The bits from `first` on, with zeros below bit 0 and the sign above the last.
  template <std::size_t Result = Words>
  [[nodiscard]] GRIDALG_INLINE constexpr wide_int<Result> from_bit(int first) const {
    wide_int<Result> shifted{};
    const int bits = first & 63;
    GRIDALG_UNROLL
    for (std::size_t i = 0; i < Result; ++i) {
      const int index = (first >> 6) + static_cast<int>(i);
      shifted.words[i] = word_at(index) >> bits | word_at(index + 1) << 1 << (63 - bits);
    }
    return shifted;
  }

  /// Divides by a number from 1 to 2^63 - 1, rounding down, and returns the remainder.
  constexpr std::uint64_t divide(std::uint64_t divisor) {
    // The complement of a negative number is -1 less it, which turns rounding down into truncation.
    const std::uint64_t flip = negative() ? ~std::uint64_t{0} : 0;
    std::uint64_t rest = 0;
    for (std::size_t i = Words; i-- > 0;) {
      words[i] = divide_words(rest, words[i] ^ flip, divisor) ^ flip;
    }
    return flip != 0 ? divisor - 1 - rest : rest;
  }

  /// Of a number that is not negative.
  [[nodiscard]] constexpr int bit_width() const {
    std::size_t i = Words - 1;
    while (i > 0 && words[i] == 0) --i;
    return 64 * static_cast<int>(i + 1) - std::countl_zero(words[i]);
  }

  /// The low words of the product, with both factors read as unsigned.
  template <std::size_t Result, std::size_t Other>
  [[nodiscard]] GRIDALG_INLINE constexpr wide_int<Result> times(const wide_int<Other>& b) const {
    wide_int<Result> product{};
    GRIDALG_UNROLL
    for (std::size_t i = 0; i < Words; ++i) {
      std::uint64_t carry = 0;
      GRIDALG_UNROLL
      for (std::size_t j = 0; j < Other; ++j) {
        if (i + j >= Result) continue;
        auto [low, high] = full_product(words[i], b.words[j]);
        low += carry;
        product.words[i + j] += low;
        carry = high + (low < carry ? 1 : 0) + (product.words[i + j] < low ? 1 : 0);
      }
      if (i + Other < Result) product.words[i + Other] = carry;
    }
    return product;
  }

  friend constexpr wide_int operator*(const wide_int& a, const wide_int& b) {
    return a.template times<Words>(b);
  }

  friend constexpr bool operator==(const wide_int& a, const wide_int& b) {
    std::uint64_t differing = 0;
    GRIDALG_UNROLL
    for (std::size_t i = 0; i < Words; ++i) differing |= a.words[i] ^ b.words[i];
    return differing == 0;
  }

  friend constexpr std::strong_ordering operator<=>(const wide_int& a, const wide_int& b) {
    if (a.negative() != b.negative()) return b.negative() <=> a.negative();
    std::size_t i = Words - 1;
    while (i > 0 && a.words[i] == b.words[i]) --i;
    return a.words[i] <=> b.words[i];
  }

  // These compile to far less than they would by way of <=>.
  friend constexpr bool operator<(const wide_int& a, const wide_int& b) {
    if constexpr (Words == 2) {
      if (a.words[1] == b.words[1]) return a.words[0] < b.words[0];
      return static_cast<std::int64_t>(a.words[1]) < static_cast<std::int64_t>(b.words[1]);
    }
    return (a <=> b) < 0;
  }
  friend constexpr bool operator>(const wide_int& a, const wide_int& b) { return b < a; }
  friend constexpr bool operator<=(const wide_int& a, const wide_int& b) { return !(b < a); }
  friend constexpr bool operator>=(const wide_int& a, const wide_int& b) { return !(a < b); }

 private:
  [[nodiscard]] GRIDALG_INLINE constexpr std::uint64_t word_at(int index) const {
    if (index < 0) return 0;
    if (index < static_cast<int>(Words)) return words[static_cast<std::size_t>(index)];
    return negative() ? ~std::uint64_t{0} : 0;
  }
};

using int128 = wide_int<2>;

/// In one multiplication, where the processor has it.
GRIDALG_INLINE int128 product_of(std::int64_t a, std::int64_t b) {
#if GRIDALG_GNU && defined(__SIZEOF_INT128__)
  const __int128_t native = static_cast<__int128_t>(a) * b;
  int128 product{};
  product.words[0] = static_cast<std::uint64_t>(native);
  product.words[1] = static_cast<std::uint64_t>(native >> 64);
  return product;
#else
  return int128(a) * b;
#endif
}

}  // namespace gridalg::detail::inline numeric
