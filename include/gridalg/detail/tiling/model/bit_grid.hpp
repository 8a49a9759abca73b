// A board's free cells, a bit each. A cell's position is row * cols + col, and of the 64 positions
// in a word the first is the most significant bit.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::tiling {

using word = std::uint64_t;

inline constexpr index_t word_bits = 64;
inline constexpr word top_bit = word{1} << 63;

/// A word with its first `count` bits set: none if that is below 0, and all from 64 on.
constexpr word leading_bits(index_t count) {
  return count >= word_bits ? ~word{0} : ~(~word{0} >> (std::max)(count, index_t{0}));
}

/// The 64 bits from this position on, which may be negative. Reads two words.
inline word bits_from(const word* words, index_t position) {
  words += position >> 6;
  const auto shift = static_cast<int>(position & 63);
  return words[0] << shift | words[1] >> 1 >> (63 - shift);
}

class bit_grid {
 public:
  /// The size must have passed checked_area.
  GRIDALG_SHARED bit_grid(shape size, bool all_free, budget& work) : size_(size), words_(work) {
    const auto whole = static_cast<std::size_t>(positions() / word_bits);
    words_.reserve(whole + 2);
    words_.resize(whole, all_free ? ~word{0} : 0);
    words_.push_back(all_free ? leading_bits(positions() % word_bits) : 0);
    words_.push_back(0);
    free_cells_ = all_free ? positions() : 0;
  }

  [[nodiscard]] shape size() const { return size_; }
  [[nodiscard]] index_t positions() const { return size_.rows * size_.cols; }
  [[nodiscard]] index_t free_cells() const { return free_cells_; }
  [[nodiscard]] bool is_full() const { return free_cells_ == positions(); }

  bool operator[](index_t position) const {
    return (words_.data()[position >> 6] & top_bit >> (position & 63)) != 0;
  }

  /// The 64 cells from this position on. Those past the end are not free.
  [[nodiscard]] word ahead(index_t position) const { return bits_from(words_.data(), position); }

  /// Frees cells that were not free, from this position on.
  void add(index_t position, word bits) {
    word* first = words_.data() + (position >> 6);
    const auto shift = static_cast<int>(position & 63);
    first[0] |= bits >> shift;
    first[1] |= bits << 1 << (63 - shift);
    free_cells_ += std::popcount(bits);
  }

  /// The least rectangle that holds every free cell.
  [[nodiscard]] GRIDALG_SHARED rect free_box() const {
    if (free_cells_ == 0) return {};
    if (is_full()) return {0, 0, size_.rows, size_.cols};
    cell first{size_.rows, size_.cols};
    cell end;
    for_each_word_of({0, 0, size_.rows, size_.cols}, [&](cell start, word bits) {
      if (bits == 0) return;
      first = {(std::min)(first.row, start.row),
               (std::min)(first.col, start.col + std::countl_zero(bits))};
      end = {start.row + 1, (std::max)(end.col, start.col + word_bits - std::countr_zero(bits))};
    });
    return {first.row, first.col, end.row - first.row, end.col - first.col};
  }

  /// Becomes a rectangle that holds all its free cells, with its rows as columns if asked.
  GRIDALG_SHARED void crop(const rect& box, bool transpose) {
    const shape size = transpose ? shape{box.cols, box.rows} : shape{box.rows, box.cols};
    if (is_full() || (size == size_ && !transpose)) {
      size_ = size;
      return;
    }
    bit_grid part(size, false, words_.work());
    for_each_word_of(box, [&](cell start, word bits) {
      if (!transpose) return part.add(start.row * size.cols + start.col, bits);
      for (; bits != 0; bits <<= 1, ++start.col) {
        part.add(start.col * size.cols + start.row, bits & top_bit);
      }
    });
    *this = std::move(part);
  }

 private:
  /// Calls visit(start, bits) for up to 64 cells of a row at a time. `start` is within the box.
  template <class Visit>
  void for_each_word_of(const rect& box, Visit visit) const {
    for (index_t row = 0; row < box.rows; ++row) {
      for (index_t col = 0; col < box.cols; col += word_bits) {
        words_.work().pace(word_bits);
        const index_t position = (box.row + row) * size_.cols + box.col + col;
        visit(cell{row, col}, ahead(position) & leading_bits(box.cols - col));
      }
    }
  }

  shape size_;
  index_t free_cells_ = 0;
  metered_vector<word> words_;
};

}  // namespace gridalg::detail::tiling
