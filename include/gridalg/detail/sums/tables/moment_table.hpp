// Exact sums of wide integers and of their squares, in one table.
//
// An entry is a single wide_int, with the sum of the squares in its low bits and the sum of the
// numbers above them. So a corner of a rectangle is one read, and no word is left half empty.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/numeric/chained_int.hpp>
#include <gridalg/detail/sums/tables/exact_sums.hpp>
#include <gridalg/detail/sums/tables/summed_area_table.hpp>

namespace gridalg::detail::tables {

/// The population variance, from count * (sum of squares) and sum^2. Their difference must be below
/// 2^(63 * Words): in digits of 63 bits, each converts in one step, and none waits for another.
template <std::size_t Words>
GRIDALG_INLINE double variance_from(const wide_int<Words>& squares,
                                    const wide_int<Words>& squared_sum, index_t count) {
  const auto scaled = chained_int<Words>(squares) - chained_int<Words>(squared_sum);
  double total = 0;
  GRIDALG_UNROLL
  for (int shift = 0; shift < 63 * static_cast<int>(Words); shift += 63) {
    const std::uint64_t digit = scaled.template from_bit<1>(shift).words[0] << 1 >> 1;
    const double worth =
        static_cast<double>(static_cast<std::int64_t>(digit)) * power_of_two(shift);
    total = shift == 0 ? worth : total + worth;
  }
  return tables::exact_variance(total, count);
}

/// For numbers whose largest magnitude times their count lies below 2^63.
GRIDALG_INLINE double two_word_variance(index_t count, std::int64_t sum, const int128& squares) {
  return variance_from(wide_int<1>(count).times<2>(squares), product_of(sum, sum), count);
}

/// The integer significand * 2^shift.
struct shifted_word {
  std::int64_t significand;
  int shift;
};

/// The squares take SquareBits of an entry's words, and leave one to two words.
template <std::size_t Words, int SquareBits>
class moment_table {
  static constexpr int sum_bits = 64 * static_cast<int>(Words) - SquareBits;
  static constexpr std::size_t square_words = (SquareBits + 63) / 64;

 public:
  /// How many bits a grid's count of cells may have, if its numbers lie nearer to 0 than 2^bits.
  static constexpr int room_for_cells(int bits) {
    if (bits > most_bits) return -1;
    return (std::min)(SquareBits - 2 * bits, sum_bits - 1 - bits);
  }

  /// number_of(cell) gives a 64-bit integer, or a shifted_word with the least shift.
  template <class Cell, class NumberOf>
  GRIDALG_SHARED void assign(const row_source<Cell>& cells, int threads, int bits,
                             const NumberOf& number_of) {
    two_word_cells_ = bits < 63 ? highest<std::int64_t> >> bits : 0;
    const auto entries_of = [number_of](const Cell* row) {
      const auto entry_at = [number_of, row](index_t c)
                                GRIDALG_KERNEL { return entry_for(number_of(row[c])); };
      return computed_row<decltype(entry_at)>{entry_at};
    };
    entries_.assign(computed_source{cells, entries_of}, threads);
  }

  [[nodiscard]] GRIDALG_INLINE int128 sum(const rect& area) const {
    return entries_.sum(area).template from_bit<2>(SquareBits);
  }

  [[nodiscard]] GRIDALG_INLINE double variance(const rect& area, index_t count) const {
    const entry both = entries_.sum(area);
    auto squares = both.template from_bit<square_words>(0);
    squares.words[square_words - 1] &= ~std::uint64_t{0} >> (-SquareBits & 63);
    int128 sum = both.template from_bit<2>(SquareBits);
    if constexpr (square_words == 2) {
      if (count <= two_word_cells_) {
        return two_word_variance(count, static_cast<std::int64_t>(sum), squares);
      }
    }
    const std::uint64_t sign = 0 - (sum.words[1] >> 63);
    sum.words[0] ^= sign;
    sum.words[1] ^= sign;
    const auto magnitude = chained_int<2>(sum) + chained_int<2>(sign & 1);
    return tables::variance_from(wide_int<1>(count).times<square_words + 1>(squares),
                                 magnitude.times<square_words + 1>(magnitude), count);
  }

 private:
  using entry = chained_int<Words>;

  /// So that the square of a shifted_word's power of two fits a word.
  static constexpr int most_bits = 63 + 31;

  template <std::size_t Square>
  GRIDALG_INLINE static entry packed(const int128& value, const wide_int<Square>& square) {
    entry both(value.from_bit<Words>(-SquareBits));
    GRIDALG_UNROLL
    for (std::size_t i = 0; i < Square; ++i) both.words[i] |= square.words[i];
    return both;
  }

  GRIDALG_INLINE static entry entry_for(std::int64_t number) {
    return packed(number, product_of(number, number));
  }

  GRIDALG_INLINE static entry entry_for(std::uint64_t number) {
    return packed(number, wide_int<1>(number).times<2>(wide_int<1>(number)));
  }

  GRIDALG_INLINE static entry entry_for(shifted_word number) {
    const auto [significand, shift] = number;
    const std::int64_t factor = std::int64_t{1} << shift;
    const int128 square = product_of(significand, significand);
    return packed(product_of(significand, factor),
                  wide_int<1>(factor * factor).times<square_words>(square));
  }

  std::int64_t two_word_cells_ = 0;
  summed_area_table<entry> entries_;
};

/// 24 bytes a cell, for 32-bit integers and most floats: about 49 bits.
using narrow_moment_table = moment_table<3, 120>;
/// 40 bytes, for 64-bit integers and most doubles: about 85 bits.
using wide_moment_table = moment_table<5, 192>;

}  // namespace gridalg::detail::tables
