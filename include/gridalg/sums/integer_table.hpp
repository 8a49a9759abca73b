// Exact sums of any rectangle in O(1), from a table whose entries are too narrow to hold them.
//
// A wrapping corner_table gives each sum modulo 2^n, which is the sum itself for small rectangles.
// For larger ones an estimate within 2^(n-1) tells how often it wrapped. The estimate comes from
// anchors: true prefix sums, kept on every `spacing`th row and column only. They give the prefix
// sum at any corner but for the cells between it and the anchor lines above and to its left, which
// are fewer than spacing^2.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/wide_int.hpp>
#include <gridalg/sums/corner_table.hpp>
#include <limits>
#include <type_traits>

namespace gridalg::detail {

/// Entry is an unsigned integer, and Total a signed one that holds any sum.
template <class Entry, class Total>
class anchored_table {
 public:
  /// There must be cells, each in [-2^bits, 2^bits), and Entry must have three bits to spare.
  template <class Source, class T = typename Source::value_type>
  void assign(const Source& cells, int threads, int bits = std::numeric_limits<T>::digits) {
    corners_.assign(cells, threads);
    const int spare_bits = std::numeric_limits<signed_entry>::digits - bits;
    direct_cells_ = std::uint64_t{1} << spare_bits;
    // Of a rectangle's four corners, each estimate is short by under spacing^2 cells. Two count
    // for the sum and two against, so cells that cannot be negative leave a bit more room.
    spacing_bits_ = (spare_bits - (std::is_signed_v<T> ? 2 : 1)) / 2;
    if (!is_direct({0, 0, cells.size().rows, cells.size().cols})) place_anchors();
  }

  /// Whether the entries alone give the sum. It is false for an empty rectangle.
  [[nodiscard]] bool is_direct(const rect& area) const {
    return static_cast<std::uint64_t>(area.rows * area.cols - 1) < direct_cells_;
  }

  [[nodiscard]] std::make_signed_t<Entry> direct_sum(const rect& area) const {
    return static_cast<signed_entry>(corners_.sum(area));
  }

  /// The rectangle must lie inside and not be empty.
  [[nodiscard]] Total total(const rect& area) const {
    return is_direct(area) ? Total(direct_sum(area)) : anchored_sum(area);
  }

 private:
  using signed_entry = std::make_signed_t<Entry>;

  [[nodiscard]] Total anchored_sum(const rect& area) const {
    const index_t bottom = area.row + area.rows;
    const index_t right = area.col + area.cols;
    const Total guess = (estimate(bottom, right) - estimate(bottom, area.col)) -
                        (estimate(area.row, right) - estimate(area.row, area.col));
    return guess + static_cast<signed_entry>(corners_.sum(area) - static_cast<Entry>(guess));
  }

  [[nodiscard]] Total estimate(index_t row, index_t col) const {
    return above_[(row >> spacing_bits_) * (corners_.size().cols + 1) + col] +
           beside_[row * anchor_cols_ + (col >> spacing_bits_)];
  }

  void place_anchors() {
    const auto [rows, cols] = corners_.size();
    const index_t spacing = index_t{1} << spacing_bits_;
    const index_t anchor_rows = rows / spacing + 1;
    anchor_cols_ = cols / spacing + 1;
    resize_for_overwrite(above_, anchor_rows * (cols + 1));
    resize_for_overwrite(beside_, (rows + 1) * anchor_cols_);

    std::fill_n(above_.data(), cols + 1, Total{});
    for (index_t i = 1; i < anchor_rows; ++i) {
      Total* line = above_.data() + i * (cols + 1);
      Total strip = line[0] = Total{};
      for (index_t col = 1; col <= cols; ++col) {
        strip += direct_sum({(i - 1) * spacing, col - 1, spacing, 1});
        line[col] = line[col - (cols + 1)] + strip;
      }
    }
    for (index_t row = 0; row <= rows; ++row) {
      Total* line = beside_.data() + row * anchor_cols_;
      const index_t below_anchor = row & (spacing - 1);
      Total strip = line[0] = Total{};
      for (index_t j = 1; j < anchor_cols_; ++j) {
        strip += direct_sum({row - below_anchor, (j - 1) * spacing, below_anchor, spacing});
        line[j] = strip;
      }
    }
  }

  corner_table<Entry> corners_;
  std::uint64_t direct_cells_ = 0;
  int spacing_bits_ = 0;
  index_t anchor_cols_ = 0;
  buffer<Total> above_;   // the prefix sums along each anchor row
  buffer<Total> beside_;  // along each anchor column, less those at the anchor row above
};

/// A table whose entries hold any sum, with the interface of anchored_table.
template <class Total>
class wide_table {
 public:
  template <class Source>
  void assign(const Source& cells, int threads) {
    corners_.assign(cells, threads);
  }

  [[nodiscard]] Total total(const rect& area) const { return corners_.sum(area); }

 private:
  corner_table<Total> corners_;
};

/// 4 bytes a cell for cells of up to 16 bits, 8 for 32 bits and 16 for 64. Sums of 16-bit cells
/// pass 64 bits only in a table of 512 TiB.
template <class Cell>
using integer_table =
    std::conditional_t<sizeof(Cell) <= 2, anchored_table<std::uint32_t, std::int64_t>,
                       std::conditional_t<sizeof(Cell) == 4, anchored_table<std::uint64_t, int128>,
                                          wide_table<int128>>>;

}  // namespace gridalg::detail
