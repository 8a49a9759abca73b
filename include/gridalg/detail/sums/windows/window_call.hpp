// A window call's arguments, checked and with their types erased.
#pragma once

#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/detail/sums/windows/masks.hpp>
#include <gridalg/detail/sums/windows/plan.hpp>
#include <gridalg/detail/sums/windows/samples.hpp>
#include <gridalg/detail/sums/windows/voids.hpp>
#include <gridalg/sums/window_options.hpp>
#include <type_traits>

namespace gridalg::detail::windows {

template <class Grid, class Term>
using input_for =
    std::conditional_t<pixel_cell<cell_t<Grid>>, pixel_input<Grid>, window_input<Grid, Term>>;

/// The options' .no_data, for a grid whose cells may have a narrower type.
template <class Grid, class T>
no_data_value<cell_t<Grid>> no_data_for(const window_options<T>& options) {
  if constexpr (std::is_same_v<cell_t<Grid>, T>) {
    return options.no_data;
  } else {
    return options.no_data.value();
  }
}

/// Borrows its arguments.
template <class Grid, class Term>
class window_call {
 public:
  window_plan plan;

  /// `blank` is the term of an absent cell.
  template <class Window, class T>
  window_call(const Grid& cells, const Window& window, const window_options<T>& options,
              const Term& blank = Term{})
      : plan(windows::plan_for(gridalg::shape_of(cells), window, options)),
        fill_(options),
        input_(cells, windows::no_data_for<Grid>(options), blank),
        cells_(input_.rows(), options.ignore, {plan.rows.length, plan.cols.length}, plan.channels,
               blank) {
    plan.fill = &fill_;
  }

  [[nodiscard]] const window_cells<Term>& rows() const { return cells_.rows(); }

 private:
  fill_rule fill_;
  input_for<Grid, Term> input_;
  unignored_cells<Term> cells_;
};

}  // namespace gridalg::detail::windows
