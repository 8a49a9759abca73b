// One row of count_tilings beside the textbook sweep.
#pragma once

#include <benchmark/benchmark.h>
#include <gridalg/tiling/count_tilings.hpp>
#include "support/race.hpp"
#include "tiling/textbook.hpp"

template <class Count>
void race_counts(benchmark::State& state, gridalg::shape size, const gridalg::piece_list& pieces,
                 double target = 0) {
  Count ours(0);
  Count peers(1);
  support::race(
      state, [&] { ours = gridalg::count_tilings<Count>(size, pieces); },
      [&] { peers = textbook::count_tilings<Count>(size, pieces); }, target);
  static_cast<void>(support::agree(state, ours == peers));
}
