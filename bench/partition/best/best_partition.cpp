// best_partition beside the textbook loops, and beside visiting everything.
#include <algorithm>
#include <cstdint>
#include <gridalg/partition.hpp>
#include <vector>
#include "partition/loads.hpp"
#include "partition/textbook.hpp"
#include "support/harness.hpp"

using namespace gridalg;
using namespace textbook;

namespace {

/// Larger is better. The products here fit 63 bits.
template <class Items, class SumOf>
std::int64_t merit(objective goal, const Items& items, SumOf sum_of) {
  std::int64_t product = 1;
  std::int64_t smallest = INT64_MAX;
  std::int64_t largest = INT64_MIN;
  for (const auto& item : items) {
    const std::int64_t sum = sum_of(item);
    product *= sum;
    smallest = std::min(smallest, sum);
    largest = std::max(largest, sum);
  }
  if (goal == objective::max_product) return product;
  return (goal == objective::min_largest ? 0 : smallest) -
         (goal == objective::max_smallest ? 0 : largest);
}

std::int64_t by_visiting(const grid<int>& digits, index_t parts, objective goal) {
  flat_table table(shape_of(digits));
  table.assign(digits);
  std::int64_t best = INT64_MIN;
  for_each_partition(shape_of(digits), parts, [&](std::span<const rect> one) {
    best = std::max(best, merit(goal, one, [&](const rect& part) { return table.sum(part); }));
  });
  return best;
}

std::int64_t by_search(const grid<int>& digits, index_t parts, objective goal) {
  return merit(goal, best_partition(digits, parts, goal).sums,
               [](std::int64_t sum) { return sum; });
}

void race_three(support::trial& trial, index_t side, int least) {
  const grid<int> digits = random_digits(side, least);
  const auto ours = [&] { return by_search(digits, 3, objective::max_product); };
  flat_table table(shape_of(digits));
  trial.race(ours, [&] { return best_of_three(digits, table); });
}

void race_more(support::trial& trial, index_t side, index_t parts, objective goal) {
  const grid<int> digits = random_digits(side);
  const auto ours = [&] { return by_search(digits, parts, goal); };
  const auto peer = [&] { return by_visiting(digits, parts, goal); };
  trial.race(ours, peer);
}

void prove_sixteen(support::trial& trial) {
  const generated::loads load = generated::particles();
  trial.time(
      [&] { return best_partition(load, 16, objective::min_largest, {.cuts = cuts::guillotine}); });
}

void prove_any_cuts(support::trial& trial, index_t parts) {
  const generated::loads load = generated::particles();
  trial.time([&] { return best_partition(load, parts, objective::min_largest); });
}

const support::rows rows([] {
  using support::concat;
  const char* const loops = " vs a loop for each layout";
  for (const index_t side : {8, 100, 501})
    add_row(concat("best_partition/3 parts of ", shape{side, side}, loops), race_three, side, 0);
  add_row(concat("best_partition/3 parts of 100x100, with negative cells", loops), race_three, 100,
          -9);
  const char* const visiting = " vs visiting every partition";
  for (const auto& [name, goal] : {std::pair{"max_product", objective::max_product},
                                   {"min_largest", objective::min_largest},
                                   {"max_smallest", objective::max_smallest},
                                   {"min_spread", objective::min_spread}}) {
    add_row(concat("best_partition/4 parts of 50x50, ", name, visiting), race_more, 50, 4, goal);
    add_row(concat("best_partition/5 parts of 18x18, ", name, visiting), race_more, 18, 5, goal);
  }
  support::add_row("best_partition/16 parts of 401x467, guillotine, min_largest", prove_sixteen);
  for (const index_t parts : {8, 10})
    add_row(concat("best_partition/", parts, " parts of 401x467, any cuts, min_largest"),
            prove_any_cuts, parts);
});

}  // namespace
