// How balance and count_partitions grow, and the proof of a guillotine optimum.
#include <benchmark/benchmark.h>
#include <gridalg/partition.hpp>
#include "partition/loads.hpp"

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

void prove_sixteen(benchmark::State& state) {
  const generated::loads load = generated::particles();
  for (auto _ : state)
    benchmark::DoNotOptimize(
        best_partition(load, 16, objective::min_largest, {.cuts = cuts::guillotine}));
}
BENCHMARK(prove_sixteen)
    ->Name("best_partition/k=16 401x467 guillotine min_largest")
    ->Unit(benchmark::kMillisecond);

void count(benchmark::State& state, shape size, part_count parts,
           const partition_options& options) {
  for (auto _ : state) benchmark::DoNotOptimize(count_partitions<double>(size, parts, options));
}
BENCHMARK_CAPTURE(count, , {1'000'000, 1'000'000}, 6, {})
    ->Name("count_partitions/k=6 1000000x1000000")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(count, , {1'000'000, 1'000'000}, 6, {.min_size = {1000, 1000}})
    ->Name("count_partitions/k=6 1000000x1000000 min_size")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(count, , {10, 10}, any_number, {})
    ->Name("count_partitions/any number 10x10")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(count, , {10, 10}, any_number, {.cuts = cuts::guillotine})
    ->Name("count_partitions/any number 10x10 guillotine")
    ->Unit(benchmark::kMillisecond);

}  // namespace
