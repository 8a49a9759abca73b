#include <gridalg/tiling/polyominoes.hpp>
#include <gridalg/tiling/tiling_sampler.hpp>
#include <random>
#include "support/harness.hpp"

using namespace gridalg;

namespace {

void draw(support::trial& trial) {
  const tiling_sampler sampler({16, 16}, polyominoes(2));
  std::mt19937_64 engine(1);
  trial.time([&] { return sampler(engine); });
}

const support::rows rows([] { support::add_row("tiling_sampler/one draw, dominoes 16x16", draw); });

}  // namespace
