// The window with the least or the greatest sum.
//
// Vector kernels find only each row's extreme sum. The best row's sums are kept, and the place is
// looked for in that one row at the end.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <gridalg/detail/sums/tables/summands.hpp>
#include <gridalg/detail/sums/windows/engines.hpp>
#include <gridalg/detail/threads.hpp>
#include <limits>
#include <optional>
#include <stdexcept>

namespace gridalg {

template <class Sum>
struct window_sum {
  rect where;  ///< with a border, it may stick out of the grid
  Sum sum;
  friend bool operator==(const window_sum&, const window_sum&) = default;
};

namespace detail {

/// Passes over NaN; if all are NaN, the least is above the greatest.
template <class Real>
extremes<Real> float_extremes(const Real* sums, index_t count) {
  return simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<Real, Bytes>;
    constexpr Real infinity = std::numeric_limits<Real>::infinity();
    auto least = simd::broadcast<lanes>(infinity);
    auto greatest = simd::broadcast<lanes>(-infinity);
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
  bool greatest;
  std::optional<window_sum<Sum>> best{};

  [[nodiscard]] bool beats(const Sum& a, const Sum& b) const { return greatest ? b < a : a < b; }

  void offer(const window_sum<Sum>& window) {
    if (!best || beats(window.sum, best->sum) ||
        (window.where.row < best->where.row && !beats(best->sum, window.sum))) {
      best = window;
    }
  }

  /// Passes over NaN sums, and windows that count no cell if `counts` is given.
  void offer_row(const window_plan& plan, index_t row, const Sum* sums, const double* counts) {
    const Sum* leader = nullptr;
    for (index_t col = 0; col < plan.cols.count; ++col) {
      if (leader != nullptr && !beats(sums[col], *leader)) continue;
      if constexpr (std::floating_point<Sum>) {
        if (std::isnan(sums[col])) continue;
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

template <class Engine, class T>
void search_with(Engine engine, const window_cells<T>& cells, const window_plan& plan,
                 best_so_far<window_total<T>>& overall) {
  using Sum = typename Engine::sum_type;
  best_so_far<Sum> search{overall.greatest};
  if (number_cell<Sum> && !cells.absent) {
    if constexpr (number_cell<Sum>) search_by_extremes(engine, plan, search);
  } else {
    window_counts<double> counts(cells.absent, plan);
    for (index_t row = 0; row < plan.rows.count; ++row) {
      search.offer_row(plan, row, engine.next(), counts.next());
    }
  }
  if (search.best) overall.offer({search.best->where, search.best->sum});
}

template <class T>
void search_strip(const window_cells<T>& cells, const window_plan& plan,
                  best_so_far<window_total<T>>& search) {
  if constexpr (float_cell<T>) {
    search_with(float_windows<T, statistic::sum>(cells, plan), cells, plan, search);
  } else {
    detail::with_sum_type(cells, plan, [&]<class Sum>() {
      detail::search_with(running_sums<T, Sum>(cells.terms, plan), cells, plan, search);
    });
  }
}

template <class Result, class T>
window_sum<Result> search_windows(const window_cells<T>& cells, const window_plan& plan,
                                  bool greatest) {
  using Sum = window_total<T>;
  best_so_far<Sum> search{greatest};
  buffer<best_so_far<Sum>> lower_bands(plan.bands - 1, search);
  for_each_band(plan.bands, plan.rows.count, [&](band part) {
    best_so_far<Sum>& in_band = part.index == 0 ? search : lower_bands[part.index - 1];
    plan.row_range(part.begin, part.end)
        .template for_each_strip<T>([&](const window_plan& strip, index_t) {
          detail::search_strip(cells, strip, in_band);
        });
  });
  for (index_t i = 0; i < lower_bands.size(); ++i) {
    if (lower_bands[i].best) search.offer(*lower_bands[i].best);
  }
  if (!search.best) {
    fail<std::invalid_argument>("every ", shape{plan.rows.window, plan.cols.window},
                                " window sums to NaN or holds only .no_data");
  }
  const auto& [where, sum] = *search.best;
  return {where, tables::to_sum_type<Result>(sum, where)};
}

template <class Grid>
window_sum<sum_t<Grid>> extreme_window(const Grid& cells, shape window,
                                       const window_options<cell_t<Grid>>& options, bool greatest) {
  using Result = sum_t<Grid>;
  static_assert(
      requires(const Result& sum) { sum < sum; },
      "gridalg: min_window and max_window need a sum_type with <");
  const shape size = gridalg::shape_of(cells);
  const window_plan plan(size, window, options);
  if (is_empty(plan.size())) {
    if (options.region) fail<std::invalid_argument>(".region ", *options.region, " is empty");
    fail<std::invalid_argument>("the ", window, " window does not fit in the ", size, " grid");
  }
  const window_input<Grid> input(cells, options.no_data);
  return detail::search_windows<Result>(input.rows(), plan, greatest);
}

}  // namespace detail

/// The window with the largest sum; the first in row order on a tie. Passes over windows that sum
/// to NaN or hold only .no_data.
///
/// Takes O(rows * cols) time whatever the window's size, and the memory of window_sums_into.
/// @throws std::invalid_argument if the window has a side below 1, or no window is left to choose.
/// @throws std::out_of_range if .region is not inside the output of window_sums.
/// @throws std::overflow_error if the chosen window's sum does not fit.
template <grid_like Grid>
[[nodiscard]] auto max_window(const Grid& cells, shape window,
                              const window_options<cell_t<Grid>>& options = {})
    -> window_sum<sum_t<Grid>> {
  return detail::extreme_window(cells, window, options, true);
}

/// The window with the smallest sum; in all else as max_window.
template <grid_like Grid>
[[nodiscard]] auto min_window(const Grid& cells, shape window,
                              const window_options<cell_t<Grid>>& options = {})
    -> window_sum<sum_t<Grid>> {
  return detail::extreme_window(cells, window, options, false);
}

}  // namespace gridalg
