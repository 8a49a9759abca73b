// The other pattern calls, each beside the plain loop for its job.
#include <array>
#include <cstdlib>
#include <gridalg/pattern.hpp>
#include "pattern/textbook.hpp"
#include "support/race.hpp"
#include "support/random.hpp"

using namespace gridalg;

namespace {

constexpr shape size{2000, 2000};
constexpr index_t side = 31;
const auto chess = checkerboard<std::uint8_t>(0, 1);

grid<std::uint8_t> random_board(std::uint8_t most = 1) {
  return support::random_source(1).grid<std::uint8_t>(size, 0, most);
}

/// The textbook's cheapest window, with cost(row, col, wanted) for each cell.
template <class Cost>
int plain_cheapest(Cost cost) {
  auto table = textbook::table_for(size);
  int best = INT32_MAX;
  for (const index_t phase : {0, 1}) {
    const auto mark_row = [&](index_t row) {
      return [=](index_t col) { return cost(row, col, static_cast<int>((row + col + phase) & 1)); };
    };
    best = std::min(best, textbook::least_window(size, side, table, mark_row, std::identity{}));
  }
  return best;
}

template <class Cost>
void race_options(benchmark::State& state, const grid<std::uint8_t>& board,
                  const pattern_options<std::uint8_t>& options, Cost cost) {
  const auto ours = [&] { return cheapest_window(board, chess, {side, side}, options).cost; };
  const auto plain = [&] { return plain_cheapest(cost); };
  if (support::agree(state, ours() == plain())) support::race(state, ours, plain);
}

void ignoring(benchmark::State& state) {
  const auto board = random_board();
  const auto ignored = support::random_source(2).mask(size, 0.1);
  race_options(state, board, {.ignore = ignored},
               [cells = board.data(), skip = ignored.data()](index_t row, index_t col, int wanted) {
                 return static_cast<int>(cells[row * size.cols + col] != wanted) &
                        static_cast<int>(!skip[row * size.cols + col]);
               });
}
RACE(ignoring)->Name("cheapest_window/.ignore 2000x2000 vs a table per phase");

void weighted(benchmark::State& state) {
  const auto board = random_board();
  const auto weights = support::random_source(2).grid<int>(size, 0, 99);
  race_options(
      state, board, {.weights = weights},
      [cells = board.data(), weight = weights.data()](index_t row, index_t col, int wanted) {
        return (cells[row * size.cols + col] != wanted) * weight[row * size.cols + col];
      });
}
RACE(weighted)->Name("cheapest_window/.weights 2000x2000 vs a table per phase");

void grey(benchmark::State& state) {
  const auto board = random_board(255);
  const auto distance = [](int found, int wanted) { return std::abs(found - 255 * wanted); };
  race_options(state, board, {.cost = distance},
               [&, cells = board.data()](index_t row, index_t col, int wanted) {
                 return distance(cells[row * size.cols + col], wanted);
               });
}
RACE(grey)->Name("cheapest_window/.cost 2000x2000 vs a table per phase");

void two_threads(benchmark::State& state) {
  const auto board = support::random_source(1).grid<std::uint8_t>({4096, 4096}, 0, 2);
  const auto wanted = stripes<std::uint8_t>({0, 1, 2}, direction::rising);
  const auto with = [&](int threads) {
    return
        [&, threads] { return cheapest_window(board, wanted, {side, side}, {.threads = threads}); };
  };
  if (support::agree(state, with(2)() == with(1)())) support::race(state, with(2), with(1), 1.6);
}
RACE(two_threads)->Name("cheapest_window/two threads 4096x4096 vs one");

void all_costs(benchmark::State& state) {
  const auto board = random_board();
  support::race(
      state, [&] { return window_costs(board, chess, {side, side}); },
      [&] { return grid<std::int64_t>(size.rows - side + 1, size.cols - side + 1, 1); });
}
RACE(all_costs)->Name("window_costs/checkerboard 2000x2000 vs floor: filling its output");

void tables(benchmark::State& state) {
  const auto board = random_board();
  const pattern wanted =
      state.range(0) == 2 ? chess : pattern(subgrid(board, {0, 0, state.range(0), state.range(0)}));
  const auto letters =
      grid<char>(transformed(board, [](int value) { return value == 0 ? 'B' : 'W'; }));
  support::race(
      state, [&] { return pattern_cost(board, wanted); },
      [&] { return textbook::checkerboard(letters, size.rows); });
}
RACE(tables)
    ->Name("pattern_cost/building 2000x2000 vs one textbook table")
    ->ArgName("motif")
    ->Arg(2)
    ->Arg(16);

void motif(benchmark::State& state) {
  const auto board = random_board(static_cast<std::uint8_t>(state.range(0) - 1));
  const auto ours = [&] { return best_motif(board, {4, 4}).cost; };
  const auto plain = [&] {
    std::array<std::array<int, 256>, 16> votes{};
    for (index_t row = 0; row < size.rows; ++row) {
      const std::uint8_t* cells = &board(row, 0);
      for (index_t col = 0; col < size.cols; ++col)
        ++votes.data()[row % 4 * 4 + col % 4][cells[col]];
    }
    index_t cost = size.rows * size.cols;
    for (const auto& counts : votes) cost -= *std::max_element(counts.begin(), counts.end());
    return cost;
  };
  if (support::agree(state, ours() == plain())) support::race(state, ours, plain);
}
RACE(motif)
    ->Name("best_motif/4x4 on 2000x2000 vs plain histograms")
    ->ArgName("colours")
    ->Arg(3)
    ->Arg(256);

}  // namespace
