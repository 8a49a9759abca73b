// The sweep beside the contest programs. Counts are modulo a prime.
#include <cstdint>
#include <gridalg/tiling/cheapest_tiling.hpp>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <string>
#include <utility>
#include <vector>
#include "support/harness.hpp"
#include "support/random.hpp"
#include "tiling/sweep/array_sweep.hpp"
#include "tiling/sweep/flat_pieces.hpp"
#include "tiling/textbook.hpp"

using namespace gridalg;

using residue = modular<textbook::prime>;

extern template class textbook::array_sweep<residue>;

namespace {

using pieces = std::vector<piece>;

auto counting(shape size, const pieces& kinds) {
  return [size, &kinds] { return count_tilings<residue>(size, kinds).value(); };
}

const piece monomer("#", turning::none, {.value = 2});
const piece domino("##", turning::rotate, {.value = 3});
const piece block("##/##", turning::none, {.value = 5});
const piece el("#./##", turning::rotate, {.value = 4});

/// Less this share of its cells, in flat dominoes, so that dominoes can most likely tile it.
grid<bool> holed(shape size, double share) {
  support::random_source random(7);
  grid<bool> board(size, true);
  for (auto left = static_cast<index_t>(share * static_cast<double>(size.rows * size.cols) / 2);
       left > 0; --left) {
    const index_t row = random.between<index_t>(0, size.rows - 1);
    const index_t col = 2 * random.between<index_t>(0, size.cols / 2 - 1);
    board(row, col) = board(row, col + 1) = false;
  }
  return board;
}

void race_flat(support::trial& trial, shape size, bool monomers) {
  const pieces kinds = monomers ? pieces{monomer, domino} : pieces{domino};
  textbook::flat_sweep plain(size);
  trial.race(counting(size, kinds),
             [&] { return monomers ? plain.monomers_and_dominoes() : plain.dominoes(); });
}

/// No public call sweeps a square of dominoes, since the determinant is quicker.
void race_sweep_alone(support::trial& trial, shape size) {
  namespace model = detail::tiling;
  textbook::flat_sweep plain(size);
  const auto sweep = [&] {
    const limits none;
    detail::budget work(none);
    const model::problem task = model::tiling_problem({size, true, work}, {&domino, 1}, work);
    return model::dense::count_by_sweep<residue>({task})[0].value();
  };
  trial.race(sweep, [&] { return plain.dominoes(); });
}

void race_pieces(support::trial& trial, shape size, double holes, const pieces& kinds) {
  const grid<bool> board = holed(size, holes);
  textbook::flat_pieces plain(board, kinds, false);
  trial.race([&] { return count_tilings<residue>(board, kinds).value(); },
             [&] { return plain.count(); });
}

void race_cheapest(support::trial& trial, shape size, double holes, const pieces& kinds) {
  const grid<bool> board = holed(size, holes);
  textbook::flat_pieces plain(board, kinds, true);
  const auto cheapest = [&] {
    std::int64_t total = 0;
    for (const placement& placed : cheapest_tiling(board, kinds).value_or(std::vector<placement>{}))
      total += kinds[static_cast<std::size_t>(placed.piece)].value();
    return total;
  };
  trial.race(cheapest, [&] { return plain.cheapest(); });
}

void two_threads(support::trial& trial, shape size) {
  const pieces kinds{monomer, domino};
  trial.beside([&] { return count_tilings<residue>(size, kinds, {.threads = 2}); },
               counting(size, kinds));
}

void determinant(support::trial& trial, shape size, double holes) {
  const grid<bool> board = holed(size, holes);
  trial.time([&] { return count_tilings<residue>(board, domino); });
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
  for (const shape size : {shape{4, 4}, {14, 14}, {20, 20}})
    add_row(concat("count_tilings/dominoes ", size, flat), race_flat, size, false);
  for (const shape size : {shape{14, 14}, {16, 16}, {18, 18}, {20, 20}}) {
    add_row(concat("count_tilings/monomers and dominoes ", size, flat), race_flat, size, true);
    add_row(concat("count_tilings/dominoes by the sweep alone ", size, flat), race_sweep_alone,
            size);
  }
  const std::pair<std::string, pieces> sets[]{
      {"1x1 and 2x2 squares", {monomer, block}},
      {"dominoes and L trominoes", {domino, el}},
      {"all five pieces within 2x2",
       {monomer, domino, el, block, piece("#./.#", turning::rotate, {.value = 3})}}};
  for (const auto& [name, kinds] : sets) {
    for (const shape size : {shape{14, 14}, {18, 18}}) {
      for (const double holes : {0.0, 0.05}) {
        const std::string work = concat(name, " ", size, holes > 0 ? ", 5% holes" : "", flat);
        add_row("count_tilings/" + work, race_pieces, size, holes, kinds);
        add_row("cheapest_tiling/" + work, race_cheapest, size, holes, kinds);
      }
    }
  }
  add_row("count_tilings/monomers and dominoes 24x24, two threads vs one", two_threads, {24, 24});
  add_row("count_tilings/dominoes 200x200, modular", determinant, {200, 200}, 0);
  add_row("count_tilings/dominoes 200x200, 20% holes, modular", determinant, {200, 200}, 0.2);
  add_row("count_tilings/trominoes 15x11" + listed, race_array, {15, 11}, polyominoes(3));
  add_row("count_tilings/tetrominoes 8x8" + listed, race_array, {8, 8}, polyominoes(4));
  // These masks have 37 bits, which no array could be indexed by.
  add_row("count_tilings/the 12 pentominoes 10x6 vs a hash map", race_hash_map, {10, 6},
          polyominoes(5, {.at_most = 1}));
});

}  // namespace
