// How the time of balance grows.
#include <benchmark/benchmark.h>
#include <gridalg/partition/balance.hpp>
#include "support/random.hpp"

using namespace gridalg;

namespace {

// The parts keep their size: 4096x4096 has 100,000.
void balance_at_scale(benchmark::State& state) {
  const index_t side = state.range(0);
  const index_t parts = side * side * 100'000 / (index_t{4096} * 4096);
  const auto load = support::random_source(1).grid<std::uint8_t>({side, side}, 0, 255);
  for (auto _ : state) {
    const auto plan = balance(load, parts);
    state.counters["excess"] = 100 * static_cast<double>(plan.max_load - plan.lower_bound) /
                               static_cast<double>(plan.lower_bound);
  }
  state.counters["parts"] = static_cast<double>(parts);
  state.SetComplexityN(side * side);
}
BENCHMARK(balance_at_scale)
    ->Name("balance/168 cells a part")
    ->Arg(1296)
    ->Arg(2304)
    ->Arg(4096)
    ->Complexity(benchmark::oN)
    ->Unit(benchmark::kMillisecond);

}  // namespace
