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

/// Whether a view transforms cells that are cheap to stage on the stack.
template <class Grid>
concept transforms_plain_cells =
    is_view<Grid, transformed_view> && std::is_trivial_v<cell_t<viewed<Grid>>> &&
    !std::is_array_v<cell_t<viewed<Grid>>> && sizeof(cell_t<viewed<Grid>>) <= 32;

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
  } else if constexpr (is_view<Grid, transposed_view>) {
    return detail::read_run<!Down>(cells.base(), {first.col, first.row}, count, scratch);
  } else if constexpr (is_view<Grid, subgrid_view>) {
    const cell inner{first.row + cells.corner().row, first.col + cells.corner().col};
    return detail::read_run<Down>(cells.base(), inner, count, scratch);
  } else if constexpr (transforms_plain_cells<Grid>) {
    using inner_cell = cell_t<viewed<Grid>>;
    constexpr index_t chunk = 4096 / bytes_of<inner_cell>;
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
