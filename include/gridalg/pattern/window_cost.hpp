// What a search for a window returns, and how two such results compare.
#pragma once

#include <cstdint>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/grid/geometry.hpp>
#include <optional>
#include <stdexcept>
#include <tuple>

namespace gridalg {

/// A window, the cost of repainting it, and the phase of the pattern that gives that cost.
template <class Cost = std::int64_t>
struct window_cost {
  rect where{};
  Cost cost{};
  cell phase{};
  friend bool operator==(const window_cost&, const window_cost&) = default;
};

namespace detail {

/// Ties go to the first place in row order, then to the first phase.
template <class Cost>
void keep_cheaper(std::optional<window_cost<Cost>>& best, const window_cost<Cost>& other) {
  const auto rank = [](const window_cost<Cost>& w) {
    return std::tie(w.cost, w.where.row, w.where.col, w.phase.row, w.phase.col);
  };
  if (!best || rank(other) < rank(*best)) best = other;
}

/// How many places a window has, down and across; 0 where it is too large.
inline shape places_of(shape size, shape window) {
  require_window_sides(window);
  if (window.rows > size.rows || window.cols > size.cols) return {};
  return {size.rows - window.rows + 1, size.cols - window.cols + 1};
}

inline void require_window_fits(shape size, shape window) {
  if (is_empty(places_of(size, window))) {
    fail<std::invalid_argument>("no ", window, " window fits in the ", size, " grid");
  }
}

}  // namespace detail
}  // namespace gridalg
