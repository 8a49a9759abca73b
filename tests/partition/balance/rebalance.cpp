#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>
#include <gridalg/partition/balance.hpp>
#include <gridalg/partition/rebalance.hpp>
#include "partition/balance/plans.hpp"
#include "partition/stops.hpp"
#include "support/property.hpp"

using namespace gridalg;
using namespace plans;
using Catch::Matchers::ContainsSubstring;

namespace {

balance_options without_tolerance(const rebalance_options& given) {
  return {given.min_size, given.max_aspect, given.align, given.cover, given.limits, given.max_size};
}

template <class T>
double load_moved(const grid<T>& cells, const std::vector<rect>& before,
                  const std::vector<rect>& after) {
  const grid<int> was = labels(shape_of(cells), before);
  const grid<int> is = labels(shape_of(cells), after);
  double moved = 0;
  naive::for_each_cell(bounds_of(cells), [&](index_t row, index_t col) {
    if (was(row, col) != is(row, col)) moved += static_cast<double>(cells(row, col));
  });
  return moved;
}

template <class T>
auto checked_rebalance(const grid<T>& cells, const std::vector<rect>& before,
                       const rebalance_options& options = {}) {
  auto plan = rebalance(cells, before, options);
  check_parts(cells, plan, std::ssize(before), without_tolerance(options));
  EXPECT(plan.max_load == *std::max_element(plan.sums.begin(), plan.sums.end()));
  const double moved = load_moved(cells, before, plan.parts);
  EXPECT(std::abs(static_cast<double>(plan.moved) - moved) <= 1e-12 * moved);
  return plan;
}

/// From -percent on the left to +percent on the right.
loads tilted(loads cells, index_t percent) {
  naive::for_each_cell(bounds_of(cells), [&](index_t row, index_t col) {
    cells(row, col) =
        cells(row, col) * (100 + percent * (2 * col - cells.cols()) / cells.cols()) / 100;
  });
  return cells;
}

}  // namespace

TEST_CASE("rebalance takes any partition, and meets its tolerance whenever balance does") {
  auto random = support::seeded(1);
  for (int round = 0; round < 250; ++round) {
    auto options = naive::random_options<rebalance_options>(random);
    options.tolerance = static_cast<double>(random.between(0, 4)) / 8;
    const auto cells = random.grid<std::int64_t>({random.between(1, 10), random.between(1, 10)}, 0,
                                                 round % 2 == 0 ? 1 : 99);
    auto before = naive::random_partition(random, shape_of(cells), 8);
    if (round % 3 == 0) {
      options.cover = cover::nonzero;
      for (rect& part : before)
        part.rows = naive::sum<std::int64_t>(cells, part) > 0 ? part.rows : 0;
    }
    CAPTURE(cells, before, options.tolerance, naive::describe(options));
    const auto afresh = [&] {
      return balance(cells, std::ssize(before), without_tolerance(options));
    };
    if (support::throws<no_solution>(afresh)) continue;
    const auto plan = checked_rebalance(cells, before, options);
    const double bound = static_cast<double>(plan.lower_bound) * (1 + options.tolerance);
    REQUIRE(static_cast<double>(plan.max_load) <=
            std::max(bound, static_cast<double>(afresh().max_load)));
    REQUIRE(rebalance(cells, plan.parts, options).parts == plan.parts);
    if (options.align != shape{1, 1}) continue;
    for (auto handed = plan.parts; const rect& part : plan.parts) {
      std::swap(handed[0], handed.data()[&part - plan.parts.data()]);
      REQUIRE(load_moved(cells, before, handed) >= static_cast<double>(plan.moved));
    }
  }
}

TEST_CASE("parts that meet the tolerance come back as they were, in any order and by any cuts") {
  loads cells(4, 4, 1);
  const auto halves = balance(cells, 2).parts;
  cells(0, 2) = 2;
  CHECK(checked_rebalance(cells, halves).parts == halves);
  const std::vector<rect> pinwheel{
      {1, 1, 1, 1}, {2, 1, 1, 2}, {0, 0, 1, 2}, {0, 2, 2, 1}, {1, 0, 2, 1}};
  CHECK(checked_rebalance(loads{{9, 9, 9}, {9, 18, 9}, {9, 9, 10}}, pinwheel).parts == pinwheel);
  CHECK(checked_rebalance(hill({3, 3}, 1), pinwheel, {.tolerance = HUGE_VAL}).parts == pinwheel);
  CHECK(checked_rebalance(loads(3, 3, 0), pinwheel, {.tolerance = HUGE_VAL}).parts == pinwheel);
}

TEST_CASE("rebalance moves one cut where that is enough, and keeps each worker's place") {
  const auto plan =
      checked_rebalance(loads(2, 12, 1), {{0, 9, 2, 3}, {0, 0, 2, 5}, {0, 5, 2, 1}, {0, 6, 2, 3}});
  CHECK(plan.parts == std::vector<rect>{{0, 9, 2, 3}, {0, 0, 2, 3}, {0, 3, 2, 3}, {0, 6, 2, 3}});
  CHECK(plan.moved == 4);
}

TEST_CASE("after a drift, rebalance moves a small share of what balance would") {
  const loads cells = hill({120, 160}, 2);
  const auto before = balance(cells, 60).parts;
  const loads drifted = tilted(cells, 12);
  const auto plan = checked_rebalance(drifted, before);
  CHECK(excess(plan) <= 0.05);
  CHECK(plan.moved > 0);
  CHECK(static_cast<double>(plan.moved) <
        load_moved(drifted, before, balance(drifted, 60).parts) / 3);
  const grid<double> tenths(
      transformed(drifted, [](std::int64_t load) { return static_cast<double>(load) / 10; }));
  CHECK(excess(checked_rebalance(tenths, before)) <= 0.05);
}

TEST_CASE("gaps stay only under cover::nonzero") {
  const loads islands{{1, 0, 0, 1}};
  const std::vector<rect> before{{0, 3, 1, 1}, {0, 0, 1, 1}};
  CHECK(checked_rebalance(islands, before, {.cover = cover::nonzero}).parts == before);
  CHECK(checked_rebalance(islands, before).moved == 0);
}

TEST_CASE("at a limit rebalance returns the earlier parts, or others if they break the options") {
  const loads cells = hill({200, 200}, 3);
  const auto before = equal_blocks({200, 200}, {40, 50});
  CHECK(checked_rebalance(cells, before, {.tolerance = 0, .limits = stops::cancel}).parts ==
        before);
  checked_rebalance(cells, before, {.align = {3, 3}, .limits = stops::cancel});
  CHECK_THROWS_AS(rebalance(cells, before, {.limits = {.memory = 100'000}}), limit_exceeded);
}

TEST_CASE("rebalance names what is wrong with the earlier parts") {
  const auto with = [](const std::vector<rect>& before, double tolerance = 0) {
    return rebalance(loads{{1, 0, 7}}, before, {.tolerance = tolerance});
  };
  CHECK_THROWS_WITH(with({{0, 0, 1, 2}, {0, 1, 1, 2}}), ContainsSubstring("parts 0 and 1 overlap"));
  CHECK_THROWS_WITH(with({{0, 0, 1, 4}}), ContainsSubstring("lies outside the 1x3 grid"));
  CHECK_THROWS_WITH(
      with({{0, 0, 1, 1}}),
      ContainsSubstring("{row 0, col 2} has the load 7, but lies in no earlier part"));
  CHECK_THROWS_WITH(with({{0, 0, 1, 3}}, -0.5), ContainsSubstring(".tolerance is -0.5"));
  CHECK_THROWS_WITH(with({{0, 0, 1, 3}}, NAN), ContainsSubstring(".tolerance is"));
  CHECK_THROWS_AS(rebalance(loads(1, 3), {}), std::invalid_argument);
}
