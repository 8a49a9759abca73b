// Counts the cells that are NaN or infinite, apart from the sums of all the others.
#pragma once

#include <cstdint>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/sums/tables/summed_area_table.hpp>

namespace gridalg::detail::tables {

/// Infinity is marked 1 and minus infinity 2^32, so that one sum counts both. NaN gets both marks,
/// since it is their sum.
template <class Float>
class not_finite_table {
 public:
  /// The counts are right for a grid of fewer than 2^mark_bits cells.
  static constexpr int mark_bits = 32;

  GRIDALG_SHARED void assign(const row_source<Float>& cells, int threads) {
    marks_.assign(computed_source{cells, [](const Float* row) { return mark_row{row}; }}, threads);
  }

  void clear() {
    if (!empty()) marks_ = {};
  }

  [[nodiscard]] bool empty() const { return marks_.size().rows == 0; }

  /// The sum of a rectangle's cells that are not finite: 0 if there are none.
  [[nodiscard]] double sum(const rect& area) const {
    if (empty()) return 0;
    const std::uint64_t marks = marks_.sum(area);
    constexpr double sums[]{0, plus_infinity, -plus_infinity, quiet_nan};
    return sums[(marks << mark_bits != 0 ? 1 : 0) + (marks >> mark_bits != 0 ? 2 : 0)];
  }

 private:
  struct mark_row {
    const Float* cells;

    template <int N>
    [[nodiscard]] GRIDALG_INLINE simd::vec<std::uint64_t, N> lanes(index_t c) const {
      const auto values = simd::load_as<double, N>(cells + c);
      const auto unless_less = [](const auto& a, const auto& b, int bit) GRIDALG_KERNEL {
        const auto mark = simd::reinterpret<double>(simd::broadcast<N>(std::uint64_t{1} << bit));
        return simd::bits_of(simd::if_less(a, b, simd::vec<double, N>(), mark));
      };
      return unless_less(values, simd::broadcast<N>(plus_infinity), 0) |
             unless_less(simd::broadcast<N>(-plus_infinity), values, mark_bits);
    }

    GRIDALG_INLINE std::uint64_t operator[](index_t c) const { return lanes<1>(c)[0]; }
  };

  summed_area_table<std::uint64_t> marks_;
};

}  // namespace gridalg::detail::tables
