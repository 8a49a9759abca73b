// From a window call's arguments to its output.
#pragma once

#include <concepts>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <gridalg/detail/sums/windows/engines.hpp>
#include <gridalg/detail/sums/windows/extremes.hpp>
#include <gridalg/detail/sums/windows/fill_outputs.hpp>
#include <gridalg/detail/sums/windows/window_call.hpp>
#include <gridalg/sums/window_options.hpp>
#include <tuple>
#include <type_traits>

namespace gridalg::detail::windows {

/// What is added up for a statistic of cells of type T. Naming it checks that they have one.
template <statistic Wanted, class T>
struct checked_term {
  static_assert(
      !divides_by_count(Wanted) || requires(tables::sum_of<T> sum) { static_cast<double>(sum); },
      "gridalg: a mean or variance needs a sum_type that converts to double");
  static_assert(
      !is_extreme(Wanted) || number_cell<T> || !summable<T>,
      "gridalg: minima and maxima need integer or float cells. Convert them with transformed");
  using type = std::conditional_t<is_second_moment(Wanted) && !number_cell<tables::summand<T>>,
                                  double, tables::summand<T>>;
};

template <statistic Wanted, class Cell>
using term_for = typename checked_term<Wanted, sample_of<Cell>>::type;

template <statistic Wanted, class Out, class Term>
constexpr void require_output_cells() {
  static_assert(
      (number_cell<Out> && !std::same_as<Out, bool>) || std::same_as<Out, long double> ||
          (Wanted == statistic::sum && !number_cell<Term> && std::constructible_from<Out, Term>) ||
          (is_extreme(Wanted) && std::same_as<Out, Term>),
      "gridalg: the output's cells must be integers, floats or the sum_type; not bool or char");
}

template <statistic Wanted, class Out, class Term>
row_supply<Out> rows_of(const window_cells<Term>& cells, const window_plan& plan) {
  require_output_cells<Wanted, Out, Term>();
  if constexpr (Wanted == statistic::sum) {
    return windows::sum_rows<Out>(cells, plan);
  } else if constexpr (Wanted == statistic::count) {
    return windows::count_rows<Out>(cells, plan);
  } else if constexpr (Wanted == statistic::mean) {
    return windows::mean_rows<Out>(cells, plan);
  } else if constexpr (is_second_moment(Wanted)) {
    return windows::variance_rows<Out, Wanted>(cells, plan);
  } else {
    return windows::rows_from<Out, window_extremes<Term, Wanted == statistic::maximum>>(cells, plan,
                                                                                        Wanted);
  }
}

template <statistic Wanted, class Term>
Term blank_for() {
  if constexpr (is_extreme(Wanted)) {
    return blank_cell<Term, Wanted == statistic::maximum>();
  } else {
    return Term{};
  }
}

template <class Grid, class... Outs>
constexpr void require_same_channels() {
  static_assert(((samples_in<cell_t<Outs>> == samples_in<cell_t<Grid>>) && ...),
                "gridalg: the output's cells must have as many channels as the input's. For one of "
                "them, pass channel(image, i)");
}

/// Calls use(cells, plan) with those of one grid, or for a covariance two.
template <statistic Wanted, class Window, class T, class Use, class Grid, class... Partner>
auto with_cells(const Window& window, const window_options<T>& options, const Use& use,
                const Grid& cells, const Partner&... partner) {
  using Term = term_for<Wanted, T>;
  (detail::common_shape(gridalg::shape_of(cells), gridalg::shape_of(partner)), ...);
  const window_call<Grid, Term> call(cells, window, options, blank_for<Wanted, Term>());
  if constexpr (sizeof...(Partner) == 0) {
    return use(call.rows(), call.plan);
  } else {
    static_assert(
        ((std::same_as<cell_t<Partner>, cell_t<Grid>> ||
          (number_cell<cell_t<Partner>> && number_cell<cell_t<Grid>>)) &&
         ...),
        "gridalg: the grids of a covariance must have one cell type, or both hold numbers");
    const input_for<std::tuple_element_t<0, std::tuple<Partner...>>, Term> second(
        partner..., windows::no_data_for<Partner>(options)...);
    return use(paired_cells<Term>(call.rows(), second.rows()).rows(), call.plan);
  }
}

template <statistic Wanted, class Out, class Term>
grid<Out> output_of(const window_cells<Term>& cells, const window_plan& plan) {
  grid<Out> out = grid_for_overwrite<Out>(plan.size());
  window_output<Out> output(out);
  windows::fill_outputs(cells, plan, rows_of<Wanted, Out, Term>, output);
  return out;
}

template <statistic Wanted, class Out, class Window, class T, class... Grids>
grid<Out> window_grid(const Window& window, const window_options<T>& options,
                      const Grids&... grids) {
  using Term = typename checked_term<Wanted, T>::type;  // which no pixel has
  return windows::with_cells<Wanted>(window, options, output_of<Wanted, Out, Term>, grids...);
}

template <statistic Wanted, class Output, class Window, class T, class Grid, class... Partner>
void window_into(Output& out, const Window& window, const window_options<T>& options,
                 const Grid& given, const Partner&... partner) {
  require_same_channels<Grid, Output>();
  using Term = term_for<Wanted, T>;
  using Out = sample_of<cell_t<Output>>;
  const auto write = [&](const window_cells<Term>& cells, const window_plan& plan) {
    window_output<Out> output(out, plan, given, option_internals::hull(options.ignore), partner...);
    windows::fill_outputs(cells, plan, rows_of<Wanted, Out, Term>, output);
  };
  windows::with_cells<Wanted>(window, options, write, given, partner...);
}

template <class Means, class Variances, class Grid, class Window>
void moments_into(Means& means, Variances& variances, const Grid& cells, const Window& window,
                  const window_options<cell_t<Grid>>& options) {
  require_same_channels<Grid, Means, Variances>();
  using Term = term_for<statistic::variance, cell_t<Grid>>;
  using Mean = sample_of<cell_t<Means>>;
  using Variance = sample_of<cell_t<Variances>>;
  require_output_cells<statistic::mean, Mean, Term>();
  require_output_cells<statistic::variance, Variance, Term>();
  const window_call<Grid, Term> call(cells, window, options);
  window_output<Mean> first(means, call.plan, cells, option_internals::hull(options.ignore));
  window_output<Variance> second(variances, call.plan, cells,
                                 option_internals::hull(options.ignore));
  if (!is_empty(call.plan.size()) && windows::same_first_cell(means, variances)) {
    fail<std::invalid_argument>("the means and the variances are given the same output");
  }
  windows::fill_outputs(call.rows(), call.plan, moment_rows<Mean, Variance, Term>, first, second);
}

}  // namespace gridalg::detail::windows
