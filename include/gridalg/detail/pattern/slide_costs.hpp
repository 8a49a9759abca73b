// The cost of each window in each phase.
//
// Whole costs are summed in the narrowest type that holds them, but how large they are is known
// only once they are read. So a tile starts in a narrow type, and starts again in a wider one at
// the first strip whose costs could overflow that.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/pattern/column_costs.hpp>
#include <gridalg/detail/pattern/column_fractions.hpp>
#include <gridalg/detail/pattern/cost_grid.hpp>
#include <gridalg/detail/pattern/cost_model.hpp>
#include <type_traits>

namespace gridalg::detail::patterns {

/// Narrower tiles would fit the first cache, but lose more by reading memory in short runs.
inline constexpr index_t cost_tile_cols = 4096;

/// The costs of some rows of a tile's windows, in one of its phases.
template <class Sum>
struct window_rows {
  index_t phase;  ///< its number
  index_t top;
  index_t rows;
  const Sum* costs;  ///< rows are as far apart as the tile is wide
  Sum least;
};

/// Sums the windows that the last step down has filled, in the tile's i-th phase.
template <class Columns, class Take>
void take_windows(Columns& columns, const tile& part, index_t i, step_down step, const Take& take) {
  const index_t unfilled = (std::max)(part.area.row - step.top, index_t{0});
  if (unfilled >= step.rows) return;
  auto least = columns.sum_windows(unfilled, step.rows - unfilled);
  take(window_rows<decltype(least)>{part.first_phase + i, step.top + unfilled, step.rows - unfilled,
                                    columns.sums(), least});
}

/// Calls take(window_rows), for one strip after another in each phase. Returns false if it stopped
/// because Sum is too narrow; what it gave until then is right.
template <class Sum, class Cell, class Wanted, class Cost, class Take>
GRIDALG_SHARED bool slide_costs_in(const cost_model<Cell, Wanted, Cost>& model,
                                   const marker<Cell, Wanted>& mark, const tile& part,
                                   const Take& take) {
  std::uint64_t dearest = highest<std::uint64_t>;  // of the cells that Sum can take
  if constexpr (std::is_integral_v<Sum>) {
    const auto room = (std::min<std::uint64_t>)(highest<Sum> - 1, highest<std::int64_t>);
    dearest = room / static_cast<std::uint64_t>(part.window.rows * part.window.cols);
    if (dearest == 0) return false;
  }
  column_costs<Sum> columns(part, mark.strip());
  using strip = costed_strip<Cell, Wanted, Cost, typename column_costs<Sum>::lane>;
  strip entering(model, mark, part.area);
  strip leaving(model, mark, part.area);
  return patterns::slide_down(part, mark.strip(), entering, leaving, [&](step_down step) {
    for (index_t i = 0; i < part.phases; ++i) {
      const cell phase = model.phases[part.first_phase + i];
      const auto in = entering.in_phase(phase);
      if (in.bound > dearest) return false;
      columns.move_down(i, step.rows, in, step.filling ? decltype(in){} : leaving.in_phase(phase));
      patterns::take_windows(columns, part, i, step, take);
    }
    return true;
  });
}

/// The same in any Sum. It may start again from the top.
template <class Model, class Marker, class Take>
void slide_whole_costs(const Model& model, const Marker& mark, const tile& part, const Take& take) {
  if (patterns::slide_costs_in<std::uint32_t>(model, mark, part, take)) return;
  if (patterns::slide_costs_in<std::uint64_t>(model, mark, part, take)) return;
  patterns::slide_costs_in<int128>(model, mark, part, take);
}

/// The same in the model's own kind of number. For fractions the window must suit them.
template <class Model, class Marker, class Take>
void slide_costs(const Model& model, const Marker& mark, const tile& part, const Take& take) {
  if constexpr (std::is_integral_v<typename Model::value_type>) {
    patterns::slide_whole_costs(model, mark, part, take);
  } else {
    column_fractions<typename Model::value_type> columns(part, mark.strip());
    patterns::for_each_strip(model, mark, part.area, [&](auto& strip, const rect& rows) {
      for (index_t i = 0; i < part.phases; ++i) {
        columns.move_down(i, rows.row, rows.rows,
                          strip.in_phase(model.phases[part.first_phase + i]));
        patterns::take_windows(columns, part, i,
                               {rows.row + 1 - part.window.rows, rows.rows, false}, take);
      }
    });
  }
}

/// The tiles of a model's windows.
template <class Model>
tile_plan cost_tiles(const Model& model, shape window) {
  return {model.size(), window, model.phases.size(), cost_tile_cols};
}

}  // namespace gridalg::detail::patterns
