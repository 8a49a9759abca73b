#include <benchmark/benchmark.h>
#include <gridalg/tiling/polyominoes.hpp>
#include <gridalg/tiling/tiling_sampler.hpp>
#include <random>

using namespace gridalg;

namespace {

void draw(benchmark::State& state) {
  const tiling_sampler sampler({16, 16}, polyominoes(2));
  std::mt19937_64 engine(1);
  for (auto _ : state) benchmark::DoNotOptimize(sampler(engine));
}
BENCHMARK(draw)->Name("tiling_sampler/one draw, dominoes 16x16")->Unit(benchmark::kMicrosecond);

}  // namespace
