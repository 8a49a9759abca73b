// The mismatches in each column of a window's rows, in the narrowest type that holds them.
//
// Moving lanes is what limits the kernels, so they take columns in pairs, even and odd. A mask and
// a shift part a pair of bytes. Counts of 16 bits are stored apart: the even columns, then the odd.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/simd/scan.hpp>

namespace gridalg::detail::patterns {

/// One row of counts. Column has 8 or 16 bits; or 64, for plain loops.
template <class Column>
struct column_counts {
  static constexpr bool in_lanes = sizeof(Column) <= 2;
  static constexpr bool split = sizeof(Column) == 2;
  /// Holds the count of any window.
  using sum_type = simd::unsigned_of_size<2 * sizeof(Column)>;

  Column* memory;
  index_t size;  // a multiple of the widest vector, the last of which is spare

  [[nodiscard]] GRIDALG_INLINE Column* at(index_t col) const {
    return memory + (split ? (col & 1) * (size >> 1) + (col >> 1) : col);
  }

  /// The row without its first pairs of columns.
  [[nodiscard]] GRIDALG_INLINE column_counts after_pairs(index_t pairs) const {
    return {memory + (split ? pairs : 2 * pairs), size};
  }

  /// Adds signed bytes to the columns from `col` on.
  template <int N>
  GRIDALG_INLINE void add(index_t col, const simd::vec<std::uint8_t, N>& changes) const {
    if constexpr (split) {
      const auto both = simd::reinterpret<std::uint16_t>(changes);
      add_to(at(col), simd::reinterpret<Column>(simd::reinterpret<std::int16_t>(both << 8) >> 8));
      add_to(at(col + 1), simd::reinterpret<Column>(simd::reinterpret<std::int16_t>(both) >> 8));
    } else if constexpr (in_lanes) {
      add_to(at(col), changes);
    } else {
      std::int8_t bytes[static_cast<std::size_t>(N)];
      simd::store(bytes, simd::reinterpret<std::int8_t>(changes));
      GRIDALG_UNROLL
      for (int i = 0; i < N; ++i) memory[col + i] += static_cast<Column>(bytes[i]);
    }
  }

  /// Every other column, from `col` on or from the one after it.
  template <class Lane, int N, bool After>
  [[nodiscard]] GRIDALG_INLINE simd::vec<Lane, N> alternate(index_t col) const {
    if constexpr (split) {
      return simd::load_as<Lane, N>(at(col + (After ? 1 : 0)));
    } else {
      const auto both = simd::reinterpret<Lane>(simd::load<2 * N>(at(col)));
      return After ? both >> 8 : both & simd::broadcast<N>(Lane{0xff});
    }
  }

  /// The sum of the first `width` columns.
  [[nodiscard]] index_t leading_sum(index_t width) const {
    if (!split) return sum_of_run(memory, width);
    return sum_of_run(at(0), (width + 1) / 2) + sum_of_run(at(1), width / 2);
  }

  /// The first column of the first window with this sum. There must be one.
  [[nodiscard]] index_t find_window(index_t width, index_t wanted) const {
    index_t col = 0;
    for (index_t sum = leading_sum(width); sum != wanted; ++col) sum += step(col, width);
    return col;
  }

  /// What a window's sum gains when it moves right from `col`.
  [[nodiscard]] index_t step(index_t col, index_t width) const {
    return static_cast<index_t>(*at(col + width)) - static_cast<index_t>(*at(col));
  }

 private:
  template <int N>
  GRIDALG_INLINE static void add_to(Column* to, const simd::vec<Column, N>& more) {
    simd::store(to, simd::load<N>(to) + more);
  }

  GRIDALG_SHARED static index_t sum_of_run(const Column* first, index_t count) {
    index_t i = 0;
    index_t sum = 0;
    if constexpr (in_lanes) {
      constexpr int lanes = simd::lanes<sum_type, simd::baseline>;
      const auto low_half = simd::broadcast<lanes>(sum_type{highest<Column>});
      simd::vec<sum_type, lanes> sums;
      for (; i + 2 * lanes <= count; i += 2 * lanes) {
        const auto both = simd::reinterpret<sum_type>(simd::load<2 * lanes>(first + i));
        sums = sums + ((both & low_half) + (both >> 8 * sizeof(Column)));
      }
      sum = static_cast<index_t>(simd::prefix_sums(sums)[lanes - 1]);
    }
    for (; i < count; ++i) sum += static_cast<index_t>(first[i]);
    return sum;
  }
};

/// Rows of column_counts, whose type is chosen as the program runs. So what is built on the kernels
/// is compiled once, and not once for each type.
class count_rows {
 public:
  /// The counts are left unset.
  count_rows(index_t rows, index_t cols, shape window)
      : column_bytes_(column_bytes(window)),
        size_((ceil_div(cols, index_t{simd::widest}) + 1) * simd::widest),
        bytes_(rows * row_bytes()) {}

  /// The size of the narrowest column_counts for this window.
  static int column_bytes(shape window) {
    const auto area = static_cast<std::uint64_t>(window.rows * window.cols);
    if (std::endian::native != std::endian::little) return 8;
    if (window.rows <= 0xff && area <= 0xffff) return 1;
    return window.rows <= 0xffff && area <= 0xffff'ffff ? 2 : 8;
  }

  /// Returns use(the column_counts of one row).
  template <class Use>
  auto with(index_t row, const Use& use) {
    void* const first = bytes_.data() + row * row_bytes();
    if (column_bytes_ == 1) return use(as<std::uint8_t>(first));
    if (column_bytes_ == 2) return use(as<std::uint16_t>(first));
    return use(as<std::uint64_t>(first));
  }

  void clear() { std::memset(bytes_.data(), 0, static_cast<std::size_t>(bytes_.size())); }

  void copy(index_t row, const count_rows& from, index_t its_row) {
    std::memcpy(bytes_.data() + row * row_bytes(), from.bytes_.data() + its_row * row_bytes(),
                static_cast<std::size_t>(row_bytes()));
  }

 private:
  [[nodiscard]] index_t row_bytes() const { return size_ * column_bytes_; }

  template <class Column>
  column_counts<Column> as(void* first) const {
    return {static_cast<Column*>(first), size_};
  }

  int column_bytes_;
  index_t size_;
  buffer<std::uint8_t> bytes_;
};

}  // namespace gridalg::detail::patterns
