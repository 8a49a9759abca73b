#include <algorithm>
#include <gridalg/tiling/polyominoes.hpp>
#include <gridalg/tiling/tiling_sampler.hpp>
#include <random>
#include "support/harness.hpp"

using namespace gridalg;

namespace {

void draw(support::trial& trial, const grid<bool>& board) {
  const tiling_sampler sampler(board, polyominoes(2));
  std::mt19937_64 engine(1);
  trial.time([&] { return sampler(engine); });
}

grid<bool> aztec_diamond(index_t order) {
  grid<bool> board(2 * order, 2 * order, false);
  for (index_t row = 0; row < board.rows(); ++row) {
    const index_t half = std::min(row + 1, board.rows() - row);
    std::fill_n(&board(row, order - half), 2 * half, true);
  }
  return board;
}

const support::rows rows([] {
  support::add_row("tiling_sampler/one draw, dominoes 16x16", draw, grid<bool>(16, 16, true));
  support::add_row("tiling_sampler/one draw, dominoes 100x100", draw, grid<bool>(100, 100, true));
  support::add_row("tiling_sampler/one draw, dominoes on the Aztec diamond of order 50", draw,
                   aztec_diamond(50));
});

}  // namespace
