// From a window call's arguments to its output.
#pragma once

#include <concepts>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <gridalg/detail/sums/windows/engines.hpp>
#include <gridalg/detail/sums/windows/output.hpp>
#include <gridalg/sums/window_options.hpp>
#include <type_traits>

namespace gridalg::detail::windows {

/// What is added up for a statistic of cells of type T. Naming it checks that they have one.
template <statistic Wanted, class T>
struct checked_term {
  static_assert(
      Wanted == statistic::sum || requires(tables::sum_of<T> sum) { static_cast<double>(sum); },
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
    return windows::sum_rows<Out>(cells, plan);
  } else if constexpr (Wanted == statistic::mean) {
    return windows::mean_rows<Out>(cells, plan);
  } else {
    return windows::variance_rows<Out>(cells, plan);
  }
}

template <statistic Wanted, class Out, class Grid>
grid<Out> window_grid(const Grid& cells, shape window,
                      const window_options<cell_t<Grid>>& options) {
  using Term = term_for<Wanted, Grid>;
  const window_plan plan(gridalg::shape_of(cells), window, options);
  const window_input<Grid, Term> input(cells, options.no_data);
  grid<Out> out = grid_for_overwrite<Out>(plan.size());
  windows::run_tasks(input.rows(), plan, windows::task_for<Term>(rows_of<Wanted, Out, Term>, out));
  return out;
}

template <statistic Wanted, class Out, class Grid>
void window_into(Out& out, const Grid& cells, shape window,
                 const window_options<cell_t<Grid>>& options) {
  using Term = term_for<Wanted, Grid>;
  const window_plan plan(gridalg::shape_of(cells), window, options);
  const window_input<Grid, Term> input(cells, options.no_data);
  window_output<Out> output(out, cells, plan);
  windows::run_tasks(input.rows(), plan,
                     output.template task<Term>(rows_of<Wanted, cell_t<Out>, Term>));
  output.commit();
}

template <class Means, class Variances, class Grid>
void moments_into(Means& means, Variances& variances, const Grid& cells, shape window,
                  const window_options<cell_t<Grid>>& options) {
  using Term = term_for<statistic::variance, Grid>;
  const window_plan plan(gridalg::shape_of(cells), window, options);
  const window_input<Grid, Term> input(cells, options.no_data);
  window_output first(means, cells, plan);
  window_output second(variances, cells, plan);
  if (!is_empty(plan.size()) && windows::same_first_cell(means, variances)) {
    fail<std::invalid_argument>("the means and the variances are given the same output");
  }
  windows::run_tasks(
      input.rows(), plan, first.template task<Term>(rows_of<statistic::mean, cell_t<Means>, Term>),
      second.template task<Term>(rows_of<statistic::variance, cell_t<Variances>, Term>));
  first.commit();
  second.commit();
}

}  // namespace gridalg::detail::windows
