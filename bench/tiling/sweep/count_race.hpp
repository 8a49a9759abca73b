// One row of count_tilings beside the textbook sweep.
#pragma once

#include <gridalg/tiling/count_tilings.hpp>
#include "support/harness.hpp"
#include "tiling/textbook.hpp"

template <class Count>
void race_counts(support::trial& trial, gridalg::shape size, const gridalg::piece_list& pieces) {
  trial.race([&] { return gridalg::count_tilings<Count>(size, pieces); },
             [&] { return textbook::count_tilings<Count>(size, pieces); });
}
