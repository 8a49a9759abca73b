#include <benchmark/benchmark.h>
#include <gmpxx.h>
#include <gridalg/tiling/polyominoes.hpp>
#include "tiling/sweep/count_race.hpp"

namespace {

void dominoes(benchmark::State& state) {
  race_counts<mpz_class>(state, {18, 18}, gridalg::polyominoes(2), 8);
}
RACE(dominoes)->Name("count_tilings/dominoes 18x18 mpz_class vs unordered_map");

}  // namespace
