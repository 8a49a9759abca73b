// From a window call's arguments to its output.
#pragma once

#include <concepts>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <gridalg/detail/sums/windows/engines.hpp>
#include <gridalg/detail/sums/windows/fill_outputs.hpp>
#include <gridalg/detail/sums/windows/samples.hpp>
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
using term_for = typename checked_term<Wanted, sample_of<cell_t<Grid>>>::type;

template <statistic Wanted, class Out, class Term>
constexpr void require_output_cells() {
  static_assert(
      (number_cell<Out> && !std::same_as<Out, bool>) || std::same_as<Out, long double> ||
          (Wanted == statistic::sum && !number_cell<Term> && std::constructible_from<Out, Term>),
      "gridalg: the output's cells must be integers, floats or the sum_type; not bool or char");
}

template <statistic Wanted, class Out, class Term>
row_supply<Out> rows_of(const window_cells<Term>& cells, const window_plan& plan) {
  require_output_cells<Wanted, Out, Term>();
  if constexpr (Wanted == statistic::sum) {
    return windows::sum_rows<Out>(cells, plan);
  } else if constexpr (Wanted == statistic::mean) {
    return windows::mean_rows<Out>(cells, plan);
  } else {
    return windows::variance_rows<Out>(cells, plan);
  }
}

template <class Grid, class Term>
using input_for =
    std::conditional_t<pixel_cell<cell_t<Grid>>, pixel_input<Grid>, window_input<Grid, Term>>;

template <class Grid, class... Outs>
constexpr void require_same_channels() {
  static_assert(((samples_in<cell_t<Outs>> == samples_in<cell_t<Grid>>) && ...),
                "gridalg: the output's cells must have as many channels as the input's. For one of "
                "them, pass channel(image, i)");
}

template <statistic Wanted, class Out, class Grid>
grid<Out> window_grid(const Grid& cells, shape window,
                      const window_options<cell_t<Grid>>& options) {
  using Term = typename checked_term<Wanted, cell_t<Grid>>::type;
  const window_plan plan(gridalg::shape_of(cells), window, options);
  const window_input<Grid, Term> input(cells, options.no_data);
  grid<Out> out = grid_for_overwrite<Out>(plan.size());
  window_output<Out> output(out);
  windows::fill_outputs(input.rows(), plan, rows_of<Wanted, Out, Term>, output);
  return out;
}

template <statistic Wanted, class Output, class Grid>
void window_into(Output& out, const Grid& cells, shape window,
                 const window_options<cell_t<Grid>>& options) {
  require_same_channels<Grid, Output>();
  using Term = term_for<Wanted, Grid>;
  using Out = sample_of<cell_t<Output>>;
  const window_plan plan(gridalg::shape_of(cells), window, options);
  const input_for<Grid, Term> input(cells, options.no_data);
  window_output<Out> output(out, plan, cells);
  windows::fill_outputs(input.rows(), plan, rows_of<Wanted, Out, Term>, output);
}

template <class Means, class Variances, class Grid>
void moments_into(Means& means, Variances& variances, const Grid& cells, shape window,
                  const window_options<cell_t<Grid>>& options) {
  require_same_channels<Grid, Means, Variances>();
  using Term = term_for<statistic::variance, Grid>;
  using Mean = sample_of<cell_t<Means>>;
  using Variance = sample_of<cell_t<Variances>>;
  require_output_cells<statistic::mean, Mean, Term>();
  require_output_cells<statistic::variance, Variance, Term>();
  const window_plan plan(gridalg::shape_of(cells), window, options);
  const input_for<Grid, Term> input(cells, options.no_data);
  window_output<Mean> first(means, plan, cells);
  window_output<Variance> second(variances, plan, cells);
  if (!is_empty(plan.size()) && windows::same_first_cell(means, variances)) {
    fail<std::invalid_argument>("the means and the variances are given the same output");
  }
  windows::fill_outputs(input.rows(), plan, moment_rows<Mean, Variance, Term>, first, second);
}

}  // namespace gridalg::detail::windows
