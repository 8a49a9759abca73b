#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>
#include <gridalg/partition/balance.hpp>
#include <gridalg/partition/balance_weighted.hpp>
#include "partition/balance/plans.hpp"
#include "partition/stops.hpp"
#include "support/property.hpp"

using namespace gridalg;
using namespace plans;
using Catch::Matchers::ContainsSubstring;

namespace {

auto checked_weighted(const loads& cells, const std::vector<double>& speeds,
                      const balance_options& options = {}) {
  auto plan = balance_weighted(cells, speeds, options);
  check_parts(cells, plan, std::ssize(speeds), options);
  double slowest = 0;
  for (std::size_t i = 0; i < speeds.size(); ++i)
    slowest = std::max(slowest, static_cast<double>(plan.sums[i]) / speeds[i]);
  EXPECT(plan.max_load == slowest);
  return plan;
}

}  // namespace

TEST_CASE("balance_weighted gives each worker a load in step with its speed") {
  support::random_source random(8);
  const loads cells = hill({200, 150}, 9);
  for (const std::size_t workers : {1U, 2U, 9U, 100U}) {
    std::vector<double> speeds(workers);
    for (double& speed : speeds) speed = random.chance(0.2) ? 40 : random.between<double>(3, 8);
    CHECK(excess(checked_weighted(cells, speeds)) < 0.025);
    checked_weighted(
        cells, speeds,
        {.min_size = {4, 2}, .max_aspect = 3, .align = {2, 3}, .cover = cover::nonzero});
  }
  CHECK(checked_weighted(loads{{1, 1, 1, 9, 1}}, {1, 9, 3}).sums ==
        std::vector<std::int64_t>{1, 9, 3});
  CHECK(2 * balance_weighted(cells, {2, 2, 2}).max_load ==
        static_cast<double>(balance(cells, 3).max_load));
  CHECK(checked_weighted(loads(4, 4, 1), {1e-6, 1e6, 1}).sums[0] == 1);
  checked_weighted(loads(4, 4, 1), {1e-300, 1e300, 1});
}

TEST_CASE("heavy cells that lie far apart each get a fast worker") {
  loads cells(60, 60, 1);
  std::vector<double> speeds(100, 1);
  for (index_t i = 0; i < 16; ++i) {
    cells(7 + i / 4 * 15, 7 + i % 4 * 15) = 2000;
    speeds[static_cast<std::size_t>(i)] = 20;
  }
  CHECK(excess(checked_weighted(cells, speeds)) < 0.05);
}

TEST_CASE("balance_weighted's bound holds for every partition and assignment") {
  auto random = support::seeded(10);
  for (int round = 0; round < 40; ++round) {
    const std::vector<double> speeds{0.5, random.between<double>(1, 2),
                                     random.between<double>(2, 9)};
    CAPTURE(speeds);
    support::check_on(random.grid<std::int64_t>({3, 4}, 0, 30), [&](const loads& cells) {
      const auto plan = checked_weighted(cells, speeds);
      std::vector<double> order = speeds;
      for (const auto& parts : naive::partitions(shape_of(cells), 3)) {
        do {
          double slowest = 0;
          for (std::size_t i = 0; i < 3; ++i)
            slowest = std::max(slowest, naive::sum<double>(cells, parts[i]) / order[i]);
          EXPECT(plan.lower_bound <= slowest);
        } while (std::next_permutation(order.begin(), order.end()));
      }
    });
  }
}

TEST_CASE("the bound of balance_weighted does not overflow on the way") {
  const auto plan = balance_weighted(grid<double>{{1.5e308, 1.5e308}}, {9, 1});
  CHECK(plan.max_load == 1.5e308);
  CHECK(std::abs(plan.lower_bound / 3e307 - 1) < 1e-12);
}

TEST_CASE("at a limit balance_weighted still gives each worker a part") {
  const loads cells = hill({500, 500}, 12);
  auto random = support::seeded(11);
  for (const std::size_t workers : {50U, 200'000U}) {
    std::vector<double> speeds(workers);
    for (double& speed : speeds) speed = random.between<double>(1, 9);
    for (const limits& given : {limits{.steps = 0}, stops::cancel})
      CHECK(checked_weighted(cells, speeds, {.limits = given}).parts.size() == workers);
    CHECK_THROWS_AS(balance_weighted(cells, speeds, {.limits = {.memory = 100'000}}),
                    limit_exceeded);
  }
}

TEST_CASE("balance_weighted takes a grid with no load, and names a wrong speed") {
  CHECK(checked_weighted(loads(4, 4, 0), {1, 2, 3}).max_load == 0);
  CHECK_THROWS_AS(checked_weighted(loads(4, 4), {}), std::invalid_argument);
  for (const double speed : {0.0, -1.0, std::nan(""), HUGE_VAL}) {
    CHECK_THROWS_WITH(balance_weighted(loads(4, 4), {1, speed}), ContainsSubstring("speed 1 is"));
  }
}
