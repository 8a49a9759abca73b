#include <gmpxx.h>
#include <gridalg/tiling/polyominoes.hpp>
#include "tiling/sweep/count_race.hpp"

namespace {

const support::rows rows([] {
  add_row("count_tilings/dominoes 18x18 mpz_class vs unordered_map", race_counts<mpz_class>,
          {18, 18}, gridalg::polyominoes(2));
});

}  // namespace
