#include <algorithm>
#include <cstdlib>
#include <functional>
#include <limits>
#include <numeric>
#include "pattern/plain.hpp"

namespace plain {
namespace {

/// costs_in(row) returns the function that gives the cost of each column in turn.
template <class Sum, class CostsIn>
void fill_table(grid<Sum>& table, CostsIn costs_in) {
  const auto [rows, stride] = shape_of(table);
  Sum* __restrict sums = table.data();
  for (index_t row = 1; row < rows; ++row) {
    auto cost = costs_in(row - 1);
    Sum running = 0;
    for (index_t col = 1; col < stride; ++col) {
      running += cost(col - 1);
      sums[row * stride + col] = sums[(row - 1) * stride + col] + running;
    }
  }
}

/// cost(the cell's index, the colour that a checkerboard wants there) is that of a cell.
template <class Sum, class Cost>
void fill_checkered(grid<Sum>& table, int phase, Cost cost) {
  fill_table(table, [=, cols = table.cols() - 1](index_t row) {
    return [=](index_t col) {
      return cost(row * cols + col, static_cast<int>((row + col + phase) & 1));
    };
  });
}

/// Returns fold(so_far, sum) over the windows in row order. The sides are in locals, and `so_far`
/// is passed by value, so that the loop is vectorised.
template <class Sum, class State, class Fold>
State fold_windows(const grid<Sum>& table, shape window, State so_far, Fold fold) {
  const auto [rows, stride] = shape_of(table);
  const auto [height, width] = window;
  for (index_t row = 0; row < rows - height; ++row) {
    const Sum* top = table.data() + row * stride;
    const Sum* bottom = top + height * stride;
    for (index_t col = 0; col < stride - width; ++col) {
      so_far = fold(so_far, bottom[col + width] - bottom[col] - top[col + width] + top[col]);
    }
  }
  return so_far;
}

template <class Sum, class Cost = std::identity>
Sum least_window(const grid<Sum>& table, shape window, Cost cost = {}) {
  return fold_windows(table, window, std::numeric_limits<Sum>::max(), [=](Sum best, Sum sum) {
    const Sum other = cost(sum);
    return other < best ? other : best;
  });
}

auto in_cheaper_phase(shape window) {
  return [area = static_cast<int>(window.rows * window.cols)](int count) {
    return std::min(count, area - count);
  };
}

template <class Sum, class Cost>
Sum least_of_two_tables(grid<Sum>& table, shape window, Cost cost) {
  fill_checkered(table, 0, cost);
  const Sum first = least_window(table, window);
  fill_checkered(table, 1, cost);
  return std::min(first, least_window(table, window));
}

}  // namespace

void count_mismatches(const board& cells, int phase, grid<int>& table) {
  fill_checkered(table, phase,
                 [at = cells.data()](index_t i, int wanted) { return at[i] ^ wanted; });
}

int cheapest(const board& cells, shape window, grid<int>& table) {
  count_mismatches(cells, 0, table);
  return least_window(table, window, in_cheaper_phase(window));
}

int cheapest_ignoring(const board& cells, const grid<bool>& ignored, shape window,
                      grid<int>& table) {
  return least_of_two_tables(table, window,
                             [at = cells.data(), skip = ignored.data()](index_t i, int wanted) {
                               return (at[i] ^ wanted) & static_cast<int>(!skip[i]);
                             });
}

template <class Weight, class Sum>
Sum cheapest_weighted(const board& cells, const grid<Weight>& weights, shape window,
                      grid<Sum>& table) {
  return least_of_two_tables(table, window,
                             [at = cells.data(), weight = weights.data()](index_t i, int wanted) {
                               return static_cast<Sum>(at[i] ^ wanted) * weight[i];
                             });
}
template int cheapest_weighted(const board&, const grid<int>&, shape, grid<int>&);
template std::int64_t cheapest_weighted(const board&, const grid<std::int64_t>&, shape,
                                        grid<std::int64_t>&);
template double cheapest_weighted(const board&, const grid<float>&, shape, grid<double>&);

int cheapest_grey(const board& cells, shape window, grid<int>& table) {
  return least_of_two_tables(table, window, [at = cells.data()](index_t i, int wanted) {
    return std::abs(at[i] - 255 * wanted);
  });
}

template <class T>
int cheapest_motif(const grid<T>& cells, const grid<T>& motif, shape window, grid<int>& table) {
  int best = std::numeric_limits<int>::max();
  for (index_t phase = 0; phase < motif.rows() * motif.cols(); ++phase) {
    fill_table(table, [&](index_t row) {
      return
          [found = &cells(row, 0), wanted = &motif((row + phase / motif.cols()) % motif.rows(), 0),
           at = phase % motif.cols(), period = motif.cols()](index_t col) mutable {
            const bool differs = found[col] != wanted[at];
            at = at + 1 == period ? 0 : at + 1;
            return differs;
          };
    });
    best = std::min(best, least_window(table, window));
  }
  return best;
}
template int cheapest_motif(const board&, const board&, shape, grid<int>&);
template int cheapest_motif(const grid<int>&, const grid<int>&, shape, grid<int>&);

void window_costs(const board& cells, shape window, grid<int>& table, grid<std::int64_t>& out) {
  count_mismatches(cells, 0, table);
  fold_windows(table, window, out.data(),
               [cost = in_cheaper_phase(window)](std::int64_t* next, int count) {
                 *next = cost(count);
                 return next + 1;
               });
}

index_t largest_side(const board& cells, int budget, grid<int>& table) {
  count_mismatches(cells, 0, table);
  index_t fits = 0;
  for (index_t most = std::min(cells.rows(), cells.cols()); fits < most;) {
    const index_t side = (fits + most + 1) / 2;
    if (least_window(table, {side, side}, in_cheaper_phase({side, side})) <= budget) {
      fits = side;
    } else {
      most = side - 1;
    }
  }
  return fits;
}

index_t wrong_cells(const board& cells, std::span<gridalg::cell> out) {
  const auto [rows, cols] = shape_of(cells);
  const std::uint8_t* at = cells.data();
  gridalg::cell* next = out.data();
  for (index_t row = 0; row < rows; ++row) {
    for (index_t col = 0; col < cols; ++col) {
      if (*at++ != ((row + col) & 1)) *next++ = {row, col};
    }
  }
  return next - out.data();
}

void repaint(const board& cells, board& out) {
  const auto [rows, cols] = shape_of(cells);
  std::uint8_t* to = out.data();
  std::copy_n(cells.data(), rows * cols, to);
  for (index_t row = 0; row < rows; ++row) {
    for (index_t col = 0; col < cols; ++col) *to++ = static_cast<std::uint8_t>((row + col) & 1);
  }
}

std::int64_t total_cost(const grid<int>& first, const grid<int>& second,
                        std::span<const gridalg::rect> areas) {
  std::int64_t total = 0;
  for (const auto& area : areas) {
    const auto sum = [&](const grid<int>& table) {
      const int* top = &table(area.row, area.col);
      const int* bottom = top + area.rows * table.cols();
      return bottom[area.cols] - bottom[0] - top[area.cols] + top[0];
    };
    total += std::min(sum(first), sum(second));
  }
  return total;
}

template <class T>
std::int64_t best_motif(const grid<T>& cells, shape period, grid<int>& votes) {
  const auto [rows, cols] = shape_of(cells);
  std::fill(votes.begin(), votes.end(), 0);
  for (index_t row = 0, down = 0; row < rows;
       ++row, down = down + 1 == period.rows ? 0 : down + 1) {
    const T* found = &cells(row, 0);
    int* __restrict counts = &votes(down * period.cols, 0);
    for (index_t col = 0, at = 0; col < cols; ++col, at = at + 1 == period.cols ? 0 : at + 1) {
      ++counts[at * 256 + found[col]];
    }
  }
  std::int64_t cost = rows * cols;
  for (index_t i = 0; i < votes.rows(); ++i) {
    cost -= std::accumulate(&votes(i, 0), &votes(i, 0) + 256, 0,
                            [](int a, int b) { return std::max(a, b); });
  }
  return cost;
}
template std::int64_t best_motif(const board&, shape, grid<int>&);
template std::int64_t best_motif(const grid<int>&, shape, grid<int>&);

}  // namespace plain
