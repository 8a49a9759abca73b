// Sums of floats that depend on no cell outside their rectangle.
//
// Subtracting prefix sums of floats would lose a small rectangle's digits to everything above it.
// So the cells are split into integer digits, whose tables are exact, and cells that are not finite
// are counted apart. A grid whose magnitudes are too spread for that goes into a pyramid.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <gridalg/sums/float_digits.hpp>
#include <gridalg/sums/float_sum.hpp>
#include <gridalg/sums/integer_table.hpp>
#include <gridalg/sums/mapped_source.hpp>
#include <gridalg/sums/sum_pyramid.hpp>
#include <limits>
#include <type_traits>

namespace gridalg::detail {

/// value * 2^bits
template <std::size_t Words>
wide_int<Words> shifted(const int128& value, int bits) {
  const auto product = wide_int<3>(value) * (std::uint64_t{1} << bits % 64);
  const auto skipped = static_cast<std::size_t>(bits / 64);
  wide_int<Words> result(product.negative() ? -1 : 0);
  for (std::size_t i = 0; i < Words && i < skipped + 3; ++i) {
    result.words[i] = i < skipped ? 0 : product.words[i - skipped];
  }
  return result;
}

/// A table for each digit of the finite cells.
class digit_tables {
 public:
  /// Holds no table unless the plan is complete.
  template <class Source>
  void assign(const Source& cells, const digit_plan& plan, int threads) {
    const std::size_t used = plan.complete ? plan.count : 0;
    for (std::size_t i = used; i < plan_.count; ++i) tables_[i] = {};
    plan_ = plan;
    for (std::size_t i = 0; i < used; ++i) {
      tables_[i].assign(digit_source<Source>{cells, plan, i}, threads, plan.places[i].bits);
    }
  }

  [[nodiscard]] const digit_plan& plan() const { return plan_; }

  /// No digit is worth more than twice its cell, so the few roundings here are small beside the
  /// magnitudes of the rectangle's own cells.
  [[nodiscard]] double total(const rect& area) const {
    double sum = 0;
    for (std::size_t i = plan_.count; i-- > 0;) {
      sum += static_cast<double>(tables_[i].total(area)) * plan_.places[i].unit;
    }
    return sum;
  }

  /// The most cells whose sum needs no anchors in any table.
  [[nodiscard]] index_t direct_cells() const {
    index_t most = highest<index_t>;
    for (std::size_t i = 0; i < plan_.count; ++i)
      most = (std::min)(most, tables_[i].direct_cells());
    return most;
  }

  [[nodiscard]] double direct_sum(const rect& area) const {
    double sum = 0;
    for (std::size_t i = plan_.count; i-- > 0;) {
      sum += static_cast<double>(tables_[i].direct_sum(area)) * plan_.places[i].unit;
    }
    return sum;
  }

  using digit_sums = std::array<int128, digit_plan::most_places>;

  [[nodiscard]] digit_sums sums(const rect& area) const {
    digit_sums found;
    for (std::size_t i = 0; i < plan_.count; ++i) found[i] = tables_[i].total(area);
    return found;
  }

  /// Their total in units of 2^exponent, which must be no larger than any unit of the plan.
  template <std::size_t Words>
  [[nodiscard]] wide_int<Words> exact_total(const digit_sums& found, int exponent) const {
    wide_int<Words> sum{};
    for (std::size_t i = 0; i < plan_.count; ++i) {
      sum += shifted<Words>(found[i], plan_.places[i].exponent - exponent);
    }
    return sum;
  }

 private:
  digit_plan plan_;
  std::array<anchored_table<std::int64_t, int128>, digit_plan::most_places> tables_;
};

/// A double holds any sum of floats.
template <class Float>
using float_pyramid = sum_pyramid<std::conditional_t<sizeof(Float) == 4, double, float_sum>>;

/// Marks the cells that equal one of the infinities. NaN counts as both, since their sum is NaN.
template <class Float>
auto infinities(const row_source<Float>& cells, Float infinity) {
  return detail::map_cells(cells, [infinity](Float value) { return std::isnan(value - infinity); });
}

template <class Float>
class float_table {
 public:
  void assign(const row_source<Float>& cells, int threads) {
    const digit_plan plan = detail::plan_digits(cells, threads);
    const bool counts_infinities = plan.complete && !plan.all_finite;
    if (plan.complete) pyramid_ = {};
    if (!counts_infinities && !digits_.plan().all_finite) rising_ = falling_ = {};
    digits_.assign(cells, plan, threads);
    if (!plan.complete) pyramid_.assign(cells, threads);
    if (counts_infinities) {
      rising_.assign(detail::infinities(cells, infinity), threads);
      falling_.assign(detail::infinities(cells, -infinity), threads);
    }
    direct_cells_ = plan.complete && plan.all_finite ? digits_.direct_cells() : 0;
  }

  /// Whether four loads from each table of digits give the sum.
  [[nodiscard]] bool is_direct(const rect& area) const {
    return area.rows * area.cols <= direct_cells_;
  }

  [[nodiscard]] double direct_sum(const rect& area) const { return digits_.direct_sum(area); }

  [[nodiscard]] const digit_tables& digits() const { return digits_; }

  [[nodiscard]] float_sum total(const rect& area) const {
    if (!digits_.plan().complete) return float_sum(pyramid_.total(area));
    double sum = digits_.total(area);
    if (!digits_.plan().all_finite) {
      if (rising_.total(area) > 0) sum += infinity;
      if (falling_.total(area) > 0) sum -= infinity;
    }
    return float_sum(sum);
  }

  /// Whether every cell of the rectangle is.
  [[nodiscard]] bool is_finite(const rect& area) const {
    return digits_.plan().all_finite || total(area).is_finite();
  }

 private:
  static constexpr Float infinity = std::numeric_limits<Float>::infinity();

  index_t direct_cells_ = 0;
  digit_tables digits_;
  integer_table<bool> rising_;
  integer_table<bool> falling_;
  float_pyramid<Float> pyramid_;
};

}  // namespace gridalg::detail
