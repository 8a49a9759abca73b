// Tells in O(1) how often the sum of a rectangle wrapped, in a table whose entries are too narrow.
//
// A wrapping table gives each sum modulo 2^n, and an estimate within 2^(n-1) tells the rest. The
// estimate comes from anchors: the high bits of the true prefix sums, kept on every `spacing`th row
// and column only. They give the prefix sum at any corner but for the cells between it and the
// anchor lines above and to its left, which are fewer than spacing^2.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/simd/dispatch.hpp>
#include <gridalg/detail/sums/tables/storage.hpp>
#include <limits>
#include <type_traits>

namespace gridalg::detail::tables {

/// Word is the unsigned type of the entries.
template <class Word>
class anchors {
 public:
  /// Starts on a grid whose cells lie in [-2^bits, 2^bits), with four of Word's bits to spare. A
  /// sum of up to 2^direct_bits cells must need no anchors.
  GRIDALG_INLINE void prepare(shape size, int bits, int direct_bits) {
    direct_cells_ = direct_bits < std::numeric_limits<index_t>::digits ? index_t{1} << direct_bits
                                                                       : highest<index_t>;
    if (size.rows * size.cols > direct_cells_) return allocate(size, bits);
    if (!needed()) return;
    unnoted_rows_ = -1;
    above_ = {};
    beside_ = {};
  }

  /// The most cells whose sum cannot wrap.
  [[nodiscard]] index_t direct_cells() const { return direct_cells_; }

  /// Takes a row of the table while it is in the cache: its entries from 1 on lie `step` apart.
  GRIDALG_INLINE void note_row(index_t row, const Word* entries, index_t step = 1) {
    if ((row & unnoted_rows_) == 0) note(row, entries, step);
  }

  /// Call once all rows from 1 on are noted.
  GRIDALG_INLINE void finish() {
    if (needed()) unwrap_all();
  }

  /// The true sum of a rectangle of more than direct_cells, less its wrapped sum read as signed, in
  /// units of 2^n.
  [[nodiscard]] GRIDALG_INLINE std::int32_t wraps(const rect& area, Word wrapped) const {
    const index_t left = area.col;
    const index_t right = left + area.cols;
    const auto strip_above = [&](index_t row) GRIDALG_KERNEL {
      const coarse* above = above_.data() + (row >> spacing_bits_) * lines_.cols;
      const coarse* beside = beside_.data() + row * anchor_cols_;
      return (above[right] - above[left]) +
             (beside[right >> spacing_bits_] - beside[left >> spacing_bits_]);
    };
    const coarse estimate = strip_above(area.row + area.rows) - strip_above(area.row);
    const auto low =
        static_cast<coarse>(static_cast<std::make_signed_t<Word>>(wrapped) >> unit_bits);
    return static_cast<std::int32_t>(estimate - low + half_wrap) >> shared_bits;
  }

 private:
  /// A prefix sum in units of 2^unit_bits, rounded down.
  using coarse = std::uint32_t;

  static constexpr int word_bits = std::numeric_limits<Word>::digits;
  /// An anchor has this many bits in common with an entry. Rounding costs an estimate under 8
  /// units, which is then a quarter of what it may be off by.
  static constexpr int shared_bits = 6;
  static constexpr int unit_bits = word_bits - shared_bits;
  static constexpr coarse half_wrap = 1U << (shared_bits - 1);

  static coarse top_bits(Word entry) { return static_cast<coarse>(entry >> unit_bits); }

  [[nodiscard]] bool needed() const { return unnoted_rows_ != -1; }

  GRIDALG_SHARED void allocate(shape size, int bits) {
    require_cell_bits(size, unit_bits + 31 - bits);
    // The four corners together leave out under 4 * spacing^2 cells, which is a quarter of a wrap.
    spacing_bits_ = (word_bits - bits - 4) / 2;
    lines_ = {lines_across(size.rows), lines_across(size.cols)};
    // In a grid that is too thin for an anchor column, all rows share one zero.
    const bool thin = size.cols >> spacing_bits_ == 0;
    anchor_cols_ = thin ? 0 : (size.cols >> spacing_bits_) + 1;
    unnoted_rows_ = thin ? (index_t{1} << spacing_bits_) - 1 : 0;
    resize_for_overwrite(beside_, checked_area({lines_.rows, anchor_cols_}, "table") + 1);
    beside_[0] = 0;
    resize_for_overwrite(above_, checked_area({anchor_rows(), lines_.cols}, "table"));
  }

  [[nodiscard]] index_t anchor_rows() const { return ((lines_.rows - 1) >> spacing_bits_) + 1; }

  GRIDALG_SHARED void note(index_t row, const Word* entries, index_t step) {
    const auto copy = [=](coarse* line, index_t count, int shift) {
      for (index_t i = 1; i < count; ++i) line[i] = top_bits(entries[((i << shift) - 1) * step]);
    };
    copy(beside_.data() + row * anchor_cols_, anchor_cols_, spacing_bits_);
    if (row >> spacing_bits_ << spacing_bits_ == row) {
      copy(above_.data() + (row >> spacing_bits_) * lines_.cols, lines_.cols, 0);
    }
  }

  GRIDALG_SHARED void unwrap_all() {
    const index_t cols = lines_.cols;
    std::fill_n(above_.data(), cols, 0);
    for (index_t i = 1; i < anchor_rows(); ++i) {
      coarse* line = above_.data() + i * cols;
      unwrap<true>(line - cols, line, cols);
    }
    if (anchor_cols_ == 0) return;
    // Upwards, so that each anchor row is cleared after the rows that need it.
    std::fill_n(beside_.data(), anchor_cols_, 0);
    for (index_t row = lines_.rows - 1; row > 0; --row) {
      const index_t top = row >> spacing_bits_ << spacing_bits_;
      unwrap<false>(beside_.data() + top * anchor_cols_, beside_.data() + row * anchor_cols_,
                    anchor_cols_);
    }
  }

  /// Turns a line of top_bits into the true sums from the left edge, of the cells between it and
  /// the `top` line; or with those above too. From one anchor to the next lie too few cells to
  /// wrap.
  template <bool WithTop>
  static void unwrap(const coarse* top, coarse* line, index_t count) {
    coarse strip = line[0] = 0;
    coarse previous = 0;
    for (index_t i = 1; i < count; ++i) {
      const coarse wrapped = line[i] - top[i];
      strip += (wrapped - previous + half_wrap) % (2 * half_wrap) - half_wrap;
      previous = wrapped;
      line[i] = WithTop ? top[i] + strip : strip;
    }
  }

  index_t direct_cells_ = 0;
  int spacing_bits_ = 0;
  index_t anchor_cols_ = 0;
  index_t unnoted_rows_ = -1;  // a row with any of these bits has no anchors
  shape lines_;
  buffer<coarse> above_;   // the prefix sums along each anchor row
  buffer<coarse> beside_;  // along each anchor column, less those at the anchor row above
};

}  // namespace gridalg::detail::tables
