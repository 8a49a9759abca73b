// 2x2 chips beside the textbook method. Each row packs a batch of boards, so that the processor
// cannot learn one board's branches.
#include <cstddef>
#include <cstdint>
#include <gridalg/grid.hpp>
#include <gridalg/tiling/max_packing.hpp>
#include <string>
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

void add_batch(shape size, int count, int least, int most) {
  using support::concat;
  const std::string defects = least == most ? concat(least) : concat(least, " to ", most);
  add_row(concat("max_packing/2x2 on ", count, " boards ", size, ", ", defects,
                 "% defects vs a memoised search of masks"),
          chips, size, count, least, most);
}

const support::rows rows([] {
  add_batch({8, 8}, 200, 0, 15);
  add_batch({10, 25}, 200, 0, 15);
  for (const int percent : {0, 5, 15}) add_batch({10, 25}, 200, percent, percent);
  add_batch({16, 64}, 20, 5, 5);
});

}  // namespace
