// Sums, means and variances of floating-point cells.
//
// Doubles near the top of their range can overflow on the way to a result that does not. Once such
// a cell is met, the rows are also computed from scaled cells, which mend what is not finite.
#pragma once

#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/sums/windows/block_sums.hpp>
#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/detail/sums/windows/counts.hpp>
#include <gridalg/detail/sums/windows/means.hpp>
#include <gridalg/grid/grid_interface.hpp>
#include <optional>

namespace gridalg::detail::windows {

enum class statistic { sum, mean, variance };

/// Doubles times this can be added and squared without overflow.
inline constexpr double overflow_scale = 0x1p-600;

/// The terms times overflow_scale, as a lazy grid.
template <class T>
struct scaled_terms : grid_interface<scaled_terms<T>> {
  row_source<T> terms;

  explicit scaled_terms(const row_source<T>& given)
      : grid_interface<scaled_terms>(given.size()), terms(given) {}

  void write_run(cell first, index_t count, T* to) const {
    const T* const from = terms.read(first, count, to);
    fill_run(to, count, [from](index_t i) { return from[i] * overflow_scale; });
  }

  static T get(const scaled_terms& self, index_t row, index_t col) {
    T value{};
    self.write_run({row, col}, 1, &value);
    return value;
  }
};

template <class T, statistic Wanted, template <int> class Accumulator = sum_accumulator>
class float_windows {
  using engine = block_sums<T, Accumulator>;

 public:
  using sum_type = double;

  float_windows(const window_cells<T>& cells, const window_plan& plan)
      : cells_(cells),
        plan_(plan),
        plain_(cells.terms, cells.absent, plan),
        scaled_terms_(cells.terms) {
    require_ieee_arithmetic<T>();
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
      scaled_.emplace(row_source(scaled_terms_), cells_.absent,
                      plan_.row_range(row_, plan_.rows.count));
    }
    const double* const scaled = finish(*scaled_, counts);
    for (index_t i = 0; i < plan_.cols.count; ++i) {
      if (is_finite(values[i])) continue;
      values[i] = scaled[i] / overflow_scale;
      if (Wanted == statistic::variance) values[i] /= overflow_scale;
    }
  }

  window_cells<T> cells_;
  window_plan plan_;
  engine plain_;
  scaled_terms<T> scaled_terms_;
  std::optional<engine> scaled_;
  std::optional<std::conditional_t<Wanted == statistic::mean, window_counts<double>, bool>> counts_;
  index_t row_ = 0;
};

}  // namespace gridalg::detail::windows
