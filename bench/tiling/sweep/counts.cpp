#include <benchmark/benchmark.h>
#include <cstdint>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <vector>
#include "tiling/sweep/count_race.hpp"

using namespace gridalg;

namespace {

using prime = modular<1'000'000'007>;

void dominoes(benchmark::State& state) { race_counts<prime>(state, {18, 18}, polyominoes(2), 8); }
RACE(dominoes)->Name("count_tilings/dominoes 18x18 modular vs unordered_map");

void tetrominoes(benchmark::State& state) {
  race_counts<std::uint64_t>(state, {8, 8}, polyominoes(4), 8);
}
RACE(tetrominoes)->Name("count_tilings/tetrominoes 8x8 vs unordered_map");

void pentominoes(benchmark::State& state) {
  race_counts<std::uint64_t>(state, {10, 6}, polyominoes(5, {.at_most = 1}), 8);
}
RACE(pentominoes)->Name("count_tilings/12 pentominoes 6x10 vs unordered_map");

void trominoes(benchmark::State& state) { race_counts<prime>(state, {15, 11}, polyominoes(3)); }
RACE(trominoes)->Name("count_tilings/trominoes 11x15 modular vs unordered_map");

void tiny(benchmark::State& state) { race_counts<std::uint64_t>(state, {4, 4}, polyominoes(2)); }
RACE(tiny)->Name("count_tilings/dominoes 4x4 vs unordered_map");

// Dominoes and single cells reach all 2^W masks, so this is the sweep with nothing to save it work.
// N is 2^W * H; a row takes W steps, a factor that changes little over these widths.
void bare_sweep(benchmark::State& state) {
  const index_t width = state.range(0);
  const index_t height = state.range(1);
  const std::vector<piece> pieces{piece("#", turning::none), piece("##", turning::rotate)};
  for (auto _ : state) benchmark::DoNotOptimize(count_tilings<prime>({height, width}, pieces));
  state.SetComplexityN((index_t{1} << width) * height);
}
BENCHMARK(bare_sweep)
    ->Name("sweep/growth in 2^W*H")
    ->ArgsProduct({{10, 12, 14, 15}, {32, 64, 128}})
    ->Unit(benchmark::kMillisecond)
    ->Complexity(benchmark::oN);

}  // namespace
