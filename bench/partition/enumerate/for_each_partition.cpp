// for_each_partition beside the textbook loops.
#include <gridalg/partition/for_each_partition.hpp>
#include "partition/textbook.hpp"
#include "support/race.hpp"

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

void each_of_three(benchmark::State& state) {
  const grid<int> digits = random_digits(100);
  const auto ours = [&] { return visit_threes(digits); };
  if (support::agree(state, ours() == textbook(digits)))
    support::race(state, ours, [&] { return textbook(digits); }, 0.8);
}

bool add_rows() {
  support::as_race(
      benchmark::RegisterBenchmark("for_each_partition/k=3 100x100 vs textbook", each_of_three));
  return true;
}

[[maybe_unused]] const bool registered = add_rows();

}  // namespace
