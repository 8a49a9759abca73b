// A bit for each cell of a mask, or for each edge between cells, in rows of whole words. The first
// column is the lowest bit. The last word of a row has at least one bit to spare.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/bit_words.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/metered_vector.hpp>

namespace gridalg::detail::partition::fewest {

using word = std::uint64_t;
inline constexpr index_t word_bits = marks_in_word;

/// All clear at first. The rows just before and after it may be read, and so may the word before
/// any row.
class bit_rows {
 public:
  bit_rows(shape size, budget& work)
      : size_(size),
        words_(size.cols / word_bits + 1),
        bits_(static_cast<std::size_t>((size.rows + 2) * words_ + 1), work) {}

  [[nodiscard]] shape size() const { return size_; }
  [[nodiscard]] index_t words() const { return words_; }
  word* operator[](index_t row) { return bits_.data() + 1 + (row + 1) * words_; }
  const word* operator[](index_t row) const { return bits_.data() + 1 + (row + 1) * words_; }

 private:
  shape size_;
  index_t words_;
  metered_vector<word> bits_;
};

/// For each bit of a row's word, the one in the column before. At the row's start that is a spare
/// bit.
inline word before(const word* row, index_t at) {
  return row[at] << 1 | row[at - 1] >> (word_bits - 1);
}

template <class Flag>
bit_rows packed(const row_source<Flag>& mask, budget& work) {
  const auto [rows, cols] = mask.size();
  bit_rows cells(mask.size(), work);
  row_reader<Flag> read(mask);
  std::array<std::uint8_t, word_bits> last{};  // the end of a row, and then zeros
  for (index_t row = 0; row < rows; ++row) {
    work.spend(static_cast<std::uint64_t>(cols / 8 + 1));
    const auto* const marks = reinterpret_cast<const std::uint8_t*>(read(row));
    const index_t whole = cols / word_bits;
    for (index_t at = 0; at < whole; ++at) cells[row][at] = packed_marks(marks + at * word_bits);
    std::copy_n(marks + whole * word_bits, cols % word_bits, last.data());
    cells[row][whole] = packed_marks(last.data());
  }
  return cells;
}

}  // namespace gridalg::detail::partition::fewest
