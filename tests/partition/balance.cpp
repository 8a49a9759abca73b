#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>
#include <gridalg/partition.hpp>
#include <limits>
#include "partition/naive.hpp"
#include "support/grids.hpp"

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;

namespace {

using loads = grid<std::int64_t>;

/// Whether the parts meet the options, cover what they must just once, and have these sums.
template <class T, class Plan>
void check_parts(const grid<T>& cells, const Plan& plan, index_t parts,
                 const balance_options& options) {
  REQUIRE(std::ssize(plan.parts) == parts);
  REQUIRE(std::ssize(plan.sums) == parts);
  const grid<int> owners = labels(shape_of(cells), plan.parts);
  bool covered = true;
  naive::for_each_cell(bounds_of(cells), [&](index_t row, index_t col) {
    covered = covered &&
              (owners(row, col) >= 0 || (options.cover == cover::nonzero && cells(row, col) == 0));
  });
  REQUIRE(covered);
  for (std::size_t i = 0; i < plan.parts.size(); ++i) {
    const auto sum = naive::sum<sum_t<grid<T>>>(cells, plan.parts[i]);
    const bool right = std::is_integral_v<T> ? plan.sums[i] == sum
                                             : std::abs(static_cast<double>(plan.sums[i] - sum)) <=
                                                   1e-12 * static_cast<double>(sum);
    if (!right || !naive::allowed(plan.parts[i], shape_of(cells), options))
      FAIL("wrong part " << to_string(plan.parts[i]));
  }
  REQUIRE(plan.lower_bound <= plan.max_load);
}

template <class T>
auto checked_balance(const grid<T>& cells, index_t parts, const balance_options& options = {}) {
  CAPTURE(cells, parts, naive::describe(options));
  auto plan = balance(cells, parts, options);
  check_parts(cells, plan, parts, options);
  REQUIRE(std::is_sorted(plan.parts.begin(), plan.parts.end(), naive::in_row_order));
  REQUIRE(plan.max_load == *std::max_element(plan.sums.begin(), plan.sums.end()));
  return plan;
}

auto checked_weighted(const loads& cells, const std::vector<double>& speeds,
                      const balance_options& options = {}) {
  CAPTURE(cells, speeds, naive::describe(options));
  auto plan = balance_weighted(cells, speeds, options);
  check_parts(cells, plan, std::ssize(speeds), options);
  double slowest = 0;
  for (std::size_t i = 0; i < speeds.size(); ++i)
    slowest = std::max(slowest, static_cast<double>(plan.sums[i]) / speeds[i]);
  REQUIRE(plan.max_load == slowest);
  return plan;
}

/// The least largest sum, or -1 if no partition meets the options.
std::int64_t optimum(const loads& cells, index_t parts, cuts allowed,
                     const balance_options& options) {
  try {
    const auto sums = best_partition(cells, parts, objective::min_largest,
                                     {allowed, options.min_size, options.max_aspect, options.align})
                          .sums;
    return *std::max_element(sums.begin(), sums.end());
  } catch (const std::invalid_argument&) {
    return -1;
  }
}

template <class Plan>
double excess(const Plan& plan) {
  return static_cast<double>(plan.max_load) / static_cast<double>(plan.lower_bound) - 1;
}

loads hill(shape size, std::uint64_t seed) {
  support::random_source random(seed);
  loads cells(size);
  naive::for_each_cell(bounds_of(cells), [&](index_t row, index_t col) {
    cells(row, col) = random.between(0, 100'000) /
                      (20 + std::abs(row - size.rows / 3) + std::abs(col - size.cols / 4));
  });
  return cells;
}

}  // namespace

TEST_CASE("balance meets the options whenever guillotine cuts can, and brackets the optimum") {
  support::random_source random(1);
  int solved = 0;
  int optimal = 0;
  for (int round = 0; round < 600; ++round) {
    const auto options = naive::random_options<balance_options>(random);
    const auto cells = random.grid<std::int64_t>(naive::random_shape(random, 7, options), 0,
                                                 round % 2 == 0 ? 2 : 99);
    const index_t parts = random.between(1, 8);
    CAPTURE(cells, parts, naive::describe(options));
    const std::int64_t best = optimum(cells, parts, cuts::guillotine, options);
    if (best < 0) {
      REQUIRE_THROWS_AS(balance(cells, parts, options), std::invalid_argument);
      continue;
    }
    const auto plan = checked_balance(cells, parts, options);
    REQUIRE(plan.lower_bound <= optimum(cells, parts, cuts::any, options));
    REQUIRE(plan.lower_bound * parts >= naive::sum<std::int64_t>(cells, bounds_of(cells)));
    ++solved;
    optimal += plan.max_load == best ? 1 : 0;
  }
  CHECK(solved > 200);
  CHECK(optimal >= solved * 95 / 100);
}

TEST_CASE("balance fills any number of parts that min_size leaves room for") {
  support::random_source random(2);
  for (int round = 0; round < 60; ++round) {
    const loads cells = hill({random.between(3, 40), random.between(3, 40)}, 3);
    const shape least{random.between(1, 3), random.between(1, 3)};
    const index_t room = (cells.rows() / least.rows) * (cells.cols() / least.cols);
    checked_balance(cells, round % 2 == 0 ? room : random.between(1, room), {.min_size = least});
    CHECK_THROWS_AS(balance(cells, room + 1, {.min_size = least}), std::invalid_argument);
  }
}

TEST_CASE("balance comes close to its bound on uneven loads, with short cuts") {
  const loads cells = hill({200, 301}, 4);
  for (const auto& [parts, most] : {std::pair{7, 0.005}, {64, 0.012}, {500, 0.04}}) {
    const auto plan = checked_balance(cells, parts);
    CHECK(excess(plan) < most);
    index_t half_perimeters = 0;
    for (const rect& part : plan.parts) half_perimeters += part.rows + part.cols;
    CHECK(static_cast<double>(half_perimeters) < 1.2 * 2 * std::sqrt(200.0 * 301 * parts));
    CHECK(excess(checked_balance(cells, parts, {.max_aspect = 4})) < 2 * most);
  }
}

TEST_CASE("equal loads that divide evenly are divided evenly") {
  CHECK(checked_balance(loads(120, 90, 3), 100).max_load == 324);
  CHECK(checked_balance(loads(64, 64, 1), 64, {.max_aspect = 1}).max_load == 64);
  CHECK(checked_balance(loads(1, 100'000, 1), 10'000).max_load == 10);
}

TEST_CASE("a tight max_aspect costs little on even loads, and a loose one on a mask") {
  CHECK(excess(checked_balance(loads(203, 203, 1), 100, {.max_aspect = 1.2})) < 0.08);
  const loads disc(
      transformed(hill({150, 250}, 1), [](std::int64_t value) { return value > 500; }));
  CHECK(excess(checked_balance(disc, 100, {.max_aspect = 4})) < 0.05);
}

TEST_CASE("a grid with no load still gives every worker a part") {
  CHECK(checked_balance(loads(4, 4, 0), 7).max_load == 0);
  CHECK(checked_balance(loads(4, 4, 0), 7, {.cover = cover::nonzero}).max_load == 0);
  CHECK(checked_balance(grid<double>(4, 4, 0.0), 7).lower_bound == 0);
  CHECK(checked_weighted(loads(4, 4, 0), {1, 2, 3}).max_load == 0);
}

TEST_CASE("one heavy cell gets a part of its own") {
  for (const index_t side : {8, 50}) {
    for (index_t place = 0; place < side * side; place += side * side / 64) {
      loads cells(side, side, 1);
      cells.data()[place] = 1000;
      const auto plan = checked_balance(cells, 16);
      CHECK(plan.max_load == 1000);
      CHECK(plan.lower_bound == 1000);
    }
  }
}

TEST_CASE("every cell can be a part, but no more") {
  CHECK(checked_balance(loads(3, 3, 1), 9).max_load == 1);
  CHECK_THROWS_AS(balance(loads(3, 3, 1), 10), std::invalid_argument);
}

TEST_CASE("the lower bound knows that an aligned block cannot be cut") {
  CHECK(
      checked_balance(loads{{5, 5, 1, 1, 1}, {5, 5, 1, 1, 1}}, 3, {.align = {2, 2}}).lower_bound ==
      20);
}

TEST_CASE("cover::nonzero covers all the load, and shrinks parts to it") {
  support::random_source random(5);
  for (int round = 0; round < 300; ++round) {
    auto options = naive::random_options<balance_options>(random);
    const loads cells(
        random.mask(naive::random_shape(random, 9, options), round % 2 == 0 ? 0.05 : 0.4));
    const index_t parts = random.between(1, 8);
    if (optimum(cells, parts, cuts::guillotine, options) < 0) continue;
    options.cover = cover::nonzero;
    checked_balance(cells, parts, options);
  }
  loads islands(10, 100, 0);
  islands(2, 3) = islands(3, 5) = islands(7, 90) = islands(7, 93) = 1;
  CHECK(checked_balance(islands, 2, {.cover = cover::nonzero}).parts ==
        std::vector<rect>{{2, 3, 2, 3}, {7, 90, 1, 4}});
  CHECK(checked_balance(islands, 2, {.max_aspect = 2, .cover = cover::nonzero}).parts ==
        std::vector<rect>{{2, 3, 2, 3}, {7, 90, 2, 4}});
  checked_balance(grid<double>{{1e300, 0, 0, 1e-300, 0}}, 1, {.cover = cover::nonzero});
}

TEST_CASE("floats and huge integers balance as well as small integers, with exact sums") {
  const loads cells = hill({90, 70}, 6);
  const double usual = excess(checked_balance(cells, 30));
  for (const double scale : {1e-320, 1e-7, 1e302}) {
    const grid<double> scaled(
        transformed(cells, [&](std::int64_t value) { return static_cast<double>(value) * scale; }));
    CHECK(excess(checked_balance(scaled, 30)) < 1.5 * usual);
  }
  const loads huge(
      transformed(cells, [](std::int64_t value) { return value * 20'000'000'000'000 + 1; }));
  CHECK(excess(checked_balance(huge, 30)) < 1.5 * usual);

  constexpr auto most = std::numeric_limits<std::int64_t>::max();
  CHECK(checked_balance(loads(2, 2, most), 4).lower_bound == most);
  CHECK_THROWS_AS(balance(loads(2, 2, most), 3), std::overflow_error);
}

TEST_CASE("balance gives the same parts for any kind of grid, on every machine") {
  const loads cells = hill({60, 45}, 7);
  const auto plan = balance(cells, 40);
  const loads turned(transposed(cells));
  CHECK(balance(transposed(turned), 40).parts == plan.parts);
  std::int64_t fingerprint = 0;
  for (const rect& part : plan.parts)
    fingerprint = (fingerprint * 31 + part.rows * 64 + part.cols) % 1'000'003;
  CHECK(fingerprint == 562'633);
}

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
  support::random_source random(10);
  for (int round = 0; round < 40; ++round) {
    const auto cells = random.grid<std::int64_t>({3, 4}, 0, 30);
    std::vector<double> speeds{0.5, random.between<double>(1, 2), random.between<double>(2, 9)};
    const auto plan = checked_weighted(cells, speeds);
    double best = HUGE_VAL;
    for (const auto& parts : naive::partitions({3, 4}, 3)) {
      do {
        double slowest = 0;
        for (std::size_t i = 0; i < 3; ++i)
          slowest = std::max(slowest, naive::sum<double>(cells, parts[i]) / speeds[i]);
        best = std::min(best, slowest);
      } while (std::next_permutation(speeds.begin(), speeds.end()));
    }
    CAPTURE(cells, speeds);
    CHECK(plan.lower_bound <= best);
    CHECK(plan.max_load <= best * 1.3);
  }
}

TEST_CASE("balance names what is wrong with its arguments") {
  CHECK_THROWS_WITH(balance(loads{{1, -2}}, 1),
                    ContainsSubstring("{row 0, col 1} has the negative load -2"));
  CHECK_THROWS_WITH(balance(grid<double>{{1}, {std::nan("")}}, 1),
                    ContainsSubstring("{row 1, col 0}"));
  CHECK_THROWS_AS(balance(loads(4, 4), 0), std::invalid_argument);
  CHECK_THROWS_AS(balance(loads(4, 0), 1), std::invalid_argument);
  CHECK_THROWS_WITH(balance(loads(4, 4), 5, {.min_size = {2, 2}}), ContainsSubstring(".min_size"));
  CHECK_THROWS_AS(checked_weighted(loads(4, 4), {}), std::invalid_argument);
  for (const double speed : {0.0, -1.0, std::nan(""), HUGE_VAL}) {
    CHECK_THROWS_WITH(balance_weighted(loads(4, 4), {1, speed}), ContainsSubstring("speed 1 is"));
  }
}

TEST_CASE("at a limit balance returns the best found, and more steps never hurt") {
  const loads cells = hill({150, 150}, 11);
  const auto at_once = checked_balance(cells, 200, {.limits = {.steps = 0}});
  const auto later = checked_balance(cells, 200, {.limits = {.steps = 30'000}});
  CHECK(later.max_load < at_once.max_load);
  CHECK(checked_balance(cells, 200).max_load < later.max_load);
  CHECK(checked_balance(cells, 200, {.limits = {.time = std::chrono::seconds(0)}}).parts ==
        at_once.parts);

  progress seen;
  const auto cancel = [&](const progress& now) {
    seen = now;
    return false;
  };
  CHECK(checked_balance(cells, 200, {.limits = {.on_progress = cancel}}).parts == at_once.parts);
  CHECK(seen.best == static_cast<double>(at_once.max_load));
  CHECK(std::ceil(seen.bound.value()) == static_cast<double>(at_once.lower_bound));
  CHECK_THROWS_AS(balance(cells, 200, {.limits = {.memory = 100'000}}), limit_exceeded);
}
