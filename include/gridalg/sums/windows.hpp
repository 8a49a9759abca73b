// The sum, mean and variance of a window at each place on a grid.
//
// Every call takes O(rows * cols) time whatever the window's size. Beyond its output it takes
// O(cols) memory for integers, and O(sqrt(window rows) * cols) for floats. Every call throws
//  - std::invalid_argument for a window side or .threads below 1, or an output of the wrong shape;
//  - std::out_of_range for a .region that is not inside the output;
//  - std::overflow_error for a result that the output's integer type cannot hold.
#pragma once

#include <concepts>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/sums/windows/engines.hpp>
#include <gridalg/detail/sums/windows/output.hpp>
#include <gridalg/grid.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <gridalg/sums/window_options.hpp>
#include <type_traits>

namespace gridalg {
namespace detail {

/// What is added up for a statistic of cells of type T. Naming it checks that they have one.
template <statistic Wanted, class T>
struct checked_term {
  static_assert(
      Wanted == statistic::sum || requires(sum_of<T> sum) { static_cast<double>(sum); },
      "gridalg: a mean or variance needs a sum_type that converts to double");
  using type = std::conditional_t<Wanted == statistic::variance && !number_cell<tables::summand<T>>,
                                  double, tables::summand<T>>;
};

template <statistic Wanted, class Grid>
using term_for = typename checked_term<Wanted, cell_t<Grid>>::type;

template <statistic Wanted, class Out, class Term>
row_supply<Out> rows_of(const window_cells<Term>& cells, const window_plan& plan) {
  static_assert(
      (number_cell<Out> && !std::same_as<Out, bool>) || std::same_as<Out, long double> ||
          (Wanted == statistic::sum && !number_cell<Term> && std::constructible_from<Out, Term>),
      "gridalg: the output's cells must be integers, floats or the sum_type; not bool or char");
  if constexpr (Wanted == statistic::sum) {
    return detail::sum_rows<Out>(cells, plan);
  } else if constexpr (Wanted == statistic::mean) {
    return detail::mean_rows<Out>(cells, plan);
  } else {
    return detail::variance_rows<Out>(cells, plan);
  }
}

template <statistic Wanted, class Out, class Grid>
grid<Out> window_grid(const Grid& cells, shape window,
                      const window_options<cell_t<Grid>>& options) {
  using Term = term_for<Wanted, Grid>;
  const window_plan plan(gridalg::shape_of(cells), window, options);
  const window_input<Grid, Term> input(cells, options.no_data);
  grid<Out> out = grid_for_overwrite<Out>(plan.size());
  detail::run_tasks(input.rows(), plan, detail::task_for<Term>(rows_of<Wanted, Out, Term>, out));
  return out;
}

template <statistic Wanted, class Out, class Grid>
void window_into(Out& out, const Grid& cells, shape window,
                 const window_options<cell_t<Grid>>& options) {
  using Term = term_for<Wanted, Grid>;
  const window_plan plan(gridalg::shape_of(cells), window, options);
  const window_input<Grid, Term> input(cells, options.no_data);
  window_output<Out> output(out, cells, plan);
  detail::run_tasks(input.rows(), plan,
                    output.template task<Term>(rows_of<Wanted, cell_t<Out>, Term>));
  output.commit();
}

template <class Out>
concept output_grid = writable_grid<std::remove_reference_t<Out>>;

}  // namespace detail

/// The shape of a window call's output: that of .region, or else of all places for the window.
template <grid_like Grid>
[[nodiscard]] shape window_output_shape(const Grid& cells, shape window,
                                        const window_options<cell_t<Grid>>& options = {}) {
  return detail::window_plan(gridalg::shape_of(cells), window, options).size();
}

/// The sum of each window. Integers are exact, and a float sum is touched only by its own cells.
template <grid_like Grid>
[[nodiscard]] auto window_sums(const Grid& cells, shape window,
                               const window_options<cell_t<Grid>>& options = {})
    -> grid<sum_t<Grid>> {
  return detail::window_grid<detail::statistic::sum, sum_t<Grid>>(cells, window, options);
}

/// The mean of each window; NaN where all its cells are absent.
template <grid_like Grid>
[[nodiscard]] grid<double> window_means(const Grid& cells, shape window,
                                        const window_options<cell_t<Grid>>& options = {}) {
  return detail::window_grid<detail::statistic::mean, double>(cells, window, options);
}

/// The population variance of each window: never negative, and 0 on equal cells. It is NaN where
/// all cells are absent or one is not finite.
template <grid_like Grid>
[[nodiscard]] grid<double> window_variances(const Grid& cells, shape window,
                                            const window_options<cell_t<Grid>>& options = {}) {
  return detail::window_grid<detail::statistic::variance, double>(cells, window, options);
}

/// window_sums into a grid or view of window_output_shape, in that grid's cell type. Integer cells
/// get the nearest value, ties to even. After an overflow_error, `out` is partly written.
///
/// `out` may share memory with `cells`; the call then takes a copy's worth of memory.
template <detail::output_grid Out, grid_like Grid>
void window_sums_into(Out&& out, const Grid& cells, shape window,
                      const window_options<cell_t<Grid>>& options = {}) {
  detail::window_into<detail::statistic::sum>(out, cells, window, options);
}

/// window_means, written as window_sums_into writes.
template <detail::output_grid Out, grid_like Grid>
void window_means_into(Out&& out, const Grid& cells, shape window,
                       const window_options<cell_t<Grid>>& options = {}) {
  detail::window_into<detail::statistic::mean>(out, cells, window, options);
}

/// window_variances, written as window_sums_into writes.
template <detail::output_grid Out, grid_like Grid>
void window_variances_into(Out&& out, const Grid& cells, shape window,
                           const window_options<cell_t<Grid>>& options = {}) {
  detail::window_into<detail::statistic::variance>(out, cells, window, options);
}

/// window_means_into and window_variances_into, in one pass down the grid.
/// @throws std::invalid_argument also if both outputs start on the same cell.
template <detail::output_grid Means, detail::output_grid Variances, grid_like Grid>
void window_moments_into(Means&& means, Variances&& variances, const Grid& cells, shape window,
                         const window_options<cell_t<Grid>>& options = {}) {
  using detail::statistic;
  using Term = detail::term_for<statistic::variance, Grid>;
  const detail::window_plan plan(gridalg::shape_of(cells), window, options);
  const detail::window_input<Grid, Term> input(cells, options.no_data);
  detail::window_output first(means, cells, plan);
  detail::window_output second(variances, cells, plan);
  if (!detail::is_empty(plan.size()) && detail::same_first_cell(means, variances)) {
    detail::fail<std::invalid_argument>("the means and the variances are given the same output");
  }
  detail::run_tasks(
      input.rows(), plan,
      first.template task<Term>(detail::rows_of<statistic::mean, cell_t<Means>, Term>),
      second.template task<Term>(detail::rows_of<statistic::variance, cell_t<Variances>, Term>));
  first.commit();
  second.commit();
}

}  // namespace gridalg
