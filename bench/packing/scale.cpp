// Boards that no peer solves: how the time grows, and how good a packing a given time buys.
#include <chrono>
#include <gridalg/tiling/best_lattice.hpp>
#include <gridalg/tiling/max_packing.hpp>
#include <gridalg/tiling/rectangle.hpp>
#include <utility>
#include "packing/disc.hpp"
#include "support/harness.hpp"
#include "support/random.hpp"

using namespace gridalg;
using support::concat;

namespace {

void proven(support::trial& trial, const piece& kind, shape size, double defects) {
  const auto board = support::random_source(1).mask(size, 1 - defects);
  trial.time([&] {
    if (!max_packing(board, kind).optimal) trial.fail("not proven");
  });
  trial.per("cell", size.rows * size.cols);
}

void time_limited(support::trial& trial, const grid<bool>& board, const piece& kind, int seconds) {
  packing found;
  trial.time([&] { found = max_packing(board, kind, {.time = std::chrono::seconds(seconds)}); });
  trial.remark(concat(found.value, " pieces, of at most ", found.upper_bound));
}

void flawed(support::trial& trial, const piece& kind, index_t side, double defects, int seconds) {
  time_limited(trial, support::random_source(1).mask({side, side}, 1 - defects), kind, seconds);
}

void wafer(support::trial& trial, index_t across, shape die) {
  time_limited(trial, support::disc(across), rectangle(die, turning::none), 1);
}

void sawn_wafer(support::trial& trial, index_t across, shape die) {
  const auto board = support::disc(across);
  trial.time([&] { return best_lattice(board, die); });
  trial.remark(concat(best_lattice(board, die).size(), " dies"));
}

const support::rows rows([] {
  const piece chip("##/##", turning::none);
  const piece domino("##", turning::rotate);
  for (const shape size : {shape{250, 250}, {1000, 1000}, {2000, 2000}})
    add_row(concat("max_packing/2x2 on ", size, ", 15% defects, proven"), proven, chip, size, 0.15);
  for (const shape size : {shape{250, 250}, {1000, 1000}})
    add_row(concat("max_packing/dominoes on ", size, ", 10% defects, proven"), proven, domino, size,
            0.1);
  for (const auto& [box, pallet] :
       {std::pair{shape{3, 4}, shape{19, 20}}, {{18, 24}, {114, 120}}, {{15, 11}, {86, 82}}}) {
    add_row(concat("max_packing/", box, ", turning, on ", pallet, ", proven"), proven,
            rectangle(box, turning::rotate), pallet, 0.0);
  }
  add_row("max_packing/2x2 on 100x100, 5% defects, in 1 s", flawed, chip, 100, 0.05, 1);
  add_row("max_packing/2x2 on 1000x1000, 5% defects, in 10 s", flawed, chip, 1000, 0.05, 10);
  add_row("max_packing/2x3, turning, on 200x200, 3% defects, in 1 s", flawed,
          rectangle({2, 3}, turning::rotate), 200, 0.03, 1);
  for (const auto& [across, die] :
       {std::pair{294, shape{10, 7}}, {588, {21, 15}}, {2940, {101, 71}}}) {
    add_row(concat("max_packing/", die, " on a disc ", across, " across, in 1 s"), wafer, across,
            die);
    add_row(concat("best_lattice/", die, " on a disc ", across, " across"), sawn_wafer, across,
            die);
  }
});

}  // namespace
