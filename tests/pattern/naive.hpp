// A search over every place and every cell of the motif as the phase, and random problems for it.
#pragma once

#include <functional>
#include <gridalg/pattern.hpp>
#include <optional>
#include "support/grids.hpp"
#include "support/property.hpp"
#include "support/vector_paths.hpp"

template <class Cost>
struct Catch::StringMaker<gridalg::window_cost<Cost>> {
  static std::string convert(const gridalg::window_cost<Cost>& w) {
    return to_string(w.where) + " costs " + std::to_string(w.cost) + " in " + to_string(w.phase);
  }
};

namespace naive {

using namespace gridalg;

template <class Cost>
window_cost<Cost> first_cheapest(const grid<window_cost<Cost>>& all) {
  return *std::min_element(all.begin(), all.end(),
                           [](const auto& a, const auto& b) { return a.cost < b.cost; });
}

template <class Cost>
grid<Cost> costs_of(const grid<window_cost<Cost>>& all) {
  return grid<Cost>(transformed(all, [](const window_cost<Cost>& w) { return w.cost; }));
}

template <class Cell, class Cost = std::int64_t>
struct problem {
  grid<Cell> cells;
  grid<Cell> motif;
  std::optional<cell> pinned{};
  std::function<Cost(cell, const Cell&, const Cell&)> cost_of =
      [](cell, const Cell& found, const Cell& wanted) { return found == wanted ? 0 : 1; };

  [[nodiscard]] const Cell& wanted(cell at, cell phase) const {
    return motif((at.row + phase.row) % motif.rows(), (at.col + phase.col) % motif.cols());
  }

  [[nodiscard]] Cost cost(const rect& area, cell phase) const {
    Cost sum = 0;
    for (index_t row = area.row; row < area.row + area.rows; ++row) {
      for (index_t col = area.col; col < area.col + area.cols; ++col) {
        sum += cost_of({row, col}, cells(row, col), wanted({row, col}, phase));
      }
    }
    return sum;
  }

  [[nodiscard]] window_cost<Cost> cheapest(const rect& area) const {
    window_cost<Cost> best{area, cost(area, pinned.value_or(cell{})), pinned.value_or(cell{})};
    for (index_t i = 1; !pinned && i < motif.rows() * motif.cols(); ++i) {
      const cell phase{i / motif.cols(), i % motif.cols()};
      if (const Cost other = cost(area, phase); other < best.cost) best = {area, other, phase};
    }
    return best;
  }

  [[nodiscard]] grid<window_cost<Cost>> everywhere(shape window) const {
    grid<window_cost<Cost>> all(cells.rows() - window.rows + 1, cells.cols() - window.cols + 1);
    for (index_t row = 0; row < all.rows(); ++row) {
      for (index_t col = 0; col < all.cols(); ++col)
        all(row, col) = cheapest({row, col, window.rows, window.cols});
    }
    return all;
  }

  /// The same from a prefix table for each phase, for grids too large for that.
  [[nodiscard]] grid<window_cost<Cost>> everywhere_by_tables(shape window) const {
    const auto [rows, cols] = window;
    grid<window_cost<Cost>> all(cells.rows() - rows + 1, cells.cols() - cols + 1);
    grid<Cost> sums(cells.rows() + 1, cells.cols() + 1);
    for (index_t i = 0; i < (pinned ? 1 : motif.rows() * motif.cols()); ++i) {
      const cell phase = pinned.value_or(cell{i / motif.cols(), i % motif.cols()});
      for (index_t row = 1; row <= cells.rows(); ++row) {
        for (index_t col = 1; col <= cells.cols(); ++col) {
          const cell at{row - 1, col - 1};
          sums(row, col) = sums(at.row, col) - sums(at.row, at.col) + sums(row, at.col) +
                           cost_of(at, cells(at.row, at.col), wanted(at, phase));
          if (row < rows || col < cols) continue;
          const rect area{row - rows, col - cols, rows, cols};
          const Cost sum =
              sums(row, col) - sums(area.row, col) - sums(row, area.col) + sums(area.row, area.col);
          window_cost<Cost>& best = all(area.row, area.col);
          if (i == 0 || sum < best.cost) best = {area, sum, phase};
        }
      }
    }
    return all;
  }

  /// Requires that both searches agree with the tables. `given` holds the same cells.
  template <class Grid, class Options>
  void check_by_tables(const Grid& given, shape window, const Options& options) const {
    CAPTURE(shape_of(cells), motif, window);
    const auto all = everywhere_by_tables(window);
    const auto best = first_cheapest(all);
    const auto costs = costs_of(all);
    const pattern repeated(motif);
    support::on_each_vector_path([&] {
      REQUIRE(cheapest_window<Cost>(given, repeated, window, options) == best);
      REQUIRE((window_costs<Cost>(given, repeated, window, options) == costs));
    });
  }

  /// Requires that both searches agree with the naive one, and shrinks the cells if they do not.
  template <class Options>
  void check_searches(shape window, const Options& options) const {
    CAPTURE(motif, window);
    support::check_on(cells, [&](const grid<Cell>& fewer) {
      const auto all = problem{fewer, motif, pinned, cost_of}.everywhere(window);
      EXPECT(!all.empty());
      const pattern repeated(motif);
      support::on_each_vector_path([&] {
        EXPECT(cheapest_window(fewer, repeated, window, options) == first_cheapest(all));
        EXPECT(window_costs(fewer, repeated, window, options) == costs_of(all));
      });
    });
  }
};

/// Half the grids are the pattern with some noise, so that there are ties and clear winners.
template <class Cell, class Cost = std::int64_t>
problem<Cell, Cost> problem_of_size(support::random_source& random, shape size,
                                    index_t most_motif = 3) {
  const auto colours = static_cast<Cell>(random.between(1, 2));
  problem<Cell, Cost> made{
      random.grid<Cell>(size, 0, colours),
      random.grid<Cell>({random.between(1, most_motif), random.between(1, most_motif)}, 0,
                        colours)};
  if (random.chance(0.3)) made.motif = grid<Cell>{{0, 1}, {1, 0}};
  const double noise = random.chance(0.5) ? 1 : random.between<double>(0, 0.3);
  for (index_t row = 0; row < size.rows; ++row) {
    for (index_t col = 0; col < size.cols; ++col) {
      if (!random.chance(noise)) made.cells(row, col) = made.wanted({row, col}, {1, 2});
    }
  }
  return made;
}

template <class Cell, class Cost = std::int64_t>
problem<Cell, Cost> random_problem(support::random_source& random, shape most,
                                   index_t most_motif = 3) {
  const shape size{random.between(1, most.rows), random.between(1, most.cols)};
  return problem_of_size<Cell, Cost>(random, size, most_motif);
}

/// Grids of many strips, of one row, of many blocks and of many tiles, and the widths between.
inline constexpr shape long_shapes[] = {{4500, 1}, {1500, 3}, {300, 17},  {100, 64}, {100, 65},
                                        {1, 40},   {16, 15},  {290, 270}, {7, 800},  {2, 17000}};

/// Often small, and often not.
inline shape any_window(support::random_source& random, shape size) {
  const auto side = [&](index_t most) {
    return random.between(1, random.chance(0.5) ? std::min<index_t>(most, 9) : most);
  };
  return {side(size.rows), side(size.cols)};
}

inline shape random_window(support::random_source& random, shape size) {
  return {random.between(1, std::min<index_t>(size.rows, 6)),
          random.between(1, random.chance(0.8) ? std::min<index_t>(size.cols, 9) : size.cols)};
}

}  // namespace naive
