// Exact tables of the digits of a grid of floats. Two digits share a table, so that a corner of a
// rectangle costs one cache line for both.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <gridalg/detail/sums/tables/anchors.hpp>
#include <gridalg/detail/sums/tables/digit_plan.hpp>
#include <gridalg/detail/sums/tables/not_finite.hpp>
#include <gridalg/detail/sums/tables/summed_area_table.hpp>
#include <type_traits>

namespace gridalg::detail::tables {

template <int Digits>
using digit_entry = std::conditional_t<Digits == 1, std::uint64_t, pair_of<std::uint64_t>>;

/// One or two digits of each cell of a row. They are computed as they are summed, so that reading
/// the cells overlaps with writing the table.
template <class Float, int Digits>
struct digit_row {
  const Float* cells;
  const digit_plan* plan;  ///< null if the cells are finite and have no digits before these
  std::size_t first;
  double high_rounder;
  double low_rounder;

  // g++ 12 for Arm never finishes compiling the shuffle of a vector of one double.
  template <int N>
    requires(N == 1 && Digits == 2)
  [[nodiscard]] GRIDALG_INLINE simd::vec<std::uint64_t, 2> lanes(index_t c) const {
    return (*this)[c].lanes();
  }

  template <int N>
    requires(N > 1 || Digits == 1)
  [[nodiscard]] GRIDALG_INLINE simd::vec<std::uint64_t, N * Digits> lanes(index_t c) const {
    read_ahead(cells + c);
    auto values = simd::load_as<double, N>(cells + c);
    if (plan != nullptr) {
      const simd::vec<double, N> zero;
      values = plan->rest(simd::if_equal(values * zero, zero, values, zero), first);
    }
    if constexpr (Digits == 1) {
      return digit_of(values, simd::broadcast<N>(high_rounder));
    } else {
      // Each cell takes two lanes. In the first, a rounder above all cells leaves it whole.
      const auto twice = simd::shuffle<halved>(values, values, simd::lane_indices<2 * N>());
      return digit_of(rest_of(twice, in_turn<2 * N>(float_sum::huge * 0x1p100, high_rounder)),
                      in_turn<2 * N>(high_rounder, low_rounder));
    }
  }

  GRIDALG_INLINE digit_entry<Digits> operator[](index_t c) const {
    double value = cells[c];
    if (plan != nullptr) value = is_finite(value) ? plan->rest(value, first) : 0;
    if constexpr (Digits == 1) {
      return digit_of(value, high_rounder);
    } else {
      return {digit_of(value, high_rounder), digit_of(rest_of(value, high_rounder), low_rounder)};
    }
  }

 private:
  static constexpr int halved(int lane) { return lane / 2; }

  template <int N>
  static constexpr int alternating(int lane) {
    return lane + lane % 2 * N;
  }

  template <int N>
  GRIDALG_INLINE static simd::vec<double, N> in_turn(double even, double odd) {
    return simd::shuffle<alternating<N>>(simd::broadcast<N>(even), simd::broadcast<N>(odd));
  }
};

/// The table of one or two neighbouring digits.
template <class Float, int Digits>
class digit_table {
 public:
  GRIDALG_SHARED void assign(const row_source<Float>& cells, int threads, const digit_plan& plan,
                             std::size_t first) {
    for (std::size_t i = first; digit & each : digits_) {
      const digit_place& place = plan.places[i++];
      each.unit = place.unit;
      each.exponent = place.exponent;
      const int bits = place.bits - (plan.count == 1 ? 1 : 0);  // an only digit is never rounded up
      each.anchored.prepare(cells.size(), bits, 63 - bits);
    }
    const auto digits_of = [rests = first == 0 && plan.all_finite ? nullptr : &plan, first,
                            high = plan.places[first].rounder,
                            low = plan.places[first + Digits - 1].rounder](const Float* row) {
      return digit_row<Float, Digits>{row, rests, first, high, low};
    };
    sums_.assign(computed_source{cells, digits_of}, threads,
                 [this](index_t row, const entry* entries) GRIDALG_KERNEL {
                   const auto* words = reinterpret_cast<const std::uint64_t*>(entries);
                   for (digit& each : digits_) each.anchored.note_row(row, words++, Digits);
                 });
    for (digit& each : digits_) each.anchored.finish();
  }

  void clear() {
    if (!empty()) *this = {};
  }

  [[nodiscard]] bool empty() const { return sums_.size().rows == 0; }

  /// The most cells whose sum needs no anchors.
  [[nodiscard]] index_t direct_cells() const {
    return (std::min)(digits_.front().anchored.direct_cells(),
                      digits_.back().anchored.direct_cells());
  }

  template <bool Direct = false>
  [[nodiscard]] GRIDALG_INLINE double sum(const rect& area) const {
    const entry wrapped = sums_.sum(area);
    if constexpr (Digits == 1) {
      return digits_[0].worth(area, wrapped, Direct);
    } else {
      return digits_[0].worth(area, wrapped.words[0], Direct) +
             digits_[1].worth(area, wrapped.words[1], Direct);
    }
  }

  /// In units of 2^exponent, which must divide the sum of each digit.
  template <std::size_t Words>
  [[nodiscard]] wide_int<Words> exact_sum(const rect& area, int exponent) const {
    wide_int<Words> total{};
    if (empty()) return total;
    const auto wrapped = std::bit_cast<std::array<std::int64_t, Digits>>(sums_.sum(area));
    for (std::size_t i = 0; const digit& each : digits_) {
      const std::int64_t low = wrapped[i++];
      const std::int32_t wraps =
          each.may_wrap(area) ? each.anchored.wraps(area, static_cast<std::uint64_t>(low)) : 0;
      total += ((int128(wraps) << 64) + low).from_bit<Words>(exponent - each.exponent);
    }
    return total;
  }

 private:
  using entry = digit_entry<Digits>;

  struct digit {
    double unit = 0;
    int exponent = 0;
    anchors<std::uint64_t> anchored;

    [[nodiscard]] bool may_wrap(const rect& area) const {
      return area.rows * area.cols > anchored.direct_cells();
    }

    [[nodiscard]] GRIDALG_INLINE double worth(const rect& area, std::uint64_t wrapped,
                                              bool direct) const {
      auto units = static_cast<double>(static_cast<std::int64_t>(wrapped));
      if (!direct && may_wrap(area)) units += anchored.wraps(area, wrapped) * 0x1p64;
      return units * unit;
    }
  };

  summed_area_table<entry> sums_;
  std::array<digit, Digits> digits_;
};

template <class Float>
class digit_tables {
 public:
  /// Returns false, and holds no table, if the cells cannot be split into a few digits.
  bool assign(const row_source<Float>& cells, int threads) {
    const digit_plan plan = tables::plan_digits(cells, threads);
    const int count_bits = cell_count_bits(cells.size());
    const bool fits =
        plan.complete && (plan.all_finite || count_bits < not_finite_table<Float>::mark_bits);
    const std::size_t digits = fits ? plan.count : 0;
    // What is no longer needed goes first, so that the new tables can have its memory.
    if (digits % 2 == 0) odd_.clear();
    for (std::size_t i = digits / 2; i < pairs_.size(); ++i) pairs_[i].clear();
    if (!fits || plan.all_finite) not_finite_.clear();
    for (std::size_t i = 0; i < digits / 2; ++i) pairs_[i].assign(cells, threads, plan, 2 * i);
    if (digits % 2 == 1) odd_.assign(cells, threads, plan, digits - 1);
    if (fits && !plan.all_finite) not_finite_.assign(cells, threads);
    only_digits_ = plan.all_finite && digits <= 2 ? digits : 0;
    direct_cells_ = only_digits_ == 1 ? odd_.direct_cells() : 0;
    if (only_digits_ == 2) direct_cells_ = pairs_[0].direct_cells();
    return fits;
  }

  /// Whether one table gives the sum, in four loads.
  [[nodiscard]] bool is_direct(const rect& area) const {
    return area.rows * area.cols <= direct_cells_;
  }

  [[nodiscard]] GRIDALG_INLINE double direct_sum(const rect& area) const {
    return only_digits_ == 1 ? odd_.template sum<true>(area) : pairs_[0].template sum<true>(area);
  }

  /// No digit is worth more than twice its cell, so the few roundings here are small beside the
  /// magnitudes of the rectangle's own cells.
  [[nodiscard]] GRIDALG_INLINE double sum(const rect& area) const {
    const double last = odd_.empty() ? 0 : odd_.sum(area);
    return only_digits_ == 1 ? last : sum_with(last, area);
  }

  /// Of a rectangle's finite cells, in units of 2^exponent: at least one bit finer than they need.
  template <std::size_t Words>
  [[nodiscard]] wide_int<Words> exact_sum(const rect& area, int exponent) const {
    wide_int<Words> total = odd_.template exact_sum<Words>(area, exponent);
    for (const auto& pair : pairs_) total += pair.template exact_sum<Words>(area, exponent);
    return total;
  }

 private:
  [[nodiscard]] GRIDALG_SHARED double sum_with(double sum, const rect& area) const {
    for (std::size_t i = pairs_.size(); i-- > 0;) {
      if (!pairs_[i].empty()) sum += pairs_[i].sum(area);
    }
    return sum + not_finite_.sum(area);
  }

  index_t direct_cells_ = 0;
  std::size_t only_digits_ = 0;  // 1 or 2 if there is just one table
  digit_table<Float, 1> odd_;    // the last digit, if it has no partner
  std::array<digit_table<Float, 2>, digit_plan::most_places / 2> pairs_;
  not_finite_table<Float> not_finite_;
};

}  // namespace gridalg::detail::tables
