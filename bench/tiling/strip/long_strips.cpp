#include <benchmark/benchmark.h>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/polyominoes.hpp>

using namespace gridalg;

namespace {

using prime = modular<1'000'000'007>;

void long_strip(benchmark::State& state) {
  const auto pieces = polyominoes(2);
  for (auto _ : state)
    benchmark::DoNotOptimize(count_tilings<prime>({state.range(0), 1'000'000'000}, pieces));
}
BENCHMARK(long_strip)
    ->Name("count_tilings/dominoes Wx10^9 modular")
    ->DenseRange(4, 16, 4)
    ->Unit(benchmark::kMillisecond);

}  // namespace
