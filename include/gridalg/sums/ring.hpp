// A rectangular footprint with a hole.
#pragma once

#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/sums/footprint.hpp>
#include <stdexcept>

namespace gridalg {

/// The outer box less the inner one. Their centres, each at (rows / 2, cols / 2), are the same
/// cell.
/// @throws std::invalid_argument unless the inner box lies within the outer and leaves a cell.
template <class = void>  // so that only programs that call it compile it
[[nodiscard]] footprint ring(shape outer, shape inner) {
  detail::require_window_sides(outer);
  if (!detail::contains(outer, {0, 0, inner.rows, inner.cols})) {
    detail::fail<std::invalid_argument>("the ", inner, " hole does not fit in the ", outer,
                                        " ring");
  }
  const cell hole{outer.rows / 2 - inner.rows / 2, outer.cols / 2 - inner.cols / 2};
  const auto runs_in = [=](index_t col, index_t rows, const auto& add_run) {
    if (inner.rows == 0 || col < hole.col || col >= hole.col + inner.cols) return add_run(0, rows);
    add_run(0, hole.row);
    add_run(hole.row + inner.rows, rows);
  };
  return detail::internals::make<footprint>(outer, runs_in);
}

}  // namespace gridalg
