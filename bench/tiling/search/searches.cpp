// Listing and finding tilings, and labelling one.
#include <cstdint>
#include <gridalg/tiling.hpp>
#include <random>
#include <span>
#include <vector>
#include "support/harness.hpp"
#include "tiling/textbook.hpp"

using namespace gridalg;

namespace {

void race_listing(support::trial& trial, shape size, const std::vector<piece>& pieces,
                  std::uint64_t most) {
  const auto masks = textbook::masks_at(size, pieces);
  std::vector<std::uint64_t> chosen(masks.size());
  const auto ours = [&] {
    std::uint64_t found = 0;
    for_each_tiling(size, pieces, [&](std::span<const placement> tiling) {
      benchmark::DoNotOptimize(tiling);
      return ++found < most;
    });
    return found;
  };
  trial.race(ours, [&] { return textbook::list_tilings(masks, chosen.data(), most); });
}

void find_one(support::trial& trial, shape size, const std::vector<piece>& pieces) {
  trial.time([&] { return find_tiling(size, pieces); });
}

/// Each 2x2 block loses a domino with a chance of one in five, so there is a tiling.
void find_among_holes(support::trial& trial, shape size) {
  std::mt19937 random(1);
  grid<bool> board(size, true);
  for (index_t row = 0; row < size.rows; row += 2) {
    for (index_t col = 0; col < size.cols; col += 2) {
      const auto draw = static_cast<index_t>(random() % 10);
      if (draw < 2) board(row, col) = board(row + draw, col + 1 - draw) = false;
    }
  }
  const auto pieces = polyominoes(2);
  trial.time([&] { return find_tiling(board, pieces); });
}

void label_dominoes(support::trial& trial, shape size) {
  const auto pieces = polyominoes(2);
  const std::vector<placement> tiling = *find_tiling(size, pieces);
  grid<int> plain(size);
  trial.race([&] { return labels(size, tiling, pieces); },
             [&] { textbook::label(tiling, pieces, plain); });
  trial.agree(labels(size, tiling, pieces) == plain);
}

const support::rows rows([] {
  using support::concat;
  const auto add_listing = [](const char* name, shape size, const std::vector<piece>& pieces,
                              std::uint64_t most = UINT64_MAX) {
    add_row(concat("for_each_tiling/", name, " ", size,
                   most == UINT64_MAX ? "" : concat(", the first ", most), " vs backtracking"),
            race_listing, size, pieces, most);
  };
  add_listing("dominoes", {4, 4}, polyominoes(2));
  add_listing("dominoes", {8, 6}, polyominoes(2));
  add_listing("dominoes", {40, 40}, polyominoes(2), 300'000);
  add_listing("monomers and dominoes", {5, 4}, {piece("#", turning::none), polyominoes(2)[0]});
  add_listing("tetrominoes", {6, 6}, polyominoes(4));
  add_listing("the 12 pentominoes", {10, 6}, polyominoes(5, {.at_most = 1}));
  for (const shape size : {shape{40, 40}, {1000, 1000}})
    add_row(concat("find_tiling/dominoes ", size), find_one, size, polyominoes(2));
  for (const shape size : {shape{200, 200}, {1000, 1000}})
    add_row(concat("find_tiling/dominoes among holes ", size), find_among_holes, size);
  add_row("find_tiling/L trominoes and one monomino 64x64", find_one, {64, 64},
          {piece("#./##", turning::rotate), piece("#", turning::none, {.at_most = 1})});
  add_row("find_tiling/ten of each pentomino 20x30", find_one, {20, 30},
          polyominoes(5, {.at_most = 10}));
  add_row("find_tiling/none by the 35 hexominoes 14x15", find_one, {14, 15},
          polyominoes(6, {.at_most = 1}));
  add_row("labels/dominoes 500x500 vs a plain loop", label_dominoes, {500, 500});
});

}  // namespace
