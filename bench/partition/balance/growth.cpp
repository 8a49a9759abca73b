// How the time of balance grows.
#include <gridalg/partition/balance.hpp>
#include "support/harness.hpp"
#include "support/random.hpp"

using namespace gridalg;

namespace {

// The parts keep their size: 4096x4096 has 100,000.
void balance_at_scale(support::trial& trial, index_t side) {
  const index_t parts = side * side * 100'000 / (index_t{4096} * 4096);
  const auto load = support::random_source(1).grid<std::uint8_t>({side, side}, 0, 255);
  balance_result<std::int64_t> plan;
  trial.time([&] { plan = balance(load, parts); });
  trial.note("Excess %", 100 * static_cast<double>(plan.max_load - plan.lower_bound) /
                             static_cast<double>(plan.lower_bound));
  trial.per("cell", side * side);
}

const support::rows rows([] {
  for (const index_t side : {1296, 2304, 4096})
    add_row(support::concat("balance/", shape{side, side}, ", 168 cells a part"), balance_at_scale,
            side);
});

}  // namespace
