// Chooses the places at which all the floats of a grid are split into a few integer digits.
//
// The first unit lies 50 bits below the largest cell. Rounding each cell to that unit gives its
// first digit and leaves an exact rest; the second unit lies 50 bits below the largest rest, and so
// on until nothing is left. The units follow the data, so a fill value of -3.4e38 costs one digit,
// however far it lies from the other cells. Cells that are not finite have digits of 0.
#pragma once

#include <array>
#include <cstddef>
#include <gridalg/detail/numeric/float_digits.hpp>
#include <gridalg/detail/sums/tables/bit_range.hpp>
#include <gridalg/detail/sums/tables/float_sum.hpp>
#include <type_traits>

namespace gridalg::detail::tables {

/// The places of a grid's digits, the largest first.
struct digit_plan {
  static constexpr std::size_t most_places = 4;

  std::array<digit_place, most_places> places{};
  std::size_t count = 0;
  bool complete = false;  ///< whether the digits add up to the cells
  bool all_finite = true;

  void add_place(int top, int bottom) { places[count++] = {top, bottom}; }

  /// What the first few digits leave of a double, or of each in a vector.
  template <class Real>
  [[nodiscard]] GRIDALG_INLINE Real rest(const Real& numbers, std::size_t digits) const {
    Real left = numbers;
    for (std::size_t i = 0; i < digits; ++i) {
      if constexpr (std::is_floating_point_v<Real>) {
        left = rest_of(left, places[i].rounder);
      } else {
        left = rest_of(left, simd::broadcast<sizeof(Real) / sizeof(double)>(places[i].rounder));
      }
    }
    return left;
  }
};

/// Reads the grid up to once for each place. The plan is not complete if the cells need more places
/// than it has, or are huge.
template <class Float>
digit_plan plan_digits(const row_source<Float>& cells, int threads) {
  constexpr int digit_bits = digit_place::most_bits;
  digit_plan plan;
  bit_range left = tables::bits_in_use(cells, threads);
  plan.all_finite = left.all_finite;
  if (left.largest >= float_sum::huge) return plan;
  const auto rest = [&plan](const auto& v) GRIDALG_KERNEL { return plan.rest(v, plan.count); };
  while (!plan.complete && plan.count < digit_plan::most_places) {
    if (plan.count > 0) left = tables::survey_bits<double, simd::avx2>(cells, threads, rest);
    const int top = left.top();
    const int bottom = left.bottom();
    if (top - bottom <= digit_bits) {
      plan.add_place(top, bottom);
      plan.complete = true;
    } else if (top - bottom <= 2 * digit_bits && plan.count + 1 < digit_plan::most_places) {
      // Two short digits wrap their tables less often than a long one and a short one.
      const int middle = bottom + (top - bottom) / 2;
      plan.add_place(top, middle);
      plan.add_place(middle, bottom);
      plan.complete = true;
    } else {
      plan.add_place(top, top - digit_bits);
    }
  }
  return plan;
}

}  // namespace gridalg::detail::tables
