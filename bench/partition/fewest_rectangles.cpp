// How the time of fewest_rectangles grows. Noise that is 92% true is the slowest that is known.
#include <gridalg/grid.hpp>
#include <gridalg/partition/fewest_rectangles.hpp>
#include <gridalg/sums/window_sums.hpp>
#include "support/harness.hpp"
#include "support/random.hpp"

using namespace gridalg;

namespace {

void cut_up(support::trial& trial, const grid<bool>& mask) {
  trial.time([&] { return fewest_rectangles(mask); });
  trial.per("cell", mask.rows() * mask.cols());
}

void noise(support::trial& trial, index_t side, int percent) {
  cut_up(trial, support::random_source(1).mask({side, side}, percent / 100.0));
}

void blobs(support::trial& trial, index_t side) {
  const auto blurred =
      window_sums(support::random_source(2).mask({side + 20, side + 20}, 0.5), {21, 21});
  cut_up(trial, grid<bool>(transformed(blurred, [](auto sum) { return sum > 218; })));
}

const support::rows rows([] {
  for (const index_t side : {64, 1024, 4096}) {
    const std::string name = support::concat("fewest_rectangles/", shape{side, side});
    for (const int percent : {50, 92, 99})
      add_row(support::concat(name, " of noise, ", percent, "% true"), noise, side, percent);
    add_row(name + " of blobs", blobs, side);
  }
});

}  // namespace
