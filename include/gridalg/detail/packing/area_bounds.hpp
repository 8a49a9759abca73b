// Bounds that look only at areas: the fractional knapsack, and the cells of a plain rectangle that
// rectangular pieces must leave bare.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/packing/instance.hpp>

namespace gridalg::detail::packing {

/// What so many cells are worth at the rate of a piece whose value is above 0, rounded down.
GRIDALG_SHARED inline int128 at_rate_of(const worth& rate, index_t cells) {
  const auto value = static_cast<std::uint64_t>(rate.highest);
  const auto area = static_cast<std::uint64_t>(rate.area);
  const auto rest = static_cast<std::uint64_t>(cells % rate.area);
  return int128(value) * (cells / rate.area) + (value / area * rest + value % area * rest / area);
}

/// Above 0 if the first is worth more for each cell, and below 0 if less.
GRIDALG_SHARED inline int compare_densities(const worth& a, const worth& b) {
  const int128 lead = int128(a.highest) * b.area - int128(b.highest) * a.area;
  return lead.negative() ? -1 : lead == 0 ? 0 : 1;
}

/// Of two that are as dense, the earlier counts as denser.
inline bool is_denser(const worth& a, const worth& b) {
  const int order = compare_densities(a, b);
  return order == 0 ? &a < &b : order > 0;
}

/// The densest piece after `last`, which may be null, of those that are worth something.
inline const worth* next_densest(const instance& task, const worth* last) {
  const worth* next = nullptr;
  task.work.pace(8 * task.worths.size());
  for (const worth& each : task.worths) {
    if (each.highest > 0 && (last == nullptr || is_denser(*last, each)) &&
        (next == nullptr || is_denser(each, *next))) {
      next = &each;
    }
  }
  return next;
}

/// The most that so many cells can be worth, whatever their shape: they hold the least supplies,
/// and then the densest pieces, of which the last may be cut.
GRIDALG_SHARED inline int128 bound_by_area(const instance& task, index_t cells,
                                           const inventory& stock) {
  int128 bound = 0;
  for (std::size_t piece = 0; piece < stock.size(); ++piece) {
    const worth& each = task.worths[piece];
    if (stock[piece].least > cells / each.area) fail_by_supplies();
    cells -= stock[piece].least * each.area;
    bound += int128(each.highest) * stock[piece].least;
  }
  index_t left = cells;
  for (const worth* each = nullptr; left > 0 && (each = next_densest(task, each)) != nullptr;) {
    const supply allowed = stock.of(static_cast<std::size_t>(each - task.worths.data()));
    const index_t copies = (std::min)(allowed.most - allowed.least, cells / each->area);
    const index_t covered = (std::min)(copies * each->area, left);
    bound += at_rate_of(*each, covered);
    left -= covered;
  }
  return bound;
}

inline bool has_only_rectangles(const instance& task) {
  for (const oriented_piece& lying : task.orientations) {
    if (std::ssize(lying.offsets) != lying.size.rows * lying.size.cols) return false;
  }
  return !task.orientations.empty();
}

/// The most cells of a rectangle that the pieces, all rectangles, can cover (Barnes's bound). If
/// each has a side that n divides, they cover the n colours of a diagonal colouring alike.
GRIDALG_SHARED inline index_t coverable_cells(const instance& task, shape size) {
  index_t bare = 0;
  const shape first = task.orientations.front().size;
  for (index_t n : {first.rows, first.cols}) {
    for (const oriented_piece& lying : task.orientations) {
      if (lying.size.rows % n != 0 && lying.size.cols % n != 0) n = 1;
    }
    const index_t rows = size.rows % n;
    const index_t cols = size.cols % n;
    bare = (std::max)(bare, rows + cols <= n ? rows * cols : (n - rows) * (n - cols));
  }
  return size.rows * size.cols - bare;
}

}  // namespace gridalg::detail::packing
