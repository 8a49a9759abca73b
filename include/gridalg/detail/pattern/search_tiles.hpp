// What all searches for a window share: the checks, the threads, and the order of the tiles.
#pragma once

#include <gridalg/detail/pattern/keep_cheaper.hpp>
#include <gridalg/detail/pattern/tiles.hpp>
#include <gridalg/detail/sums/windows/places.hpp>

namespace gridalg::detail::patterns {

/// The top rows that a window can have, and the bands that threads share them in.
struct window_tops {
  index_t rows;
  index_t bands;

  /// Throws unless the window has a place.
  window_tops(shape size, shape window, int threads) {
    const shape places = windows::places_of(size, window);
    windows::require_a_place(places, size, window);
    rows = places.rows;
    bands = band_count(threads, rows, size.cols);
  }
};

/// Calls search(tile, best), which lowers `best` to the tile's windows, and returns the best of
/// all.
template <class Cost, class Search>
window_cost<Cost> search_tiles(const tile_plan& plan, window_tops tops, const Search& search) {
  window_cost<Cost> first;
  buffer<window_cost<Cost>> others(tops.bands - 1);
  for_each_band(tops.bands, tops.rows, [&](band part) {
    window_cost<Cost> best;
    plan.for_each_tile(part, [&](const tile& next) { search(next, best); });
    (part.index == 0 ? first : others[part.index - 1]) = best;
  });
  for (index_t i = 0; i < others.size(); ++i) keep_cheaper(first, others[i]);
  return first;
}

}  // namespace gridalg::detail::patterns
