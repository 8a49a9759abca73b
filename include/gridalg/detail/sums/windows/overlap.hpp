// Whether writing one grid may change another. The answer errs towards yes.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <cstdlib>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/extent.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <memory>
#include <optional>

namespace gridalg::detail::windows {

/// Neither grid may be empty, and `size` is that of `out`.
template <rows_in_memory Out, class Grid>
bool may_overlap(const Out& out, shape size, const Grid& cells) {
  if constexpr (has_layout<const Out>) {
    const extent written = detail::extent_of(access<Out>::layout(out), size);
    return detail::may_read(
        cells, [&](extent read) { return read.begin < written.end && written.begin < read.end; });
  } else {
    buffer<extent> rows(size.rows);
    for (index_t row = 0; row < size.rows; ++row) {
      rows[row] = detail::extent_of_row(out, row, size.cols);
    }
    extent* const end = rows.data() + size.rows;
    std::sort(rows.data(), end, [](extent a, extent b) { return a.begin < b.begin; });
    // The rows are equally long, so their ends are in order too.
    return detail::may_read(cells, [&](extent read) {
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
    const extent written = detail::extent_of_row(out, 0, size.cols);
    const extent read = detail::extent_of_row(cells, 0, access<Grid>::size(cells).cols);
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
