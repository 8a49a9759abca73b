// for_each_partition beside the textbook loops.
#include <gridalg/partition/for_each_partition.hpp>
#include "partition/textbook.hpp"
#include "support/harness.hpp"

using namespace gridalg;
using namespace three_cuts;

namespace {

std::int64_t visit_threes(const grid<int>& digits) {
  const flat_table table(digits);
  std::int64_t best = 0;
  for_each_partition(shape_of(digits), 3, [&](std::span<const rect> parts) {
    best = std::max(best, table.sum(parts[0]) * table.sum(parts[1]) * table.sum(parts[2]));
  });
  return best;
}

void each_of_three(support::trial& trial) {
  const grid<int> digits = random_digits(100);
  const auto ours = [&] { return visit_threes(digits); };
  trial.race(ours, [&] { return textbook(digits); });
}

const support::rows rows([] {
  support::add_row("for_each_partition/k=3 100x100 vs textbook", each_of_three);
});

}  // namespace
