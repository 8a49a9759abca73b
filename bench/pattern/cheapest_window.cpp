#include <gridalg/pattern/cheapest_window.hpp>
#include <string>
#include <vector>
#include "pattern/textbook.hpp"
#include "support/harness.hpp"
#include "support/random.hpp"

using namespace gridalg;
using support::concat;

namespace {

grid<char> black_and_white(index_t side) {
  return grid<char>(transformed(support::random_source(1).mask({side, side}, 0.5),
                                [](bool black) { return black ? 'B' : 'W'; }));
}

template <class Grid>
void race_checkerboard(support::trial& trial, const grid<char>& board, const Grid& given,
                       index_t side) {
  const auto chess = checkerboard('B', 'W');
  const auto ours = [&] { return cheapest_window(given, chess, {side, side}).cost; };
  const auto peer = [&] { return textbook::checkerboard(board, side); };
  trial.race(ours, peer);
}

void chess(support::trial& trial, index_t board_side, index_t side) {
  const auto board = black_and_white(board_side);
  race_checkerboard(trial, board, board, side);
}

void chess_in_strings(support::trial& trial, index_t board_side, index_t side) {
  const auto board = black_and_white(board_side);
  std::vector<std::string> rows;
  rows.reserve(static_cast<std::size_t>(board.rows()));
  for (index_t row = 0; row < board.rows(); ++row) rows.emplace_back(&board(row, 0), board.cols());
  race_checkerboard(trial, board, rows, side);
}

void chess_transformed(support::trial& trial, index_t board_side, index_t side) {
  const auto board = black_and_white(board_side);
  race_checkerboard(trial, board, transformed(board, [](char c) { return c == 'B' ? 'B' : 'W'; }),
                    side);
}

// Every row of windows improves on the last, so none can be passed over.
void chess_improving(support::trial& trial, index_t board_side, index_t side) {
  grid<char> board = black_and_white(board_side);
  support::random_source random(2);
  for (index_t row = 0; row < board.rows(); ++row) {
    for (index_t col = 0; col < board.cols(); ++col) {
      if (random.between(0, board.rows() * 11 / 10) < row) board(row, col) = "BW"[(row + col) % 2];
    }
  }
  race_checkerboard(trial, board, board, side);
}

template <class T>
void motif(support::trial& trial, index_t period, index_t side) {
  support::random_source random(3);
  const auto board = random.grid<T>({2000, 2000}, 0, 2);
  const pattern wanted(random.grid<T>({period, period}, 0, 2));
  const auto ours = [&] { return cheapest_window(board, wanted, {side, side}).cost; };
  const auto peer = [&] { return textbook::any_motif(board, wanted.motif(), side); };
  trial.race(ours, peer);
}

void growth(support::trial& trial, index_t board_side) {
  const auto board = black_and_white(board_side);
  const auto wanted = checkerboard('B', 'W');
  trial.time([&] { return cheapest_window(board, wanted, {32, 32}); });
  trial.per("cell", board.rows() * board.cols());
}

const support::rows rows([] {
  const auto add_chess = [](const char* kind, auto run, index_t board_side, index_t side) {
    add_row(concat("cheapest_window/checkerboard", kind, " ", shape{side, side}, " on ",
                   shape{board_side, board_side}, " vs textbook"),
            run, board_side, side);
  };
  for (const index_t side : {8, 50, 255, 256, 500, 1000, 1999}) add_chess("", chess, 2000, side);
  add_chess("", chess, 8, 4);
  add_chess("", chess, 33, 8);
  add_chess("", chess, 251, 20);
  add_chess("", chess, 8191, 100);
  add_chess(" in strings", chess_in_strings, 2000, 50);
  add_chess(" transformed", chess_transformed, 2000, 50);
  for (const index_t side : {50, 300}) add_chess(" with fading noise", chess_improving, 2000, side);

  const auto add_motif = [](const char* type, auto run, index_t period, index_t side) {
    add_row(concat("cheapest_window/", shape{period, period}, " motif of ", type, ", ",
                   shape{side, side}, " on 2000x2000 vs a table per phase"),
            run, period, side);
  };
  for (const index_t period : {3, 4}) {
    for (const index_t side : {12, 300}) add_motif("char", motif<char>, period, side);
  }
  add_motif("char", motif<char>, 16, 64);
  add_motif("int", motif<int>, 3, 12);
  add_motif("int", motif<int>, 4, 300);

  for (const index_t side : {512, 1024, 4096})
    add_row(concat("cheapest_window/checkerboard 32x32 on ", shape{side, side}), growth, side);
});

}  // namespace
