// An exact table for each digit of a grid of floats, and one that counts the cells without digits.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <gridalg/detail/sums/tables/digit_plan.hpp>
#include <gridalg/detail/sums/tables/integer_table.hpp>
#include <utility>

namespace gridalg::detail::tables {

/// Infinity is marked 1 and minus infinity 2^32, so one sum counts both in a grid of fewer cells
/// than that. NaN gets both marks, since it is their sum.
inline constexpr int mark_bits = 32;

/// One digit of each cell, or past the plan's last place its mark, as a source for
/// summed_area_table. They are computed as they are summed, so that reading the cells overlaps with
/// writing the table.
template <class Float>
struct digit_source {
  using value_type = std::int64_t;

  const row_source<Float>& cells;
  const digit_plan& plan;
  std::size_t index;
  double rounder;

  struct row {
    const Float* cells;
    digit_source digits;

    template <int N>
    [[nodiscard]] GRIDALG_INLINE simd::vec<std::uint64_t, N> lanes(index_t c) const {
      if constexpr (N > 1) read_ahead(cells + c);
      auto values = simd::load_as<double, N>(cells + c);
      const bool is_digit = digits.index < digits.plan.count;
      return digit_of(is_digit ? digits.plan.rest(values, digits.index) : marks(values),
                      simd::broadcast<N>(digits.rounder));
    }

    GRIDALG_INLINE std::uint64_t operator[](index_t c) const { return lanes<1>(c)[0]; }
  };

  class reader {
   public:
    reader(const digit_source& digits, index_t first_col, index_t cols)
        : digits_(digits), read_(digits.cells, first_col, cols) {}

    GRIDALG_INLINE row operator()(index_t index) { return {read_(index), digits_}; }

   private:
    const digit_source& digits_;
    row_reader<Float> read_;
  };

  [[nodiscard]] shape size() const { return cells.size(); }

  template <int N>
  GRIDALG_INLINE static simd::vec<double, N> marks(const simd::vec<double, N>& values) {
    simd::vec<double, N> zero;
    auto top = simd::broadcast<N>(plus_infinity);
    return simd::if_less(values, top, zero, simd::broadcast<N>(1.0)) +
           simd::if_less(zero - top, values, zero, simd::broadcast<N>(1.0 * (1LL << mark_bits)));
  }
};

class digit_tables {
 public:
  /// Returns false, and holds no table, if the cells cannot be split into a few digits.
  template <class Float>
  bool assign(const row_source<Float>& cells, int threads) {
    const digit_plan plan = tables::plan_digits(cells, threads);
    const index_t area = cells.size().rows * cells.size().cols;
    if (!plan.complete || (!plan.all_finite && std::int64_t{area} >> mark_bits != 0)) {
      *this = {};
      return false;
    }
    const std::size_t had = std::exchange(used_, plan.count + (plan.all_finite ? 0 : 1));
    for (std::size_t i = used_; i < had; ++i) tables_[i] = {};
    plan_ = plan;
    direct_cells_ = plan.all_finite ? area : 0;
    for (std::size_t i = 0; i < used_; ++i) {
      const digit_place place = i < plan.count ? plan.places[i] : digit_place(mark_bits, 0);
      tables_[i].assign(digit_source<Float>{cells, plan, i, place.rounder}, threads, place.bits);
      direct_cells_ = (std::min)(direct_cells_, tables_[i].direct_cells());
    }
    return true;
  }

  /// Not complete while there are no tables.
  [[nodiscard]] const digit_plan& plan() const { return plan_; }

  /// Whether four loads from each table give the sum.
  [[nodiscard]] bool is_direct(const rect& area) const {
    return area.rows * area.cols <= direct_cells_;
  }

  [[nodiscard]] double direct_sum(const rect& area) const {
    return in_units([&](const table& digits) { return digits.direct_sum(area); });
  }

  [[nodiscard]] double sum(const rect& area) const {
    return in_units([&](const table& digits) { return digits.sum(area); }) + infinities(area);
  }

  /// The sum of the cells that are not finite.
  [[nodiscard]] double infinities(const rect& area) const {
    if (plan_.all_finite) return 0;
    const auto marks = static_cast<std::uint64_t>(tables_[plan_.count].sum(area));
    return (marks << mark_bits != 0 ? plus_infinity : 0) -
           (marks >> mark_bits != 0 ? plus_infinity : 0);
  }

  using digit_sums = std::array<int128, digit_plan::most_places>;

  [[nodiscard]] digit_sums sums(const rect& area) const {
    digit_sums found;
    for (std::size_t i = 0; i < plan_.count; ++i) found[i] = tables_[i].sum(area);
    return found;
  }

  /// Their total in units of 2^exponent, which must be no larger than any unit of the plan.
  template <std::size_t Words>
  [[nodiscard]] wide_int<Words> exact_total(const digit_sums& found, int exponent) const {
    wide_int<Words> sum{};
    for (std::size_t i = 0; i < plan_.count; ++i) {
      sum += wide_int<Words>(found[i]) << (plan_.places[i].exponent - exponent);
    }
    return sum;
  }

 private:
  using table = anchored_table<std::int64_t, int128>;

  // No digit is worth more than twice its cell, so the few roundings here are small beside the
  // magnitudes of the rectangle's own cells.
  template <class SumOf>
  [[nodiscard]] double in_units(const SumOf& sum_of_digits) const {
    double sum = 0;
    for (std::size_t i = plan_.count; i-- > 0;) {
      sum += static_cast<double>(sum_of_digits(tables_[i])) * plan_.places[i].unit;
    }
    return sum;
  }

  index_t direct_cells_ = 0;
  std::size_t used_ = 0;
  digit_plan plan_;
  std::array<table, digit_plan::most_places + 1> tables_;
};

}  // namespace gridalg::detail::tables
