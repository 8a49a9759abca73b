// Moves a row of column counts down the grid, by comparing the rows that enter and leave with the
// pattern. No row of mismatches is stored.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/pattern/mismatches.hpp>
#include <gridalg/detail/simd/in_register.hpp>
#include <gridalg/detail/simd/scan.hpp>

namespace gridalg::detail::patterns {

struct row_change {
  compared_bytes entering;
  compared_bytes leaving;
  const std::uint8_t* from;  ///< counts, which may wrap
  std::uint8_t* to;          ///< may be `from`

  template <int N>
  [[nodiscard]] GRIDALG_INLINE simd::vec<std::uint8_t, N> counts(index_t col) const {
    return simd::load<N>(from + col) + (entering.marks<N>(col) - leaving.marks<N>(col));
  }

  /// The same where no cell is ignored.
  template <int N>
  [[nodiscard]] GRIDALG_INLINE simd::vec<std::uint8_t, N> plain_counts(index_t col) const {
    const auto minus_matches = [col](const compared_bytes& run) GRIDALG_KERNEL {
      return simd::if_equal(simd::load<N>(run.found + col), simd::load<N>(run.wanted + col),
                            simd::broadcast<N>(std::uint8_t{0xff}), {});
    };
    return simd::load<N>(from + col) + minus_matches(entering) - minus_matches(leaving);
  }
};

/// For lanes that are `value` or 0.
template <int N>
GRIDALG_INLINE bool all_lanes_are(const simd::vec<std::uint8_t, N>& bytes, std::uint8_t value) {
  const auto both = [](const auto& a, const auto& b) GRIDALG_KERNEL { return a & b; };
  return simd::fold(simd::reinterpret<std::uint64_t>(bytes), both) ==
         value * 0x0101'0101'0101'0101U;
}

// In both kernels the last vector overlaps the one before it, so it is worked out first.

template <class Change = row_change>
void slide_mismatches(const Change& change, index_t cols) {
  const auto kernel = [=]<int Bytes>() GRIDALG_KERNEL {
    const auto last = change.template counts<Bytes>(cols - Bytes);
    index_t col = 0;
    for (; change.entering.ignored == nullptr && col + Bytes < cols; col += Bytes) {
      simd::store(change.to + col, change.template plain_counts<Bytes>(col));
    }
    for (; col + Bytes < cols; col += Bytes) {
      simd::store(change.to + col, change.template counts<Bytes>(col));
    }
    simd::store(change.to + cols - Bytes, last);
  };
  if (cols >= simd::baseline) return simd::dispatch(kernel, cols);
  for (index_t col = 0; col < cols; ++col) change.to[col] = change.template counts<1>(col)[0];
}

/// The same for a pattern with two phases, whose rows repeat every two cells and so stay in
/// registers. Takes at least a baseline vector of columns, none ignored. Returns whether each
/// entering cell is either what is wanted or its `opposite`.
template <class Change = row_change>
bool slide_two_colours(const Change& change, const std::uint8_t* opposite, index_t cols) {
  const auto kernel = [=]<int Bytes>() GRIDALG_KERNEL {
    using bytes = simd::vec<std::uint8_t, Bytes>;
    struct colours {
      bytes entering, opposite, leaving;
    };
    const auto colours_at = [&](index_t col) GRIDALG_KERNEL {
      return colours{simd::load<Bytes>(change.entering.wanted + col),
                     simd::load<Bytes>(opposite + col),
                     simd::load<Bytes>(change.leaving.wanted + col)};
    };
    const bytes minus_one = simd::broadcast<Bytes>(std::uint8_t{0xff});
    bytes known = minus_one;
    const auto counts = [&](index_t col, const colours& wanted) GRIDALG_KERNEL {
      bytes found = simd::load<Bytes>(change.entering.found + col);
      simd::keep_in_register(found);
      const bytes left = simd::load<Bytes>(change.leaving.found + col);
      const bytes matches = simd::if_equal(found, wanted.entering, minus_one, {});
      known = known & (matches | simd::if_equal(found, wanted.opposite, minus_one, {}));
      return simd::load<Bytes>(change.from + col) + matches -
             simd::if_equal(left, wanted.leaving, minus_one, {});
    };
    const bytes last = counts(cols - Bytes, colours_at(cols - Bytes));
    const colours wanted = colours_at(0);
    for (index_t col = 0; col + Bytes < cols; col += Bytes) {
      simd::store(change.to + col, counts(col, wanted));
    }
    simd::store(change.to + cols - Bytes, last);
    return all_lanes_are(known, 0xff);
  };
  return simd::dispatch(kernel, cols);
}

/// Slides two colours, and returns whether each entering cell matches in just one of their phases.
/// `other` is the entering row in the other phase.
template <class Change = row_change>
bool slide_opposed(const Change& change, const compared_bytes& other, index_t cols) {
  const bool known = slide_two_colours(change, other.wanted, cols);
  const std::uint8_t* const marks = change.entering.found;
  if (other.found == marks) return known;
  // Each phase has marks of its own, which must differ everywhere.
  constexpr int lanes = simd::baseline;
  auto odd = simd::broadcast<lanes>(std::uint8_t{1});
  for (index_t col = 0; col < cols; col += lanes) {
    const index_t at = (std::min)(col, cols - lanes);
    odd = odd & (simd::load<lanes>(marks + at) + simd::load<lanes>(other.found + at));
  }
  return all_lanes_are(odd, 1);
}

}  // namespace gridalg::detail::patterns
