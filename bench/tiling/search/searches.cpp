#include <benchmark/benchmark.h>
#include <cstdint>
#include <gridalg/tiling.hpp>
#include "support/race.hpp"
#include "tiling/textbook.hpp"

using namespace gridalg;

namespace {

void race_listings(benchmark::State& state, shape size, const piece_list& pieces) {
  std::uint64_t ours = 0;
  std::uint64_t peers = 0;
  support::race(
      state,
      [&] {
        ours = 0;
        for_each_tiling(size, pieces, [&](auto /*tiling*/) { ++ours; });
      },
      [&] { peers = textbook::backtrack(textbook::masks_at(size, pieces), 0, 0); });
  static_cast<void>(support::agree(state, ours == peers));
}

void list_pentominoes(benchmark::State& state) {
  race_listings(state, {10, 6}, polyominoes(5, {.at_most = 1}));
}
RACE(list_pentominoes)
    ->Name("for_each_tiling/12 pentominoes 6x10 vs backtracking that only counts");

void list_dominoes(benchmark::State& state) { race_listings(state, {8, 6}, polyominoes(2)); }
RACE(list_dominoes)->Name("for_each_tiling/dominoes 6x8 vs backtracking that only counts");

void find_dominoes(benchmark::State& state) {
  const index_t side = state.range(0);
  const auto pieces = polyominoes(2);
  for (auto _ : state) benchmark::DoNotOptimize(find_tiling({side, side}, pieces));
}
BENCHMARK(find_dominoes)
    ->Name("find_tiling/dominoes NxN")
    ->Arg(40)
    ->Arg(1000)
    ->Unit(benchmark::kMillisecond);

}  // namespace
