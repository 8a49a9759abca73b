// Sums, means and variances of floating-point cells.
//
// Doubles near the top of their range can overflow on the way to a result that does not. Once such
// a cell is met, the rows are also computed from scaled cells, which mend what is not finite.
#pragma once

#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/detail/sums/windows/counts.hpp>
#include <gridalg/detail/sums/windows/float_moments.hpp>
#include <gridalg/detail/sums/windows/float_totals.hpp>
#include <gridalg/detail/sums/windows/write_row.hpp>
#include <gridalg/grid/grid_interface.hpp>
#include <memory>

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

/// A row of a statistic for write_row.
template <statistic Wanted, class Kind, class Out>
struct float_row {
  using value_type = double;
  template <int Bytes>
  static constexpr int step = step_of<Kind, Bytes>;

  tapped_row<Kind> totals;
  count_row<double> counts;
  double reciprocal = multiplies() ? 1 / divisor(single(), simd::broadcast<1>(counts.most))[0] : 0;

  template <class Shape>
  GRIDALG_INLINE auto at(Shape shape, index_t i) const {
    auto total = totals.at(shape, i);
    if constexpr (Wanted == statistic::sum) {
      return total;
    } else {
      if (multiplies()) {
        const auto count = simd::broadcast<Shape::template lanes_of<double>>(counts.most);
        const auto factor = simd::broadcast<Shape::template lanes_of<double>>(reciprocal);
        return simd::each(
            [&](const auto& kept) GRIDALG_KERNEL { return dividend(kept, count) * factor; }, total);
      }
      const auto quotient = [](const auto& kept, const auto& count) GRIDALG_KERNEL {
        return dividend(kept, count) / divisor(kept, count);
      };
      return simd::each(quotient, total, counts.at(shape, i));
    }
  }

  /// Writes `count` sums, and up to spare_lanes more.
  void store(double* to, index_t count) const
    requires(Wanted == statistic::sum)
  {
    totals.write(to, count);
  }

 private:
  using single = decltype(Kind::template load<1>(nullptr, 0));

  /// Rounded to a float, a product with the reciprocal is as good as a quotient.
  [[nodiscard]] GRIDALG_INLINE bool multiplies() const {
    return std::is_same_v<Out, float> && Wanted != statistic::sum && !Kind::stores_count &&
           counts.all_equal();
  }

  template <class Total, class Count>
  GRIDALG_INLINE static Count dividend(const Total& kept, const Count& count) {
    if constexpr (Wanted == statistic::mean) {
      return kept;
    } else {
      return Kind::dividend(kept, count);
    }
  }

  template <class Total, class Count>
  GRIDALG_INLINE static Count divisor(const Total& kept, const Count& count) {
    if constexpr (Wanted == statistic::variance) {
      return Kind::divisor(kept, count);
    } else {
      return count;
    }
  }
};

template <class T, statistic Wanted, class Out, class Kind = plain_sums<double>>
class float_windows {
  using row = float_row<Wanted, Kind, Out>;

 public:
  using sum_type = double;

  /// The plan's output must not be empty.
  float_windows(const window_cells<T>& cells, const window_plan& plan)
      : plain_(cells, plan), counts_(counts_for(cells, plan)), cells_(cells), plan_(plan) {
    require_ieee_arithmetic<T>();
  }

  /// The next row, which lasts until the next call.
  row next() {
    ++row_;
    return {plain_.next(), counts_.next()};
  }

  /// The means of the windows whose variances those are.
  template <class Mean>
    requires std::is_same_v<Kind, central_moments>
  [[nodiscard]] float_row<statistic::mean, plain_sums<double>, Mean> means_of(
      const row& variances) const {
    return {tapped_row<plain_sums<double>>(variances.totals), variances.counts};
  }

  /// Whether mended() must stand in for the row that next() gave last.
  [[nodiscard]] bool may_overflow() const
    requires std::is_same_v<T, double>
  {
    return plain_.largest_magnitude() > safe_magnitude;
  }

  GRIDALG_SHARED const double* mended(row values) {
    if (!mender_) mender_.reset(new mender(cells_, plan_.row_range(row_ - 1, plan_.rows.count)));
    auto& [terms, totals, plain, scaled] = *mender_;
    windows::write_row(values, plain.size(), plain.data());
    values.totals = totals.next();
    windows::write_row(values, scaled.size(), scaled.data());
    for (index_t i = 0; i < plain.size(); ++i) {
      if (is_finite(plain[i])) continue;
      plain[i] = scaled[i] / overflow_scale;
      if (Wanted == statistic::variance) plain[i] /= overflow_scale;
    }
    return plain.data();
  }

 private:
  /// Twice this, times any count, can still be squared.
  static constexpr double safe_magnitude = 0x1p440;

  /// A variance stores the counts that vary.
  static auto counts_for(const window_cells<T>& cells, const window_plan& plan) {
    if constexpr (Wanted == statistic::mean) {
      return window_counts<double>(cells.absent, plan);
    } else {
      return equal_counts<double>(
          Wanted == statistic::sum || Kind::stores_count ? 1 : plan.most_cells());
    }
  }

  struct mender {
    scaled_terms<T> terms;
    float_totals<T, Kind> totals;
    buffer<double> plain;
    buffer<double> scaled;

    mender(const window_cells<T>& cells, const window_plan& plan)
        : terms(cells.terms),
          totals({row_source(terms), cells.absent}, plan),
          plain(plan.row_length()),
          scaled(plan.row_length()) {}
  };

  float_totals<T, Kind> plain_;
  std::conditional_t<Wanted == statistic::mean, window_counts<double>, equal_counts<double>>
      counts_;
  window_cells<T> cells_;
  window_plan plan_;
  std::unique_ptr<std::conditional_t<std::is_same_v<T, double>, mender, bool>> mender_;
  index_t row_ = 0;
};

}  // namespace gridalg::detail::windows
