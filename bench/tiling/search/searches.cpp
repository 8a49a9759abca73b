#include <cstdint>
#include <gridalg/tiling.hpp>
#include "support/harness.hpp"
#include "tiling/textbook.hpp"

using namespace gridalg;

namespace {

void race_listings(support::trial& trial, shape size, const piece_list& pieces) {
  std::uint64_t ours = 0;
  std::uint64_t peers = 0;
  trial.race(
      [&] {
        ours = 0;
        for_each_tiling(size, pieces, [&](auto /*tiling*/) { ++ours; });
      },
      [&] { peers = textbook::backtrack(textbook::masks_at(size, pieces), 0, 0); });
  trial.agree(ours == peers);
}

void find_dominoes(support::trial& trial, index_t side) {
  const auto pieces = polyominoes(2);
  trial.time([&] { return find_tiling({side, side}, pieces); });
}

const support::rows rows([] {
  add_row("for_each_tiling/12 pentominoes 6x10 vs backtracking", race_listings, {10, 6},
          polyominoes(5, {.at_most = 1}));
  add_row("for_each_tiling/dominoes 6x8 vs backtracking", race_listings, {8, 6}, polyominoes(2));
  for (const index_t side : {40, 1000})
    add_row(support::concat("find_tiling/dominoes ", shape{side, side}), find_dominoes, side);
});

}  // namespace
