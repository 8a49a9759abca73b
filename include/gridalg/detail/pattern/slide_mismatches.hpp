// Moves a row of column counts down the grid, by comparing the rows that enter and leave with the
// pattern. No row of mismatches is stored.
#pragma once

#include <cstdint>
#include <gridalg/detail/pattern/column_counts.hpp>
#include <gridalg/detail/simd/scan.hpp>

namespace gridalg::detail::patterns {

/// A row in one phase: a cell is a mismatch where the two differ.
struct compared_row {
  const std::uint8_t* found = nullptr;
  const std::uint8_t* wanted = nullptr;

  [[nodiscard]] int matches(index_t col) const { return found[col] == wanted[col] ? 1 : 0; }

  /// The same for N cells.
  template <int N>
  [[nodiscard]] GRIDALG_INLINE simd::vec<std::uint8_t, N> matches(
      index_t col, const simd::vec<std::uint8_t, N>& one) const {
    return simd::if_equal(simd::load<N>(found + col), simd::load<N>(wanted + col), one, {});
  }
};

struct row_change {
  compared_row entering;
  compared_row leaving;
  compared_row opposite;  ///< null, or the entering row in the pattern's other phase

  /// What N columns gain. Clears the lanes of `opposed` whose cells match in both phases or
  /// neither.
  template <int N>
  GRIDALG_INLINE simd::vec<std::uint8_t, N> gains(index_t col,
                                                  const simd::vec<std::uint8_t, N>& one,
                                                  simd::vec<std::uint8_t, N>& opposed) const {
    const auto matching = entering.matches(col, one);
    if (opposite.found != nullptr) opposed = opposed & (opposite.matches(col, one) + matching);
    return leaving.matches(col, one) - matching;
  }
};

/// Returns whether every entering cell matches in just one of the two phases, if there are two.
template <class Column>
bool slide_mismatches(column_counts<Column> columns, index_t count, const row_change& change) {
  const auto kernel = [=]<int Bytes>() GRIDALG_KERNEL {
    const auto one = simd::broadcast<Bytes>(std::uint8_t{1});
    auto opposed = one;
    index_t col = 0;
    for (; col + Bytes <= count; col += Bytes) columns.add(col, change.gains(col, one, opposed));
    if (col < count) {  // the last vector overlaps the one before it
      const auto gains = change.gains(count - Bytes, one, opposed);
      columns.add(count - Bytes, gains - simd::first_lanes(gains, col + Bytes - count));
    }
    return change.opposite.found == nullptr || simd::smallest_lane(opposed) != 0;
  };
  constexpr int widest = column_counts<Column>::in_lanes ? simd::widest : simd::baseline;
  if (count >= simd::baseline) return simd::dispatch<widest>(kernel, count);

  const auto [entering, leaving, opposite] = change;
  bool opposed = true;
  for (index_t col = 0; col < count; ++col) {
    const int matching = entering.matches(col);
    if (opposite.found != nullptr) opposed &= opposite.matches(col) != matching;
    *columns.at(col) += static_cast<Column>(leaving.matches(col) - matching);
  }
  return opposed;
}

}  // namespace gridalg::detail::patterns
