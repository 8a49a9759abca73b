// The window with the least or the greatest sum.
//
// Vector kernels find only each row's extreme sum. The best row's sums are kept, and the place is
// looked for in that one row at the end.
#pragma once

#include <algorithm>
#include <concepts>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/sums/tables/summands.hpp>
#include <gridalg/detail/sums/windows/counts.hpp>
#include <gridalg/detail/sums/windows/sum_strips.hpp>
#include <gridalg/detail/threads.hpp>
#include <gridalg/sums/sum_t.hpp>
#include <gridalg/sums/window_options.hpp>
#include <gridalg/sums/window_sum.hpp>
#include <stdexcept>

namespace gridalg::detail::windows {

/// Passes over NaN; if all are NaN, the least is above the greatest.
template <class Real>
extremes<Real> float_extremes(const Real* sums, index_t count) {
  return simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<Real, Bytes>;
    auto least = simd::broadcast<lanes>(plus_infinity);
    auto greatest = simd::broadcast<lanes>(-plus_infinity);
    const auto take = [&](const simd::vec<Real, lanes>& next) GRIDALG_KERNEL {
      least = simd::smaller(least, next);
      greatest = simd::larger(greatest, next);
    };
    index_t i = 0;
    for (; i + lanes <= count; i += lanes) take(simd::load<lanes>(sums + i));
    for (; i < count; ++i) take(simd::broadcast<lanes>(sums[i]));
    return extremes<Real>{simd::smallest_lane(least), simd::largest_lane(greatest)};
  });
}

/// The best of the windows that it has been offered; of equal ones, the topmost, and then the
/// first.
template <class Sum>
struct best_so_far {
  static_assert(
      requires(const Sum& sum) { sum < sum; },
      "gridalg: min_window and max_window need a sum_type with <");

  bool greatest;
  window_sum<Sum> best{};

  [[nodiscard]] bool found() const { return best.where.rows != 0; }

  [[nodiscard]] bool beats(const Sum& a, const Sum& b) const { return greatest ? b < a : a < b; }

  void offer(const window_sum<Sum>& window) {
    if (!found() || beats(window.sum, best.sum) ||
        (window.where.row < best.where.row && !beats(best.sum, window.sum))) {
      best = window;
    }
  }

  /// Passes over NaN sums, and windows that count no cell if `counts` is given.
  void offer_row(const window_plan& plan, index_t row, const Sum* sums, const double* counts) {
    const Sum* leader = nullptr;
    for (index_t col = 0; col < plan.cols.count; ++col) {
      if (leader != nullptr && !beats(sums[col], *leader)) continue;
      if constexpr (std::floating_point<Sum>) {
        if (is_nan(sums[col])) continue;
      }
      if (counts == nullptr || counts[col] > 0) leader = sums + col;
    }
    if (leader != nullptr) offer({plan.window_at({row, leader - sums}), *leader});
  }
};

/// For built-in sums, where every window counts some cell.
template <class Engine, class Sum>
void search_by_extremes(Engine& engine, const window_plan& plan, best_so_far<Sum>& search) {
  const index_t cols = plan.cols.count;
  buffer<Sum> kept(cols);
  index_t best_row = -1;
  Sum best{};
  for (index_t row = 0; row < plan.rows.count; ++row) {
    const Sum* sums = nullptr;
    extremes<Sum> range{};
    if constexpr (std::floating_point<Sum>) {
      sums = engine.next();
      range = float_extremes(sums, cols);
    } else {
      engine.advance();
      range = engine.range();
    }
    const Sum found = search.greatest ? range.greatest : range.least;
    if (range.least > range.greatest || (best_row >= 0 && !search.beats(found, best))) continue;
    if constexpr (!std::floating_point<Sum>) sums = engine.sums();
    std::copy_n(sums, cols, kept.data());
    best_row = row;
    best = found;
  }
  if (best_row >= 0) search.offer_row(plan, best_row, kept.data(), nullptr);
}

/// Holds the sum of any window, so that strips may be summed in different types.
template <class T>
using window_total = tables::by_kind<T, int128, double, T>;

/// Masked is whether cells may be absent, so that a window may count none.
template <bool Masked, class Engine, class T>
void search_with(Engine& engine, const window_cells<T>& cells, const window_plan& plan,
                 best_so_far<window_total<T>>& overall) {
  using Sum = typename Engine::sum_type;
  best_so_far<Sum> search{overall.greatest};
  if constexpr (Masked) {
    window_counts<double> counts(cells.absent, plan);
    for (index_t row = 0; row < plan.rows.count; ++row) {
      search.offer_row(plan, row, engine.next(), counts.next());
    }
  } else if constexpr (number_cell<Sum>) {
    search_by_extremes(engine, plan, search);
  } else {
    for (index_t row = 0; row < plan.rows.count; ++row) {
      search.offer_row(plan, row, engine.next(), nullptr);
    }
  }
  if (search.found()) overall.offer({search.best.where, search.best.sum});
}

/// The best window with its exact sum. The plan's output must not be empty.
template <bool Masked, class T>
window_sum<window_total<T>> best_window(const window_cells<T>& cells, const window_plan& plan,
                                        bool greatest) {
  using best = best_so_far<window_total<T>>;
  buffer<best> bands(plan.bands, best{greatest});
  windows::for_each_sum_engine(
      cells, plan, [&](auto& engine, const window_plan& strip, band part, index_t /*col*/) {
        windows::search_with<Masked>(engine, cells, strip, bands[part.index]);
      });
  for (index_t i = 1; i < bands.size(); ++i) {
    if (bands[i].found()) bands[0].offer(bands[i].best);
  }
  if (!bands[0].found()) {
    fail<std::invalid_argument>("every ", shape{plan.rows.window, plan.cols.window},
                                " window sums to NaN or holds only .no_data");
  }
  return bands[0].best;
}

template <class Sum, class Total>
window_sum<Sum> narrowed(const window_sum<Total>& found) {
  return {found.where, tables::to_sum_type<Sum>(found.sum, found.where)};
}

template <class Grid>
window_sum<sum_t<Grid>> extreme_window(const Grid& cells, shape window,
                                       const window_options<cell_t<Grid>>& options, bool greatest) {
  const shape size = gridalg::shape_of(cells);
  const window_plan plan(size, window, options);
  if (options.region && is_empty(plan.size())) {
    fail<std::invalid_argument>(".region ", *options.region, " is empty");
  }
  require_a_place(plan.size(), size, window);
  const window_input<Grid> input(cells, options.no_data);
  const auto rows = input.rows();
  return windows::narrowed<sum_t<Grid>>(rows.absent
                                            ? windows::best_window<true>(rows, plan, greatest)
                                            : windows::best_window<false>(rows, plan, greatest));
}

/// The same without options, so that a program which sets none compiles nothing for .no_data.
template <class Grid>
window_sum<sum_t<Grid>> extreme_window(const Grid& cells, shape window, bool greatest) {
  const auto& terms = tables::summands(cells);
  const window_cells<tables::summand<cell_t<Grid>>> rows{row_source(terms)};
  const window_plan plan(rows.terms.size(), window);
  require_a_place(plan.size(), rows.terms.size(), window);
  return windows::narrowed<sum_t<Grid>>(windows::best_window<false>(rows, plan, greatest));
}

}  // namespace gridalg::detail::windows
