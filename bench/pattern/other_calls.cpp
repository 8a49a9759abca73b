// The other pattern calls, each beside the plain loop for its job.
#include <algorithm>
#include <gridalg/pattern.hpp>
#include <vector>
#include "pattern/boards.hpp"
#include "pattern/plain.hpp"
#include "support/harness.hpp"

using namespace gridalg;
using boards::large;
using support::concat;

namespace {

void all_costs(support::trial& trial, shape size, shape window) {
  const auto board = boards::noise(size);
  const auto chess = boards::chess();
  auto table = plain::table_for(size);
  grid<std::int64_t> costs(size.rows - window.rows + 1, size.cols - window.cols + 1);
  const auto ours = [&] { return window_costs(board, chess, window); };
  trial.race([&] { benchmark::DoNotOptimize(ours()); },
             [&] { plain::window_costs(board, window, table, costs); });
  trial.agree(ours() == costs);
}

void largest(support::trial& trial, shape size, int budget) {
  const auto board = boards::noise(size);
  const auto chess = boards::chess();
  auto table = plain::table_for(size);
  trial.race([&] { return largest_window(board, chess, budget).where.rows; },
             [&] { return plain::largest_side(board, budget, table); });
}

void listing(support::trial& trial, shape size) {
  const auto chess = boards::chess();
  auto board = repainted(boards::noise(size), chess, {0, 0, size.rows, size.cols}, {});
  support::random_source random(2);
  for (std::uint8_t& colour : board) colour = random.chance(0.02) ? 2 : colour;
  std::vector<cell> wrong(static_cast<std::size_t>(size.rows * size.cols));
  trial.race([&] { return std::ssize(wrong_cells(board, chess, bounds_of(board), {})); },
             [&] { return plain::wrong_cells(board, wrong); });
}

void repainting(support::trial& trial, shape size) {
  const auto board = boards::noise(size);
  const auto chess = boards::chess();
  plain::board painted(size);
  const auto ours = [&] { return repainted(board, chess, bounds_of(board), {}); };
  trial.race([&] { benchmark::DoNotOptimize(ours()); }, [&] { plain::repaint(board, painted); });
  trial.agree(ours() == painted);
}

/// Times building the tables if there are no queries.
void tables(support::trial& trial, shape size, int queries) {
  const auto board = boards::noise(size);
  const auto chess = boards::chess();
  auto first = plain::table_for(size);
  auto second = plain::table_for(size);
  const auto build = [&] {
    plain::count_mismatches(board, 0, first);
    plain::count_mismatches(board, 1, second);
  };
  build();
  const pattern_cost costs(board, chess);
  support::random_source random(2);
  std::vector<rect> areas(static_cast<std::size_t>(queries + 1));
  std::generate(areas.begin(), areas.end(), [&] { return random.rect(size); });
  const auto ours = [&] {
    std::int64_t total = 0;
    for (const rect& area : areas) total += costs.cost(area);
    return total;
  };
  const auto peer = [&] { return plain::total_cost(first, second, areas); };
  if (queries > 0) return trial.race(ours, peer);
  trial.race([&] { benchmark::DoNotOptimize(pattern_cost(board, chess)); }, build);
  trial.agree(ours() == peer());
}

template <class T>
void motif(support::trial& trial, shape size, shape period, T most) {
  const auto board = boards::noise<T>(size, most);
  grid<int> votes(period.rows * period.cols, 256);
  trial.race([&] { return best_motif(board, period).cost; },
             [&] { return plain::best_motif(board, period, votes); });
}

const support::rows rows([] {
  for (const auto& [size, window] : {std::pair{large, shape{31, 31}}, {{8, 8}, {4, 4}}}) {
    add_row(
        concat("window_costs/checkerboard, ", window, " window on ", size, " vs a prefix table"),
        all_costs, size, window);
    add_row(concat("largest_window/checkerboard on ", size, " vs bisection on a prefix table"),
            largest, size, static_cast<int>(window.rows * window.cols / 3));
    add_row(concat("wrong_cells/2% of ", size, " vs a plain loop"), listing, size);
    add_row(concat("pattern_cost/building for a checkerboard on ", size, " vs two prefix tables"),
            tables, size, 0);
  }
  add_row(concat("repainted/all of ", large, " vs a plain loop"), repainting, large);
  add_row(concat("pattern_cost/random rectangles of ", large, " vs eight bare loads each"), tables,
          large, 100'000);

  const auto add_motif = [](const char* colours, auto run, shape size, shape period, auto most) {
    add_row(
        concat("best_motif/", period, " motif of ", colours, " on ", size, " vs plain histograms"),
        run, size, period, most);
  };
  add_motif("3 byte colours", motif<std::uint8_t>, large, {4, 4}, std::uint8_t{2});
  add_motif("256 byte colours", motif<std::uint8_t>, large, {100, 100}, std::uint8_t{255});
  add_motif("100 int colours", motif<int>, large, {4, 4}, 99);
  add_motif("100 int colours", motif<int>, {500'000, 4}, {2, 2}, 99);
});

}  // namespace
