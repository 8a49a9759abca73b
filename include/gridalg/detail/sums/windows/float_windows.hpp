// Sums, means and variances of floating-point cells.
//
// Doubles near the top of their range can overflow on the way to a result that does not. Once such
// a cell is met, the rows are also computed from scaled cells, which mend what is not finite.
#pragma once

#include <gridalg/detail/grid/source_view.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/detail/sums/windows/counts.hpp>
#include <gridalg/detail/sums/windows/float_moments.hpp>
#include <gridalg/detail/sums/windows/float_totals.hpp>
#include <gridalg/detail/sums/windows/statistic.hpp>
#include <gridalg/detail/sums/windows/write_row.hpp>
#include <gridalg/grid/transformed.hpp>
#include <memory>

namespace gridalg::detail::windows {

/// A row of a statistic for write_row.
template <statistic Wanted, class Kind, class Out>
struct float_row {
  using value_type = double;
  template <int Bytes>
  static constexpr int step = step_of<Kind, Bytes>;

  tapped_row<Kind> totals;
  count_row<double> counts;
  double ddof = 0;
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
      const auto quotient = [&](const auto& kept, const auto& count) GRIDALG_KERNEL {
        return dividend(kept, count) / divisor(kept, count);
      };
      return simd::each(quotient, total, counts.at(shape, i));
    }
  }

  /// Writes `count` sums, and up to spare_lanes more.
  void store(double* to, index_t count) const
    requires(Wanted == statistic::sum)
  {
    totals.write(to, 0, count);
  }

  // Not private, since Clang 20 checks a member's initialiser as if it stood where the row is
  // built.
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

  template <class Total, int N>
  GRIDALG_INLINE simd::vec<double, N> divisor(const Total& kept,
                                              const simd::vec<double, N>& count) const {
    if constexpr (Wanted == statistic::variance) {
      return Kind::divisor(kept, count, simd::broadcast<N>(ddof));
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
    return {plain_.next(), counts_.next(), static_cast<double>(plan_.ddof)};
  }

  cell_counts<double>& counts()
    requires(Wanted == statistic::mean)
  {
    return counts_;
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
    for (const auto& box : plain_.boxes()) {
      if (box.largest_magnitude() > safe_magnitude) return true;
    }
    return false;
  }

  GRIDALG_SHARED const double* mended(row values) {
    if (!mender_) mender_.reset(new mender(cells_, plan_.row_range(row_ - 1, plan_.rows.count)));
    auto& [terms, partners, totals, plain, scaled] = *mender_;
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
  /// Doubles times this can be added and squared without overflow. Two grids may differ so much in
  /// size that it would wipe one out, so they get only the room that their counts need.
  static constexpr double overflow_scale = is_paired<Kind> ? 0x1p-80 : 0x1p-600;
  /// Twice this, times any count, can still be squared.
  static constexpr double safe_magnitude = 0x1p440;

  /// A variance stores the counts that vary.
  static auto counts_for(const window_cells<T>& cells, const window_plan& plan) {
    if constexpr (Wanted == statistic::mean) {
      return cell_counts<double>(cells.absent, plan);
    } else {
      return equal_counts<double>(
          Wanted == statistic::sum || Kind::stores_count ? 1 : plan.most_cells());
    }
  }

  struct scale {
    T operator()(T value) const { return value * overflow_scale; }
  };

  struct mender {
    transformed_view<source_view<T>, scale> terms;
    transformed_view<source_view<T>, scale> partners;
    float_totals<T, Kind> totals;
    buffer<double> plain;
    buffer<double> scaled;

    mender(const window_cells<T>& cells, const window_plan& plan)
        : terms(source_view(cells.terms), {}),
          partners(source_view(cells.partners.value_or(cells.terms)), {}),
          totals(window_cells<T>{row_source(terms), cells.absent, row_source(partners)}, plan),
          plain(plan.row_length()),
          scaled(plan.row_length()) {}
  };

  float_totals<T, Kind> plain_;
  std::conditional_t<Wanted == statistic::mean, cell_counts<double>, equal_counts<double>> counts_;
  window_cells<T> cells_;
  window_plan plan_;
  std::unique_ptr<std::conditional_t<std::is_same_v<T, double>, mender, bool>> mender_;
  index_t row_ = 0;
};

}  // namespace gridalg::detail::windows
