// Sums of floats that depend on no cell outside their rectangle.
//
// Subtracting prefix sums of floats would lose a small rectangle's digits to everything above it.
// So the cells are split into integer digits, whose tables are exact, and cells that are not finite
// are counted apart. A grid whose magnitudes are too spread for that goes into a pyramid.
#pragma once

#include <gridalg/detail/sums/tables/digit_tables.hpp>
#include <gridalg/detail/sums/tables/float_pyramid.hpp>
#include <gridalg/detail/sums/tables/float_sum.hpp>
#include <utility>

namespace gridalg::detail::tables {

template <class Float>
class float_table {
 public:
  void assign(const row_source<Float>& cells, int threads) {
    const bool had_pyramid = !std::exchange(in_digits_, digits_.assign(cells, threads));
    if (!in_digits_) return pyramid_.assign(cells, threads);
    if (had_pyramid) pyramid_ = {};
  }

  [[nodiscard]] bool is_direct(const rect& area) const { return digits_.is_direct(area); }
  [[nodiscard]] GRIDALG_INLINE double direct_sum(const rect& area) const {
    return digits_.direct_sum(area);
  }

  [[nodiscard]] GRIDALG_INLINE float_sum sum(const rect& area) const {
    return in_digits_ ? float_sum(digits_.sum(area)) : pyramid_.sum(area);
  }

  /// Null if the cells are in a pyramid.
  [[nodiscard]] const digit_tables<Float>* digits() const {
    return in_digits_ ? &digits_ : nullptr;
  }

 private:
  bool in_digits_ = true;
  digit_tables<Float> digits_;
  float_pyramid<Float> pyramid_;
};

}  // namespace gridalg::detail::tables
