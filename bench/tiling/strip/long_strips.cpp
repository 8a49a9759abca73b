#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include "support/harness.hpp"

using namespace gridalg;

namespace {

using prime = modular<1'000'000'007>;

void long_strip(support::trial& trial, index_t width) {
  const auto pieces = polyominoes(2);
  trial.time([&] { return count_tilings<prime>({width, 1'000'000'000}, pieces); });
}

const support::rows rows([] {
  for (const index_t width : {4, 8, 12, 16})
    add_row(support::concat("count_tilings/dominoes ", width, "x10^9, modular"), long_strip, width);
});

}  // namespace
