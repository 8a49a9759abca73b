// count_tilings beside the contest programs, modulo a prime.
#include <cstdint>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <string>
#include <vector>
#include "support/harness.hpp"
#include "tiling/sweep/array_sweep.hpp"
#include "tiling/textbook.hpp"

using namespace gridalg;

using residue = modular<textbook::prime>;

extern template class textbook::array_sweep<residue>;

namespace {

using pieces = std::vector<piece>;

auto counting(shape size, const pieces& kinds) {
  return [size, &kinds] { return count_tilings<residue>(size, kinds).value(); };
}

void race_flat(support::trial& trial, shape size, bool monomers) {
  pieces kinds = polyominoes(2);
  if (monomers) kinds.emplace_back("#", turning::none);
  textbook::flat_sweep plain(size);
  trial.race(counting(size, kinds),
             [&] { return monomers ? plain.monomers_and_dominoes() : plain.dominoes(); });
}

void race_array(support::trial& trial, shape size, const pieces& kinds) {
  textbook::array_sweep<residue> plain(textbook::masks_at(size, kinds));
  trial.race(counting(size, kinds), [&] { return plain.count().value(); });
}

void race_hash_map(support::trial& trial, shape size, const pieces& kinds) {
  const auto masks = textbook::masks_at(size, kinds);
  trial.race(counting(size, kinds), [&] { return textbook::count_in_hash_map(masks); });
}

const support::rows rows([] {
  using support::concat;
  const std::string flat = " vs a flat array";
  const std::string listed = flat + " with a list of live masks";
  for (const shape size : {shape{4, 4}, {14, 14}, {18, 18}})
    add_row(concat("count_tilings/dominoes ", size, flat), race_flat, size, false);
  for (const shape size : {shape{14, 14}, {16, 16}})
    add_row(concat("count_tilings/monomers and dominoes ", size, flat), race_flat, size, true);
  add_row("count_tilings/trominoes 15x11" + listed, race_array, {15, 11}, polyominoes(3));
  add_row("count_tilings/tetrominoes 8x8" + listed, race_array, {8, 8}, polyominoes(4));
  // These masks have 37 bits, which no array could be indexed by.
  add_row("count_tilings/the 12 pentominoes 10x6 vs a hash map", race_hash_map, {10, 6},
          polyominoes(5, {.at_most = 1}));
});

}  // namespace
