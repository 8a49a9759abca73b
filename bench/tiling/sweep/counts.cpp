#include <cstdint>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <vector>
#include "tiling/sweep/count_race.hpp"

using namespace gridalg;

namespace {

using prime = modular<1'000'000'007>;

// Dominoes and single cells reach all 2^W masks, so this is the sweep with nothing to save it work.
// N is 2^W * H; a row takes W steps, a factor that changes little over these widths.
void bare_sweep(support::trial& trial, index_t width, index_t height) {
  const std::vector<piece> pieces{piece("#", turning::none), piece("##", turning::rotate)};
  trial.time([&] { return count_tilings<prime>({height, width}, pieces); });
  trial.per("cell", (index_t{1} << width) * height);
}

const support::rows rows([] {
  add_row("count_tilings/dominoes 18x18 modular vs unordered_map", race_counts<prime>, {18, 18},
          polyominoes(2));
  add_row("count_tilings/tetrominoes 8x8 vs unordered_map", race_counts<std::uint64_t>, {8, 8},
          polyominoes(4));
  add_row("count_tilings/12 pentominoes 6x10 vs unordered_map", race_counts<std::uint64_t>, {10, 6},
          polyominoes(5, {.at_most = 1}));
  add_row("count_tilings/trominoes 11x15 modular vs unordered_map", race_counts<prime>, {15, 11},
          polyominoes(3));
  add_row("count_tilings/dominoes 4x4 vs unordered_map", race_counts<std::uint64_t>, {4, 4},
          polyominoes(2));
  add_row("count_tilings/monomers and dominoes 14x64", bare_sweep, 14, 64);
});

}  // namespace
