// Boards that no peer solves: how the time grows, and how good a packing one second buys.
#include <chrono>
#include <gridalg/tiling/max_packing.hpp>
#include "support/harness.hpp"
#include "support/random.hpp"

using namespace gridalg;

namespace {

void proven(support::trial& trial, const piece& kind, index_t side, double defects) {
  const auto board = support::random_source(1).mask({side, side}, 1 - defects);
  trial.time([&] {
    if (!max_packing(board, kind).optimal) trial.fail("not proven");
  });
  trial.per("cell", side * side);
}

void one_second(support::trial& trial, const piece& kind, index_t side, double defects) {
  const auto board = support::random_source(1).mask({side, side}, 1 - defects);
  packing found;
  trial.time([&] { found = max_packing(board, kind, {.time = std::chrono::seconds(1)}); });
  trial.remark(support::concat(found.value, " pieces, of at most ", found.upper_bound));
}

const support::rows rows([] {
  using support::concat;
  const piece chip("##/##", turning::none);
  const piece domino("##", turning::rotate);
  for (const index_t side : {250, 1000, 2000})
    add_row(concat("max_packing/2x2 on ", shape{side, side}, ", 15% defects, proven"), proven, chip,
            side, 0.15);
  for (const index_t side : {250, 1000})
    add_row(concat("max_packing/dominoes on ", shape{side, side}, ", 10% defects, proven"), proven,
            domino, side, 0.1);
  for (const index_t side : {100, 1000})
    add_row(concat("max_packing/2x2 on ", shape{side, side}, ", 5% defects, in 1 s"), one_second,
            chip, side, 0.05);
});

}  // namespace
