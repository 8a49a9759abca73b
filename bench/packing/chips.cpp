// 2x2 chips beside the textbook method. Each row packs a batch of boards, so that the processor
// cannot learn one board's branches.
#include <cstddef>
#include <cstdint>
#include <gridalg/grid.hpp>
#include <gridalg/tiling/max_packing.hpp>
#include <vector>
#include "packing/textbook.hpp"
#include "support/harness.hpp"
#include "support/random.hpp"

using namespace gridalg;

namespace {

/// The boards' share of defects rises evenly from `least` to `most` percent.
void chips(support::trial& trial, shape size, int count, int least, int most) {
  support::random_source random(2024);
  std::vector<grid<bool>> boards;
  boards.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) {
    boards.push_back(random.mask(size, 1 - (least + (most - least) * i / (count - 1.0)) / 100));
  }
  const piece chip("##/##", turning::none);
  textbook::chip_search plain;
  const auto ours = [&] {
    std::int64_t total = 0;
    for (const auto& board : boards) total += max_packing(board, chip).value;
    return total;
  };
  const auto peer = [&] {
    std::int64_t total = 0;
    for (const auto& board : boards) total += plain.solve(board);
    return total;
  };
  trial.race(ours, peer);
}

const support::rows rows([] {
  add_row("max_packing/2x2 on 200 boards 10x25, 0-15% defects vs a memoised search of masks", chips,
          {10, 25}, 200, 0, 15);
  add_row("max_packing/2x2 on 200 boards 10x25, no defects vs a memoised search of masks", chips,
          {10, 25}, 200, 0, 0);
  add_row("max_packing/2x2 on 200 boards 10x25, 5% defects vs a memoised search of masks", chips,
          {10, 25}, 200, 5, 5);
  add_row("max_packing/2x2 on 200 boards 10x25, 15% defects vs a memoised search of masks", chips,
          {10, 25}, 200, 15, 15);
  add_row("max_packing/2x2 on 20 boards 16x64, 5% defects vs a memoised search of masks", chips,
          {16, 64}, 20, 5, 5);
  add_row("max_packing/2x2 on 200 boards 8x8, 0-15% defects vs a memoised search of masks", chips,
          {8, 8}, 200, 0, 15);
});

}  // namespace
