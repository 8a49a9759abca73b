// for_each_partition beside the textbook loops.
#include <gridalg/partition/for_each_partition.hpp>
#include "partition/textbook.hpp"
#include "support/harness.hpp"

using namespace gridalg;
using namespace textbook;

namespace {

std::int64_t visit_threes(const grid<int>& digits, flat_table& table) {
  table.assign(digits);
  std::int64_t best = 0;
  for_each_partition(shape_of(digits), 3, [&](std::span<const rect> parts) {
    best = std::max(best, table.sum(parts[0]) * table.sum(parts[1]) * table.sum(parts[2]));
  });
  return best;
}

void each_of_three(support::trial& trial) {
  const grid<int> digits = random_digits(100);
  flat_table table(shape_of(digits));
  const auto ours = [&] { return visit_threes(digits, table); };
  trial.race(ours, [&] { return best_of_three(digits, table); });
}

const support::rows rows([] {
  support::add_row("for_each_partition/3 parts of 100x100 vs a loop for each layout",
                   each_of_three);
});

}  // namespace
