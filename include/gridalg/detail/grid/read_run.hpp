// Reads a run of cells, across a row or down a column, from any grid. Views are unwrapped one by
// one until the run meets memory, so that a stack of views costs a few calls a run and none a cell.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdlib>
#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/grid/lane_moves.hpp>
#include <gridalg/grid/subgrid.hpp>
#include <gridalg/grid/transformed.hpp>
#include <gridalg/grid/transposed.hpp>
#include <type_traits>

namespace gridalg::detail::inline grids {

template <class G, template <class...> class View>
inline constexpr bool is_view = false;
template <template <class...> class View, class... Arguments>
inline constexpr bool is_view<View<Arguments...>, View> = true;

template <class Grid>
constexpr bool may_be_column_major() {
  if constexpr (is_view<Grid, subgrid_view> || is_view<Grid, transformed_view>) {
    return may_be_column_major<std::remove_const_t<viewed<Grid>>>();
  } else if constexpr (is_view<Grid, transformed_pair_view>) {
    return may_be_column_major<std::remove_cvref_t<decltype(std::declval<Grid&>().left())>>();
  } else {
    return !always_contiguous<Grid> &&
           (has_layout<const Grid> || eigen_dense<Grid> || is_view<Grid, transposed_view>);
  }
}

/// Whether the cells of a column lie closer together in memory than those of a row.
template <class Grid>
bool is_column_major(const Grid& cells) {
  if constexpr (has_layout<const Grid>) {
    const auto layout = detail::layout_of(cells);
    return !layout.row(0).contiguous() && std::abs(layout.row_step) < std::abs(layout.col_step);
  } else if constexpr (is_view<Grid, transposed_view>) {
    return !detail::is_column_major(cells.base());
  } else if constexpr (is_view<Grid, subgrid_view> || is_view<Grid, transformed_view>) {
    return detail::is_column_major(cells.base());
  } else if constexpr (is_view<Grid, transformed_pair_view>) {
    return detail::is_column_major(cells.left());
  } else if constexpr (eigen_dense<Grid>) {
    return !Grid::IsRowMajor;
  } else {
    return false;
  }
}

template <bool Down>
constexpr cell further(cell first, index_t steps) {
  return Down ? cell{first.row + steps, first.col} : cell{first.row, first.col + steps};
}

template <class Grid, bool Down>
concept run_in_memory = has_layout<const Grid> || (rows_in_memory<const Grid> && !Down);

/// A grid of ours that computes its cells a run at a time.
template <class Grid>
concept writes_runs =
    std::derived_from<Grid, grid_interface<Grid>> &&
    requires(const Grid& cells, cell_t<Grid>* to) { cells.write_run(cell{}, index_t{}, to); };

/// One that may also return where a run already lies.
template <class Grid>
concept lends_runs = std::derived_from<Grid, grid_interface<Grid>> &&
                     requires(const Grid& cells, cell_t<Grid>* scratch) {
                       cells.lend_run(cell{}, index_t{}, scratch);
                     };

/// Whether a grid's cells are cheap to stage on the stack.
template <class Grid>
concept has_plain_cells =
    std::is_trivial_v<cell_t<Grid>> && !std::is_array_v<cell_t<Grid>> && sizeof(cell_t<Grid>) <= 32;

template <class Grid>
concept transforms_plain_cells = is_view<Grid, transformed_view> && has_plain_cells<viewed<Grid>>;

template <class Grid>
concept transforms_plain_pairs = is_view<Grid, transformed_pair_view> &&
                                 has_plain_cells<decltype(std::declval<Grid&>().left())> &&
                                 has_plain_cells<decltype(std::declval<Grid&>().right())>;

inline constexpr index_t staged_bytes = 4096;

template <bool Down, class Grid, class T>
const T* read_run(const Grid& cells, cell first, index_t count, T* scratch);

template <bool Down, class Grid, class T>
void transform_pairs(const Grid& cells, cell first, index_t count, T* to) {
  using left_cell = cell_t<decltype(cells.left())>;
  using right_cell = cell_t<decltype(cells.right())>;
  constexpr index_t chunk = staged_bytes / (std::max)(bytes_of<left_cell>, bytes_of<right_cell>);
  std::array<left_cell, chunk> lefts;
  std::array<right_cell, chunk> rights;
  for (index_t done = 0; done < count; done += chunk) {
    const index_t length = (std::min)(chunk, count - done);
    const cell start = further<Down>(first, done);
    const left_cell* left = detail::read_run<Down>(cells.left(), start, length, lefts.data());
    const right_cell* right = detail::read_run<Down>(cells.right(), start, length, rights.data());
    detail::fill_run<widest_for_users>(to + done, length,
                                       [left, right, &function = cells.function()](index_t i) {
                                         return function(left[i], right[i]);
                                       });
  }
}

/// `count` cells, at least one: where they lie if they are contiguous, and else in `scratch`.
template <bool Down, class Grid, class T>
const T* read_run(const Grid& cells, cell first, index_t count, T* scratch) {
  if constexpr (run_in_memory<Grid, Down>) {
    const auto row = detail::row_in_memory(cells, first.row).from(first.col);
    row_layout<const T> run{row.first, row.step};
    if constexpr (Down) run.step = detail::layout_of(cells).row_step;
    if (run.contiguous()) return run.first;
    if constexpr (Down || !always_contiguous<Grid>) detail::gather(run, count, scratch);
  } else if constexpr (writes_runs<Grid> && !Down) {
    cells.write_run(first, count, scratch);
  } else if constexpr (lends_runs<Grid> && !Down) {
    return cells.lend_run(first, count, scratch);
  } else if constexpr (transforms_plain_pairs<Grid>) {
    detail::transform_pairs<Down>(cells, first, count, scratch);
  } else if constexpr (is_view<Grid, transposed_view>) {
    return detail::read_run<!Down>(cells.base(), {first.col, first.row}, count, scratch);
  } else if constexpr (is_view<Grid, subgrid_view>) {
    const cell inner{first.row + cells.corner().row, first.col + cells.corner().col};
    return detail::read_run<Down>(cells.base(), inner, count, scratch);
  } else if constexpr (transforms_plain_cells<Grid>) {
    using inner_cell = cell_t<viewed<Grid>>;
    constexpr index_t chunk = staged_bytes / bytes_of<inner_cell>;
    std::array<inner_cell, chunk> staged;
    for (index_t done = 0; done < count; done += chunk) {
      const index_t length = (std::min)(chunk, count - done);
      const inner_cell* from =
          detail::read_run<Down>(cells.base(), further<Down>(first, done), length, staged.data());
      detail::fill_run<widest_for_users>(
          scratch + done, length,
          [from, &function = cells.function()](index_t i) { return function(from[i]); });
    }
  } else {
    for (index_t i = 0; i < count; ++i) {
      const auto [row, col] = further<Down>(first, i);
      scratch[i] = detail::cell_at(cells, row, col);
    }
  }
  return scratch;
}

}  // namespace gridalg::detail::inline grids
