#include <gridalg/pattern/cheapest_window.hpp>
#include <string>
#include <vector>
#include "pattern/textbook.hpp"
#include "support/race.hpp"
#include "support/random.hpp"

using namespace gridalg;

namespace {

grid<char> black_and_white(index_t side) {
  return grid<char>(transformed(support::random_source(1).mask({side, side}, 0.5),
                                [](bool black) { return black ? 'B' : 'W'; }));
}

template <class Grid>
void race_checkerboard(benchmark::State& state, const grid<char>& board, const Grid& given,
                       double target) {
  const index_t side = state.range(1);
  const auto chess = checkerboard('B', 'W');
  const auto ours = [&] { return cheapest_window(given, chess, {side, side}).cost; };
  const auto peer = [&] { return textbook::checkerboard(board, side); };
  if (support::agree(state, ours() == peer())) support::race(state, ours, peer, target);
}

void chess(benchmark::State& state) {
  const auto board = black_and_white(state.range(0));
  race_checkerboard(state, board, board, state.range(0) == 2000 ? 15 : 0);
}
RACE(chess)
    ->Name("cheapest_window/checkerboard vs textbook")
    ->ArgNames({"side", "K"})
    ->ArgsProduct({{2000}, {8, 50, 255, 256, 500, 1000, 1999}})
    ->Args({8, 4})
    ->Args({33, 8})
    ->Args({251, 20})
    ->Args({8191, 100});

void chess_in_strings(benchmark::State& state) {
  const auto board = black_and_white(state.range(0));
  std::vector<std::string> rows;
  rows.reserve(static_cast<std::size_t>(board.rows()));
  for (index_t row = 0; row < board.rows(); ++row) rows.emplace_back(&board(row, 0), board.cols());
  race_checkerboard(state, board, rows, 15);
}
RACE(chess_in_strings)
    ->Name("cheapest_window/checkerboard in strings vs textbook")
    ->ArgNames({"side", "K"})
    ->Args({2000, 50});

void chess_transformed(benchmark::State& state) {
  const auto board = black_and_white(state.range(0));
  race_checkerboard(state, board, transformed(board, [](char c) { return c == 'B' ? 'B' : 'W'; }),
                    0);
}
RACE(chess_transformed)
    ->Name("cheapest_window/checkerboard transformed vs textbook")
    ->ArgNames({"side", "K"})
    ->Args({2000, 50});

// Every row of windows improves on the last, so none can be passed over.
void chess_improving(benchmark::State& state) {
  grid<char> board = black_and_white(state.range(0));
  support::random_source random(2);
  for (index_t row = 0; row < board.rows(); ++row) {
    for (index_t col = 0; col < board.cols(); ++col) {
      if (random.between(0, board.rows() * 11 / 10) < row) board(row, col) = "BW"[(row + col) % 2];
    }
  }
  race_checkerboard(state, board, board, 15);
}
RACE(chess_improving)
    ->Name("cheapest_window/checkerboard with fading noise vs textbook")
    ->ArgNames({"side", "K"})
    ->Args({2000, 50})
    ->Args({2000, 300});

template <class T>
void motif(benchmark::State& state) {
  support::random_source random(3);
  const auto board = random.grid<T>({2000, 2000}, 0, 2);
  const pattern wanted(random.grid<T>({state.range(0), state.range(0)}, 0, 2));
  const index_t side = state.range(1);
  const auto ours = [&] { return cheapest_window(board, wanted, {side, side}).cost; };
  const auto peer = [&] { return textbook::any_motif(board, wanted.motif(), side); };
  if (support::agree(state, ours() == peer())) support::race(state, ours, peer, 8);
}
RACE(motif<char>)
    ->Name("cheapest_window/2000x2000 char vs a table per phase")
    ->ArgNames({"motif", "K"})
    ->ArgsProduct({{3, 4}, {12, 300}})
    ->Args({16, 64});
RACE(motif<int>)
    ->Name("cheapest_window/2000x2000 int vs a table per phase")
    ->ArgNames({"motif", "K"})
    ->Args({3, 12})
    ->Args({4, 300});

void growth(benchmark::State& state) {
  const auto board = black_and_white(state.range(0));
  const auto wanted = checkerboard('B', 'W');
  for (auto _ : state) benchmark::DoNotOptimize(cheapest_window(board, wanted, {32, 32}));
  state.SetComplexityN(board.rows() * board.cols());
}
BENCHMARK(growth)
    ->Name("cheapest_window/growth in cells")
    ->RangeMultiplier(2)
    ->Range(512, 4096)
    ->Complexity();

}  // namespace
