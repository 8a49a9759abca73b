// How the times of balance, rebalance and halo_plan grow.
#include <gridalg/partition/balance.hpp>
#include <gridalg/partition/halo_plan.hpp>
#include <gridalg/partition/rebalance.hpp>
#include "partition/drift.hpp"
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

void rebalance_at_scale(support::trial& trial, index_t side, index_t parts) {
  const auto plain = support::random_source(1).grid<std::int64_t>({side, side}, 0, 255);
  const auto before = balance(plain, parts).parts;
  const auto load = support::drifted(plain, 5);
  rebalance_result<std::int64_t> next;
  trial.time([&] { next = rebalance(load, before); });
  trial.note("Excess %", 100 * static_cast<double>(next.max_load - next.lower_bound) /
                             static_cast<double>(next.lower_bound));
  trial.note("Moved %",
             100 * static_cast<double>(next.moved) / static_cast<double>(next.lower_bound * parts));
}

void halos(support::trial& trial, index_t parts) {
  const auto load = support::random_source(1).grid<std::uint8_t>({2048, 2048}, 0, 255);
  const auto plan = balance(load, parts, {.limits = {.steps = 0}});
  trial.time(
      [&] { return halo_plan(shape_of(load), plan.parts, {.width = 2, .wrap_cols = true}); });
  trial.per("part", parts);
}

const support::rows rows([] {
  for (const index_t parts : {16, 1000, 100'000})
    add_row(support::concat("halo_plan/", parts, " parts, 2 wide"), halos, parts);
  add_row("rebalance/1296x1296, 10,000 parts, 5% drift", rebalance_at_scale, 1296, 10'000);
  add_row("rebalance/4096x4096, 100,000 parts, 5% drift", rebalance_at_scale, 4096, 100'000);
  for (const index_t side : {1296, 2304, 4096})
    add_row(support::concat("balance/", shape{side, side}, ", 168 cells a part"), balance_at_scale,
            side);
});

}  // namespace
