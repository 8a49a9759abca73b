// count_partitions by each of its main methods.
#include <benchmark/benchmark.h>
#include <gridalg/partition/count_partitions.hpp>

using namespace gridalg;

namespace {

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
