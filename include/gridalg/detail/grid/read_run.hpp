// Reads a run of cells, across a row or down a column, from any grid. Views are unwrapped one by
// one until the run meets memory, so that a stack of views costs a few calls a run and none a cell.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdlib>
#include <gridalg/detail/grid/lane_moves.hpp>
#include <gridalg/grid/views.hpp>
#include <type_traits>

namespace gridalg::detail {

template <class G, template <class...> class View>
inline constexpr bool is_view = false;
template <template <class...> class View, class... Arguments>
inline constexpr bool is_view<View<Arguments...>, View> = true;

/// Whether the cells of a column lie closer together in memory than those of a row.
template <class Grid>
bool is_column_major(const Grid& cells) {
  if constexpr (has_layout<const Grid>) {
    const auto layout = access<Grid>::layout(cells);
    return !layout.row(0).contiguous() && std::abs(layout.row_step) < std::abs(layout.col_step);
  } else if constexpr (is_view<Grid, transposed_view>) {
    return !detail::is_column_major(*cells.source);
  } else if constexpr (is_view<Grid, subgrid_view> || is_view<Grid, transformed_view>) {
    return detail::is_column_major(*cells.source);
  } else {
    return false;
  }
}

template <bool Down>
constexpr cell further(cell first, index_t steps) {
  return Down ? cell{first.row + steps, first.col} : cell{first.row, first.col + steps};
}

// A fixed length and unaliased pointers are what GCC needs to vectorise a loop at -O2.
template <class From, class To, class Function>
void transform_run(const From* GRIDALG_RESTRICT from, index_t count, To* GRIDALG_RESTRICT to,
                   const Function& function) {
  constexpr index_t block = 32;
  index_t done = 0;
  for (; done + block <= count; done += block) {
    for (index_t i = 0; i < block; ++i) to[done + i] = function(from[done + i]);
  }
  for (; done < count; ++done) to[done] = function(from[done]);
}

template <class Grid, bool Down>
concept run_in_memory = has_layout<const Grid> || (rows_in_memory<const Grid> && !Down);

/// A grid of ours that computes its cells a run at a time.
template <class Grid>
concept writes_runs =
    std::derived_from<Grid, native_grid> &&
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
    if constexpr (Down) run.step = access<Grid>::layout(cells).row_step;
    if (run.contiguous()) return run.first;
    detail::gather(run, count, scratch);
  } else if constexpr (writes_runs<Grid> && !Down) {
    cells.write_run(first, count, scratch);
  } else if constexpr (is_view<Grid, transposed_view>) {
    return detail::read_run<!Down>(*cells.source, {first.col, first.row}, count, scratch);
  } else if constexpr (is_view<Grid, subgrid_view>) {
    const cell inner{first.row + cells.corner.row, first.col + cells.corner.col};
    return detail::read_run<Down>(*cells.source, inner, count, scratch);
  } else if constexpr (transforms_plain_cells<Grid>) {
    using inner_cell = cell_t<viewed<Grid>>;
    constexpr index_t chunk = 4096 / bytes_of<inner_cell>;
    std::array<inner_cell, chunk> staged;
    for (index_t done = 0; done < count; done += chunk) {
      const index_t length = (std::min)(chunk, count - done);
      const inner_cell* from =
          detail::read_run<Down>(*cells.source, further<Down>(first, done), length, staged.data());
      detail::transform_run(from, length, scratch + done, cells.function);
    }
  } else {
    for (index_t i = 0; i < count; ++i) {
      const auto [row, col] = further<Down>(first, i);
      scratch[i] = detail::cell_at(cells, row, col);
    }
  }
  return scratch;
}

}  // namespace gridalg::detail
