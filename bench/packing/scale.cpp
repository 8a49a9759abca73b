// Boards that no peer solves: how the time grows, and how good a packing one second buys.
#include <benchmark/benchmark.h>
#include <chrono>
#include <gridalg/tiling/max_packing.hpp>
#include "support/random.hpp"

using namespace gridalg;

namespace {

void proven(benchmark::State& state, const piece& kind, double defects) {
  const index_t side = state.range(0);
  const auto board = support::random_source(1).mask({side, side}, 1 - defects);
  for (auto _ : state) {
    if (!max_packing(board, kind).optimal) state.SkipWithError("not proven");
  }
  state.SetComplexityN(side * side);
}

void one_second(benchmark::State& state, const piece& kind, double defects) {
  const index_t side = state.range(0);
  const auto board = support::random_source(1).mask({side, side}, 1 - defects);
  for (auto _ : state) {
    const packing found = max_packing(board, kind, {.time = std::chrono::seconds(1)});
    state.counters["value"] = static_cast<double>(found.value);
    state.counters["upper_bound"] = static_cast<double>(found.upper_bound);
  }
}

void growth(benchmark::internal::Benchmark* row) {
  row->Arg(250)->Arg(500)->Arg(1000)->Arg(2000)->Unit(benchmark::kMillisecond)->Complexity();
}

const piece chip("##/##", turning::none);

}  // namespace

BENCHMARK_CAPTURE(proven, , chip, 0.15)->Name("max_packing/2x2 proven, 15% defects")->Apply(growth);
BENCHMARK_CAPTURE(proven, , piece("##", turning::rotate), 0.1)
    ->Name("max_packing/dominoes proven, 10% defects")
    ->Arg(250)
    ->Arg(1000)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(one_second, , chip, 0.05)
    ->Name("max_packing/2x2 in 1 s, 5% defects")
    ->Arg(100)
    ->Arg(1000)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);
