// Exact sums of any rectangle in O(1), from a table whose entries are too narrow to hold them.
//
// A wrapping table gives each sum modulo 2^n, which is the sum itself for small rectangles. For
// larger ones an estimate within 2^(n-1) tells how often it wrapped. The estimate comes from
// anchors: true prefix sums, kept on every `spacing`th row and column only. They give the prefix
// sum at any corner but for the cells between it and the anchor lines above and to its left, which
// are fewer than spacing^2.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/sums/tables/summed_area_table.hpp>
#include <limits>
#include <type_traits>

namespace gridalg::detail::tables {

/// Direct is an integer as wide as the entries, signed if a cell can be negative. Total is a signed
/// one that holds any sum.
template <class Direct, class Total>
class anchored_table {
 public:
  /// There must be cells, each in [-2^bits, 2^bits), and Direct must have three bits to spare.
  template <class Source, class T = typename Source::value_type>
  void assign(const Source& cells, int threads, int bits = std::numeric_limits<T>::digits) {
    const int room = std::numeric_limits<Direct>::digits - bits;
    direct_cells_ =
        room < std::numeric_limits<index_t>::digits ? index_t{1} << room : highest<index_t>;
    // Of a rectangle's four corners, each estimate is short by under spacing^2 cells. Two count
    // for the sum and two against, so cells that cannot be negative leave one more bit of room.
    const int spare_bits = std::numeric_limits<signed_entry>::digits - bits;
    spacing_bits_ = (spare_bits - (std::is_signed_v<T> ? 2 : 1)) / 2;
    const auto [rows, cols] = cells.size();
    const bool wraps = !is_direct({0, 0, rows, cols});
    anchor_cols_ = wraps ? (cols >> spacing_bits_) + 1 : 0;
    resize_for_overwrite(beside_, checked_area({lines_across(rows), anchor_cols_}, "table"));

    // The anchor columns are copied while each row is in the cache, and unwrapped afterwards.
    const auto copy_anchors = [copies = beside_.data(), count = anchor_cols_,
                               shift = spacing_bits_](index_t row, const entry* entries) {
      for (index_t i = 1; i < count; ++i) copies[row * count + i] = entries[(i << shift) - 1];
    };
    sums_.assign(cells, threads, copy_anchors);
    if (wraps) place_anchors();
  }

  [[nodiscard]] index_t direct_cells() const { return direct_cells_; }

  /// Whether the entries alone give the sum.
  [[nodiscard]] bool is_direct(const rect& area) const {
    return area.rows * area.cols <= direct_cells_;
  }

  [[nodiscard]] Direct direct_sum(const rect& area) const {
    return static_cast<Direct>(sums_.sum(area));
  }

  [[nodiscard]] Total sum(const rect& area) const {
    return is_direct(area) ? Total(direct_sum(area)) : anchored_sum(area);
  }

 private:
  using entry = std::make_unsigned_t<Direct>;
  using signed_entry = std::make_signed_t<Direct>;

  [[nodiscard]] Total anchored_sum(const rect& area) const {
    const index_t bottom = area.row + area.rows;
    const index_t right = area.col + area.cols;
    const Total guess = (estimate(bottom, right) - estimate(bottom, area.col)) -
                        (estimate(area.row, right) - estimate(area.row, area.col));
    return guess + static_cast<signed_entry>(sums_.sum(area) - static_cast<entry>(guess));
  }

  [[nodiscard]] Total estimate(index_t row, index_t col) const {
    return above_[(row >> spacing_bits_) * (sums_.size().cols + 1) + col] +
           beside_[row * anchor_cols_ + (col >> spacing_bits_)];
  }

  void place_anchors() {
    const auto [rows, cols] = sums_.size();
    const index_t spacing = index_t{1} << spacing_bits_;
    const index_t anchor_rows = rows / spacing + 1;
    resize_for_overwrite(above_, anchor_rows * (cols + 1));
    std::fill_n(above_.data(), cols + 1, Total{});
    for (index_t i = 1; i < anchor_rows; ++i) {
      Total* line = above_.data() + i * (cols + 1);
      unwrap(sums_.row((i - 1) * spacing), sums_.row(i * spacing), cols + 1, line);
      for (index_t col = 0; col <= cols; ++col) line[col] += line[col - (cols + 1)];
    }
    // Upwards, so that each anchor row is unwrapped after the rows that need it.
    std::fill_n(beside_.data(), anchor_cols_, Total{});
    for (index_t row = rows; row > 0; --row) {
      Total* line = beside_.data() + row * anchor_cols_;
      unwrap(beside_.data() + (row & -spacing) * anchor_cols_, line, anchor_cols_, line);
    }
  }

  /// The true sums between two rows of wrapped entries, from the left edge to each. The cells from
  /// one entry to the next must be few enough for a direct sum.
  template <class Wrapped>
  static void unwrap(const Wrapped* top, const Wrapped* bottom, index_t count, Total* sums) {
    Total sum = sums[0] = Total{};
    entry previous = 0;
    for (index_t i = 1; i < count; ++i) {
      const auto wrapped =
          static_cast<entry>(static_cast<entry>(bottom[i]) - static_cast<entry>(top[i]));
      sums[i] = sum += static_cast<Direct>(wrapped - previous);
      previous = wrapped;
    }
  }

  summed_area_table<entry> sums_;
  index_t direct_cells_ = 0;
  int spacing_bits_ = 0;
  index_t anchor_cols_ = 0;
  buffer<Total> above_;   // the prefix sums along each anchor row
  buffer<Total> beside_;  // along each anchor column, less those at the anchor row above
};

/// 4 bytes a cell for cells of up to 16 bits, 8 for 32 bits and 16 for 64. Sums of 16-bit cells
/// pass 64 bits only in a table of 512 TiB.
template <class Cell>
using integer_table = std::conditional_t<
    sizeof(Cell) <= 2,
    anchored_table<std::conditional_t<std::is_signed_v<Cell>, std::int32_t, std::uint32_t>,
                   std::int64_t>,
    std::conditional_t<sizeof(Cell) == 4, anchored_table<std::int64_t, int128>,
                       summed_area_table<int128>>>;

}  // namespace gridalg::detail::tables
