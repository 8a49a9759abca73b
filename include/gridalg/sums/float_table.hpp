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

/// A table for each digit of the finite cells.
class digit_tables {
 public:
  /// Holds no table unless the plan is complete.
  template <class Source>
  void assign(const Source& cells, const digit_plan& plan, int threads) {
    plan_ = plan;
    const std::size_t used = plan.complete ? plan.count : 0;
    for (std::size_t i = used; i < tables_.size(); ++i) tables_[i] = {};
    for (std::size_t i = 0; i < used; ++i) {
      const auto digits = detail::map_rows<std::int64_t>(cells, digit_writer{plan, i});
      tables_[i].assign(digits, threads, plan.places[i].bits);
    }
  }

  [[nodiscard]] const digit_plan& plan() const { return plan_; }

  /// No digit is worth more than twice its cell, so the few roundings here are small beside the
  /// magnitudes of the rectangle's own cells.
  [[nodiscard]] double total(const rect& area) const {
    double sum = 0;
    for (std::size_t i = plan_.count; i-- > 0;) {
      const auto& table = tables_[i];
      const double digits = table.is_direct(area) ? static_cast<double>(table.direct_sum(area))
                                                  : static_cast<double>(table.total(area));
      sum += digits * plan_.places[i].unit;
    }
    return sum;
  }

  /// The sum in units of 2^exponent, which must be no larger than any unit of the plan.
  template <std::size_t Words>
  [[nodiscard]] wide_int<Words> exact_total(const rect& area, int exponent) const {
    wide_int<Words> sum{};
    for (std::size_t i = 0; i < plan_.count; ++i) {
      const auto shift = static_cast<std::size_t>(plan_.places[i].exponent - exponent);
      const auto digits = wide_int<3>(tables_[i].total(area)) * (std::uint64_t{1} << shift % 64);
      wide_int<Words> term(digits.negative() ? -1 : 0);
      for (std::size_t word = 0; word < Words && word < shift / 64 + 3; ++word) {
        term.words[word] = word < shift / 64 ? 0 : digits.words[word - shift / 64];
      }
      sum += term;
    }
    return sum;
  }

 private:
  digit_plan plan_;
  std::array<anchored_table<std::uint64_t, int128>, digit_plan::most_places> tables_;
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
    if (plan.complete) pyramid_ = {};
    digits_.assign(cells, plan, threads);
    if (!plan.complete) pyramid_.assign(cells, threads);
    if (plan.complete && !plan.all_finite) {
      rising_.assign(infinities(cells, infinity), threads);
      falling_.assign(infinities(cells, -infinity), threads);
    } else {
      rising_ = falling_ = {};
    }
  }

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

  digit_tables digits_;
  integer_table<bool> rising_;
  integer_table<bool> falling_;
  float_pyramid<Float> pyramid_;
};

}  // namespace gridalg::detail
