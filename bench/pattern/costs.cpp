// The other pattern calls, each beside the plain loop for its job.
#include <array>
#include <cstdlib>
#include <gridalg/pattern.hpp>
#include "pattern/textbook.hpp"
#include "support/harness.hpp"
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
void race_options(support::trial& trial, const grid<std::uint8_t>& board,
                  const pattern_options<std::uint8_t>& options, Cost cost) {
  const auto ours = [&] { return cheapest_window(board, chess, {side, side}, options).cost; };
  const auto plain = [&] { return plain_cheapest(cost); };
  trial.race(ours, plain);
}

void ignoring(support::trial& trial) {
  const auto board = random_board();
  const auto ignored = support::random_source(2).mask(size, 0.1);
  race_options(trial, board, {.ignore = ignored},
               [cells = board.data(), skip = ignored.data()](index_t row, index_t col, int wanted) {
                 return static_cast<int>(cells[row * size.cols + col] != wanted) &
                        static_cast<int>(!skip[row * size.cols + col]);
               });
}

void weighted(support::trial& trial) {
  const auto board = random_board();
  const auto weights = support::random_source(2).grid<int>(size, 0, 99);
  race_options(
      trial, board, {.weights = weights},
      [cells = board.data(), weight = weights.data()](index_t row, index_t col, int wanted) {
        return (cells[row * size.cols + col] != wanted) * weight[row * size.cols + col];
      });
}

void grey(support::trial& trial) {
  const auto board = random_board(255);
  const auto distance = [](int found, int wanted) { return std::abs(found - 255 * wanted); };
  race_options(trial, board, {.cost = distance},
               [&, cells = board.data()](index_t row, index_t col, int wanted) {
                 return distance(cells[row * size.cols + col], wanted);
               });
}

void two_threads(support::trial& trial) {
  const auto board = support::random_source(1).grid<std::uint8_t>({4096, 4096}, 0, 2);
  const auto wanted = stripes<std::uint8_t>({0, 1, 2}, direction::rising);
  const auto with = [&](int threads) {
    return
        [&, threads] { return cheapest_window(board, wanted, {side, side}, {.threads = threads}); };
  };
  trial.beside(with(2), with(1));
  trial.agree(with(2)() == with(1)());
}

void all_costs(support::trial& trial) {
  const auto board = random_board();
  trial.beside([&] { return window_costs(board, chess, {side, side}); },
               [&] { return grid<std::int64_t>(size.rows - side + 1, size.cols - side + 1, 1); });
}

void tables(support::trial& trial, index_t period) {
  const auto board = random_board();
  const pattern wanted = period == 2 ? chess : pattern(subgrid(board, {0, 0, period, period}));
  const auto letters =
      grid<char>(transformed(board, [](int value) { return value == 0 ? 'B' : 'W'; }));
  trial.beside([&] { return pattern_cost(board, wanted); },
               [&] { return textbook::checkerboard(letters, size.rows); });
}

void motif(support::trial& trial, int colours) {
  const auto board = random_board(static_cast<std::uint8_t>(colours - 1));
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
  trial.race(ours, plain);
}

const support::rows rows([] {
  add_row("cheapest_window/.ignore 2000x2000 vs a table per phase", ignoring);
  add_row("cheapest_window/.weights 2000x2000 vs a table per phase", weighted);
  add_row("cheapest_window/.cost 2000x2000 vs a table per phase", grey);
  add_row("cheapest_window/two threads 4096x4096 vs one", two_threads);
  add_row("window_costs/checkerboard 2000x2000 vs filling its output", all_costs);
  add_row("pattern_cost/2x2 motif on 2000x2000 vs one textbook table", tables, 2);
  add_row("pattern_cost/16x16 motif on 2000x2000 vs one textbook table", tables, 16);
  add_row("best_motif/4x4 of 3 colours on 2000x2000 vs plain histograms", motif, 3);
  add_row("best_motif/4x4 of 256 colours on 2000x2000 vs plain histograms", motif, 256);
});

}  // namespace
