// Whether writing one grid may change another. The answer errs towards yes.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <cstdlib>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/grid/grid_interface.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <memory>
#include <optional>

namespace gridalg::detail::windows {

/// The addresses [begin, end).
struct extent {
  std::uintptr_t begin;
  std::uintptr_t end;
};

template <class T>
extent extent_of(const grid_layout<T>& layout, shape size) {
  const index_t down = (size.rows - 1) * layout.row_step;
  const index_t across = (size.cols - 1) * layout.col_step;
  const auto at = [&](index_t bytes) {
    return reinterpret_cast<std::uintptr_t>(layout.first) + static_cast<std::uintptr_t>(bytes);
  };
  constexpr index_t zero = 0;
  return {at((std::min)(down, zero) + (std::min)(across, zero)),
          at((std::max)(down, zero) + (std::max)(across, zero) + bytes_of<T>)};
}

template <class Grid>
extent extent_of_row(const Grid& cells, index_t row, index_t cols) {
  const auto [first, step] = detail::row_in_memory(cells, row);
  return windows::extent_of(grid_layout<std::remove_pointer_t<decltype(first)>>{first, 0, step},
                            {1, cols});
}

/// Whether test(extent) holds for some memory that the grid reads, or that memory is unknown. The
/// grid must not be empty.
template <class Grid, class Test>
bool may_read(const Grid& cells, const Test& test) {
  if constexpr (has_layout<const Grid>) {
    return test(windows::extent_of(access<Grid>::layout(cells), access<Grid>::size(cells)));
  } else if constexpr (rows_in_memory<const Grid>) {
    const shape size = access<Grid>::size(cells);
    for (index_t row = 0; row < size.rows; ++row) {
      if (test(windows::extent_of_row(cells, row, size.cols))) return true;
    }
    return false;
  } else if constexpr (std::derived_from<Grid, grid_interface<Grid>> &&
                       requires { cells.base(); }) {
    return windows::may_read(cells.base(), test);
  } else {
    return true;
  }
}

/// Neither grid may be empty, and `size` is that of `out`.
template <rows_in_memory Out, class Grid>
bool may_overlap(const Out& out, shape size, const Grid& cells) {
  if constexpr (has_layout<const Out>) {
    const extent written = windows::extent_of(access<Out>::layout(out), size);
    return windows::may_read(
        cells, [&](extent read) { return read.begin < written.end && written.begin < read.end; });
  } else {
    buffer<extent> rows(size.rows);
    for (index_t row = 0; row < size.rows; ++row) {
      rows[row] = windows::extent_of_row(out, row, size.cols);
    }
    extent* const end = rows.data() + size.rows;
    std::sort(rows.data(), end, [](extent a, extent b) { return a.begin < b.begin; });
    // The rows are equally long, so their ends are in order too.
    return windows::may_read(cells, [&](extent read) {
      const extent* const written =
          std::partition_point(rows.data(), end, [&](extent row) { return row.end <= read.begin; });
      return written != end && written->begin < read.end;
    });
  }
}

/// The k, if there is one, for which each row r of `out` can share memory only with row r + k of
/// `cells`. Neither grid may be empty, and `size` is that of `out`.
template <class Out, class Grid>
std::optional<index_t> row_shift(const Out& out, shape size, const Grid& cells) {
  if constexpr (has_layout<const Out> && has_layout<const Grid>) {
    const index_t step = detail::layout_of(cells).row_step;
    if (step == 0 || step != detail::layout_of(out).row_step) return {};
    const extent written = windows::extent_of_row(out, 0, size.cols);
    const extent read = windows::extent_of_row(cells, 0, access<Grid>::size(cells).cols);
    // Moved by k steps, the row that is read must lie within one step together with the other.
    const auto ahead = static_cast<index_t>(written.begin - read.begin);
    for (const index_t k : {ahead / step, ahead / step - 1, ahead / step + 1}) {
      const index_t begin = k * step - ahead;
      const index_t end = begin + static_cast<index_t>(read.end - read.begin);
      const index_t both = (std::max)(end, static_cast<index_t>(written.end - written.begin)) -
                           (std::min)(begin, index_t{0});
      if (both <= std::abs(step)) return k;
    }
  } else if constexpr (std::same_as<Out, Grid>) {
    if (std::addressof(out) == std::addressof(cells)) return 0;
  }
  return {};
}

/// Neither grid may be empty.
template <class A, class B>
bool same_first_cell(A& a, B& b) {
  auto&& first = detail::cell_at(a, 0, 0);
  auto&& second = detail::cell_at(b, 0, 0);
  return static_cast<const void*>(std::addressof(first)) == std::addressof(second);
}

}  // namespace gridalg::detail::windows
