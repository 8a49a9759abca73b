// The bits of one state of the sweep, in as many words as the board needs.
//
// Bit 0 is the most significant, so that in a sorted list the masks with bit 0 clear come first.
// A mask is plain words in some larger array. Only inner loops are compiled for a number of words.
#pragma once

#include <array>
#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/tiling/model/bit_grid.hpp>

namespace gridalg::detail::tiling::sweep {

constexpr std::size_t words_for(index_t bits) {
  return static_cast<std::size_t>((bits - 1) / word_bits + 1);
}

/// Writes into clear bits a number whose lowest digit is bit `last`, within one word.
inline void set_bits(word* mask, index_t last, word number = 1) {
  mask[last >> 6] |= number << (~last & 63);
}

inline word get_bits(const word* mask, index_t last, int digits) {
  return mask[last >> 6] >> (~last & 63) & ~word{0} >> (word_bits - digits);
}

inline void set_leading_bits(word* mask, index_t count) {
  for (; count > 0; count -= word_bits) *mask++ = leading_bits(count);
}

/// The number of words is known only at run time.
inline constexpr std::size_t any_words = 0;

/// The operations on masks of one length. An operand is a pointer to words, or what held() gives.
template <std::size_t Words>
struct mask_width {
  static constexpr bool is_long = Words == any_words;

  std::size_t count = Words;

  [[nodiscard]] constexpr std::size_t words() const { return is_long ? count : Words; }

  /// A short mask is copied, so that it stays in registers whatever a loop stores.
  GRIDALG_INLINE static auto held(const word* mask) {
    if constexpr (is_long) {
      return mask;
    } else {
      std::array<word, Words> copy;
      for (std::size_t i = 0; i < Words; ++i) copy[i] = mask[i];
      return copy;
    }
  }

  GRIDALG_INLINE bool matches(const word* mask, const auto& tested, const auto& expected) const {
    word differing = 0;
    for (std::size_t i = 0; i < words() && (!is_long || differing == 0); ++i)
      differing |= (mask[i] & tested[i]) ^ expected[i];
    return differing == 0;
  }

  /// Word by word, without carries between them.
  GRIDALG_INLINE void add(const word* mask, const auto& added, word* sum) const {
    for (std::size_t i = 0; i < words(); ++i) sum[i] = mask[i] + added[i];
  }

  /// Drops bit 0 and moves the rest of `frontier`, a run of leading bits, up by one.
  GRIDALG_INLINE void shift(const word* mask, const auto& frontier, word* to) const {
    word carry = 0;
    for (std::size_t i = words(); i-- > 0;) {
      const word moving = mask[i] & frontier[i];
      to[i] = mask[i] + moving + carry;
      carry = moving >> 63;
    }
  }

  /// The word that decides the order of two masks: the first that differs, or else the last.
  GRIDALG_INLINE std::size_t deciding_word(const word* a, const word* b) const {
    std::size_t i = 0;
    while (i + 1 < words() && a[i] == b[i]) ++i;
    return i;
  }
};

template <std::size_t Known = any_words, class Use>
GRIDALG_INLINE auto with_width(std::size_t words, const Use& use) {
  if constexpr (Known != any_words) {
    return use(mask_width<Known>{});
  } else {
    if (words == 1) return use(mask_width<1>{});
    if (words == 2) return use(mask_width<2>{});
    return use(mask_width<any_words>{words});
  }
}

}  // namespace gridalg::detail::tiling::sweep
