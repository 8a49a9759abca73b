// Sums, means and variances of floating-point cells.
//
// Doubles near the top of their range can overflow on the way to a result that does not. Once such
// a cell is met, the rows are also computed from scaled cells, which mend what is not finite.
#pragma once

#include <cmath>
#include <gridalg/detail/sums/windows/block_sums.hpp>
#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/detail/sums/windows/counts.hpp>
#include <gridalg/detail/sums/windows/means.hpp>
#include <optional>

namespace gridalg::detail {

enum class statistic { sum, mean, variance };

template <class T, statistic Wanted, template <int> class Tally = sum_tally>
class float_windows {
  using engine = block_sums<T, Tally>;

 public:
  using sum_type = double;

  float_windows(const window_cells<T>& cells, const window_plan& plan)
      : cells_(cells), plan_(plan), plain_(cells.terms, cells.absent, plan) {
    if constexpr (Wanted == statistic::mean) counts_.emplace(cells.absent, plan);
  }

  /// The next row, followed by spare slots for a whole vector.
  const double* next() {
    const double* counts = nullptr;
    if constexpr (Wanted == statistic::mean) counts = counts_->next();
    double* const values = finish(plain_, counts);
    if constexpr (std::is_same_v<T, double>) {
      if (plain_.largest_magnitude() > safe_magnitude) mend(values, counts);
    }
    ++row_;
    return values;
  }

 private:
  /// Twice this, times any count, can still be squared.
  static constexpr double safe_magnitude = 0x1p440;

  double* finish(engine& from, const double* counts) const {
    double* const values = from.next();
    if constexpr (Wanted == statistic::mean) divide_row(values, counts, plan_.cols.count, values);
    return values;
  }

  void mend(double* values, const double* counts) {
    if (!scaled_) {
      scaled_.emplace(*cells_.scaled, cells_.absent, plan_.row_range(row_, plan_.rows.count));
    }
    const double* const scaled = finish(*scaled_, counts);
    for (index_t i = 0; i < plan_.cols.count; ++i) {
      if (std::isfinite(values[i])) continue;
      values[i] = scaled[i] / overflow_scale;
      if (Wanted == statistic::variance) values[i] /= overflow_scale;
    }
  }

  window_cells<T> cells_;
  window_plan plan_;
  engine plain_;
  std::optional<engine> scaled_;
  std::optional<std::conditional_t<Wanted == statistic::mean, window_counts<double>, bool>> counts_;
  index_t row_ = 0;
};

}  // namespace gridalg::detail
