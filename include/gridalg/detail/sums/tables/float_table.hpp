// Sums of floats that depend on no cell outside their rectangle.
//
// Subtracting prefix sums of floats would lose a small rectangle's digits to everything above it.
// So the cells are split into integer digits, whose tables are exact, and cells that are not finite
// are counted apart. A grid whose magnitudes are too spread for that goes into a pyramid.
#pragma once

#include <gridalg/detail/sums/tables/digit_tables.hpp>
#include <gridalg/detail/sums/tables/float_sum.hpp>
#include <gridalg/detail/sums/tables/sum_pyramid.hpp>
#include <type_traits>

namespace gridalg::detail::tables {

/// A double holds any sum of floats.
template <class Float>
using float_pyramid = sum_pyramid<std::conditional_t<sizeof(Float) == 4, double, float_sum>>;

template <class Float>
class float_table {
 public:
  void assign(const row_source<Float>& cells, int threads) {
    if (digits_.assign(cells, threads)) {
      pyramid_ = {};
    } else {
      pyramid_.assign(cells, threads);
    }
  }

  [[nodiscard]] bool is_direct(const rect& area) const { return digits_.is_direct(area); }
  [[nodiscard]] double direct_sum(const rect& area) const { return digits_.direct_sum(area); }

  [[nodiscard]] float_sum sum(const rect& area) const {
    if (digits_.plan().complete) return float_sum(digits_.sum(area));
    return float_sum(pyramid_.sum(area));
  }

  /// Whether every cell of the rectangle is.
  [[nodiscard]] bool is_finite(const rect& area) const {
    return digits_.plan().complete ? digits_.infinities(area) == 0 : sum(area).is_finite();
  }

  [[nodiscard]] const digit_tables& digits() const { return digits_; }

 private:
  digit_tables digits_;
  float_pyramid<Float> pyramid_;
};

}  // namespace gridalg::detail::tables
