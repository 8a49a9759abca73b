// The bits of one state of the sweep, in as many words as the board needs.
//
// Bit 0 is the most significant, so that in a sorted list the masks with bit 0 clear come first.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <gridalg/grid/geometry.hpp>
#include <type_traits>
#include <vector>

namespace gridalg::detail {

inline constexpr index_t word_bits = 64;
inline constexpr std::uint64_t top_bit = std::uint64_t{1} << 63;

/// A mask whose words are counted at run time, and lie on the heap.
inline constexpr std::size_t any_words = 0;

template <std::size_t Words>
struct bit_mask {
  std::conditional_t<Words == any_words, std::vector<std::uint64_t>,
                     std::array<std::uint64_t, Words>>
      words;

  [[nodiscard]] static bit_mask zero(index_t bits) {
    bit_mask made{};
    if constexpr (Words == any_words) made.words.resize(word_of(bits - 1) + 1);
    return made;
  }

  /// A mask as wide as this one, with just its first `count` bits set.
  [[nodiscard]] bit_mask first_bits(index_t count) const {
    bit_mask made = *this;
    for (std::uint64_t& word : made.words) {
      word = count >= word_bits ? ~std::uint64_t{0} : ~(~std::uint64_t{0} >> count);
      count = count >= word_bits ? count - word_bits : 0;
    }
    return made;
  }

  /// What a copy allocates, with the heap's own overhead.
  [[nodiscard]] std::size_t heap_bytes() const {
    return Words == any_words ? (words.size() + 2) * sizeof(std::uint64_t) : 0;
  }

  /// Writes into clear bits a number whose lowest digit is bit `last`, within one word.
  void set(index_t last, std::uint64_t number = 1) {
    words[word_of(last)] |= number << bits_after(last);
  }

  [[nodiscard]] std::uint64_t get(index_t last, int digits = 1) const {
    return words[word_of(last)] >> bits_after(last) & ~std::uint64_t{0} >> (word_bits - digits);
  }

  [[nodiscard]] bool matches(const bit_mask& tested, const bit_mask& expected) const {
    std::uint64_t differing = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
      differing |= (words[i] & tested.words[i]) ^ expected.words[i];
    }
    return differing == 0;
  }

  /// Word by word, without carries between them.
  void add(const bit_mask& other) {
    for (std::size_t i = 0; i < words.size(); ++i) words[i] += other.words[i];
  }

  /// Drops bit 0 and moves the rest of `frontier`, a run of leading bits, up by one.
  void shift(const bit_mask& frontier) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      words[i] += words[i] & frontier.words[i];
      if (i + 1 < words.size()) words[i] += (words[i + 1] & frontier.words[i + 1]) >> 63;
    }
  }

  friend bool operator<(const bit_mask& a, const bit_mask& b) {
    std::size_t i = 0;
    while (i + 1 < a.words.size() && a.words[i] == b.words[i]) ++i;
    return a.words[i] < b.words[i];
  }

 private:
  static std::size_t word_of(index_t bit) {
    return Words == 1 ? 0 : static_cast<std::size_t>(bit) / word_bits;
  }
  static std::size_t bits_after(index_t bit) { return ~static_cast<std::size_t>(bit) % word_bits; }
};

/// Calls `use` with a clear mask of the narrowest type that has this many bits.
template <class Use>
auto with_mask(index_t bits, Use use) {
  if (bits <= word_bits) return use(bit_mask<1>{});
  if (bits <= 2 * word_bits) return use(bit_mask<2>{});
  if (bits <= 4 * word_bits) return use(bit_mask<4>{});
  return use(bit_mask<any_words>::zero(bits));
}

/// A move applies to the masks whose `tested` bits are as `expected`, and adds `added` to them.
template <class Mask>
struct sweep_move {
  /// The tag of a move that places no piece.
  static constexpr index_t untagged = -1;

  Mask tested;
  Mask expected;
  Mask added;
  std::int64_t cost = 0;
  index_t tag = untagged;

  /// The move that covers the current cell alone, as leaving it bare does.
  explicit sweep_move(const Mask& zero) : tested(zero), expected(zero), added(zero) { cover(0); }

  /// Also covers the cell this many steps ahead.
  void cover(index_t offset) {
    tested.set(offset);
    added.set(offset);
  }

  /// The move applies to no mask whose first word is greater.
  [[nodiscard]] std::uint64_t last_word() const { return ~tested.words[0] | expected.words[0]; }

  [[nodiscard]] bool applies_to(const Mask& mask) const { return mask.matches(tested, expected); }
};

}  // namespace gridalg::detail
