#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>
#include <gridalg/partition/balance.hpp>
#include <gridalg/partition/best_partition.hpp>
#include <gridalg/partition/count_partitions.hpp>
#include <limits>
#include "partition/balance/plans.hpp"
#include "partition/stops.hpp"
#include "support/property.hpp"

using namespace gridalg;
using namespace plans;
using Catch::Matchers::ContainsSubstring;

namespace {

template <class T>
auto checked_balance(const grid<T>& cells, index_t parts, const balance_options& options = {}) {
  auto plan = balance(cells, parts, options);
  check_parts(cells, plan, parts, options);
  EXPECT(std::is_sorted(plan.parts.begin(), plan.parts.end(), naive::in_row_order));
  EXPECT(plan.max_load == *std::max_element(plan.sums.begin(), plan.sums.end()));
  return plan;
}

/// The least largest sum, or -1 if no partition meets the options.
std::int64_t optimum(const loads& cells, index_t parts, cuts allowed,
                     const balance_options& options) {
  try {
    const auto sums =
        best_partition(
            cells, parts, objective::min_largest,
            {allowed, options.min_size, options.max_aspect, options.align, {}, options.max_size})
            .sums;
    return *std::max_element(sums.begin(), sums.end());
  } catch (const no_solution&) {
    return -1;
  }
}

bool has_no_solution(const loads& cells, index_t parts, const balance_options& options) {
  try {
    static_cast<void>(balance(cells, parts, options));
  } catch (const no_solution&) {
    return true;
  }
  return false;
}

loads random_loads(support::random_source& random, const balance_options& options) {
  const shape size = naive::random_shape(random, 7, options);
  return random.grid<std::int64_t>(size, 0, random.chance(0.5) ? 2 : 99);
}

}  // namespace

TEST_CASE("balance meets any sizes and alignment that can be met, and brackets the optimum") {
  auto random = support::seeded(1);
  for (int round = 0; round < 400; ++round) {
    auto options = naive::random_options<balance_options>(random);
    options.max_aspect = HUGE_VAL;
    const index_t parts = random.between(1, 8);
    CAPTURE(parts, naive::describe(options));
    support::check_on(random_loads(random, options), [&](const loads& cells) {
      const std::int64_t best = optimum(cells, parts, cuts::any, options);
      EXPECT(has_no_solution(cells, parts, options) == (best < 0));
      if (best < 0) return;
      const auto plan = checked_balance(cells, parts, options);
      EXPECT(plan.lower_bound <= best);
      EXPECT(plan.lower_bound * parts >= naive::sum<std::int64_t>(cells, bounds_of(cells)));
    });
  }
}

TEST_CASE("balance mostly finds the guillotine optimum of a small load, with max_aspect too") {
  support::random_source random(1);
  int solved = 0;
  int optimal = 0;
  for (int round = 0; round < 600; ++round) {
    const auto options = naive::random_options<balance_options>(random);
    const loads cells = random_loads(random, options);
    const index_t parts = random.between(1, 8);
    CAPTURE(cells, parts, naive::describe(options));
    const std::int64_t best = optimum(cells, parts, cuts::guillotine, options);
    if (best < 0) {
      REQUIRE(has_no_solution(cells, parts, options));
      continue;
    }
    ++solved;
    optimal += checked_balance(cells, parts, options).max_load == best ? 1 : 0;
  }
  CHECK(solved > 200);
  CHECK(optimal >= solved * 95 / 100);
}

TEST_CASE("balance fills any number of parts that min_size leaves room for") {
  auto random = support::seeded(2);
  for (int round = 0; round < 60; ++round) {
    const loads cells = hill({random.between(3, 40), random.between(3, 40)}, 3);
    const shape least{random.between(1, 3), random.between(1, 3)};
    const index_t room = (cells.rows() / least.rows) * (cells.cols() / least.cols);
    const index_t parts = round % 2 == 0 ? room : random.between(1, room);
    CAPTURE(cells, parts, least);
    checked_balance(cells, parts, {.min_size = least});
    CHECK_THROWS_AS(balance(cells, room + 1, {.min_size = least}), no_solution);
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
  CHECK(checked_balance(loads(100, 100, 1), 100).max_load == 100);
  for (const double aspect : {1.1, 1.2})
    CHECK(balance(loads(1000, 1000, 1), 10'000, {.max_aspect = aspect, .limits = {.steps = 0}})
              .max_load == 100);
}

TEST_CASE("balance is never worse than equal blocks, even at a limit") {
  auto random = support::seeded(4);
  for (int round = 0; round < 60; ++round) {
    const shape bands{random.between(1, 9), random.between(1, 9)};
    const index_t side = random.between(2, 6);
    const shape size{bands.rows * side + random.between(0, 1),
                     bands.cols * (side + random.between(0, 2))};
    const auto cells = random.grid<std::int64_t>(size, 1000, 1000 + random.between(0, 9));
    CAPTURE(cells, bands);
    const std::int64_t plain = heaviest(cells, equal_blocks(size, bands));
    CHECK(checked_balance(cells, bands.rows * bands.cols,
                          {.limits = {.steps = round % 2 == 0 ? 0 : 100'000}})
              .max_load <= plain);
  }
  CHECK(balance(loads(97, 97, 1), 97).max_load == 97);
}

TEST_CASE("balance finds a partition whenever a guillotine one meets the options") {
  auto random = support::seeded(6);
  int found = 0;
  for (int round = 0; round < 250; ++round) {
    auto options = naive::random_options<balance_options>(random);
    options.max_aspect = static_cast<double>(random.between(4, 12)) / 4;
    options.limits.steps = 10'000'000;
    const loads cells = hill({random.between(2, 12), random.between(2, 12)}, 1);
    const index_t parts = random.between(2, 12);
    CAPTURE(cells, parts, naive::describe(options));
    const bool exists = count_partitions<double>(shape_of(cells), parts,
                                                 {cuts::guillotine,
                                                  options.min_size,
                                                  options.max_aspect,
                                                  options.align,
                                                  {},
                                                  options.max_size}) > 0;
    REQUIRE(has_no_solution(cells, parts, options) == !exists);
    if (exists && ++found % 4 == 0) checked_balance(cells, parts, options);
  }
  CHECK(found > 40);
  checked_balance(hill({97, 71}, 1), 37, {.max_aspect = 1.05});
}

TEST_CASE("max_size holds where the load alone would give a larger part") {
  CHECK(checked_balance(loads{{5, 1, 1, 1, 1, 1}}, 2, {.max_size = {1, 4}}).parts ==
        std::vector<rect>{{0, 0, 1, 2}, {0, 2, 1, 4}});
  const loads cells = hill({120, 150}, 2);
  CHECK(excess(checked_balance(cells, 100, {.max_size = {24, 24}})) < 0.05);
  CHECK(checked_balance(cells, 180, {.min_size = {10, 10}, .max_size = {10, 10}}).parts ==
        equal_blocks({120, 150}, {12, 15}));
  loads islands(40, 40, 0);
  islands(2, 3) = islands(30, 35) = 1;
  CHECK(checked_balance(islands, 2, {.cover = cover::nonzero, .max_size = {2, 2}}).max_load == 1);
}

TEST_CASE("a tight max_aspect costs little on even loads, and a loose one on a mask") {
  CHECK(excess(checked_balance(loads(203, 203, 1), 100, {.max_aspect = 1.2})) < 0.08);
  CHECK(checked_balance(loads(300, 300, 1), 887, {.max_aspect = 1.1}).max_load <= 110);
  const loads disc(
      transformed(hill({150, 250}, 1), [](std::int64_t value) { return value > 500; }));
  CHECK(excess(checked_balance(disc, 100, {.max_aspect = 4})) < 0.05);
}

TEST_CASE("a grid with no load still gives every worker a part") {
  CHECK(checked_balance(loads(4, 4, 0), 7).max_load == 0);
  CHECK(checked_balance(loads(4, 4, 0), 7, {.cover = cover::nonzero}).max_load == 0);
  CHECK(checked_balance(grid<double>(4, 4, 0.0), 7).lower_bound == 0);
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
  CHECK_THROWS_AS(balance(loads(3, 3, 1), 10), no_solution);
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
    CAPTURE(cells, parts, naive::describe(options));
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

TEST_CASE("a float sum or bound overflows only if it does not fit itself") {
  constexpr double most = std::numeric_limits<double>::max();
  const auto plan = checked_balance(grid<double>{{most, most, most / 4}}, 3);
  CHECK(plan.lower_bound == most);
  CHECK(balance(grid<double>{{1e308, 5e307, 1e308, 5e307}}, 2).lower_bound == 1.5e308);
  // Each addition rounds up, so that a plain sum is infinite.
  const double ulp = most - std::nextafter(most, 0.0);
  CHECK(balance(grid<double>{{most - 3 * ulp, 0.75 * ulp, 0.75 * ulp, 0.75 * ulp, 0.75 * ulp}}, 1)
            .max_load == most);
  CHECK_THROWS_AS(balance(grid<double>{{1e308, 1e308}}, 1), std::overflow_error);
  CHECK(balance(grid<double>(1, 6, 5e-324), 3).lower_bound == 1e-323);
}

TEST_CASE("balance gives the same parts for any kind of grid, on every machine") {
  const loads cells = hill({60, 45}, 7);
  const auto plan = balance(cells, 40);
  const loads turned(transposed(cells));
  CHECK((balance(transposed(turned), 40) == plan));
  CHECK((balance(turned, 40) != plan));
  std::int64_t fingerprint = 0;
  for (const rect& part : plan.parts)
    fingerprint = (fingerprint * 31 + part.rows * 64 + part.cols) % 1'000'003;
  CHECK(fingerprint == 676'731);
}

TEST_CASE("balance names what is wrong with its arguments") {
  CHECK_THROWS_WITH(balance(loads{{1, -2}}, 1),
                    ContainsSubstring("{row 0, col 1} has the negative load -2"));
  CHECK_THROWS_WITH(balance(grid<double>{{1}, {std::nan("")}}, 1),
                    ContainsSubstring("{row 1, col 0}"));
  CHECK_THROWS_AS(balance(loads(4, 4), 0), std::invalid_argument);
  CHECK_THROWS_AS(balance(loads(4, 0), 1), no_solution);
  CHECK_THROWS_WITH(balance(loads(4, 4), 5, {.min_size = {2, 2}}),
                    ContainsSubstring("there is no partition"));
  CHECK_THROWS_WITH(balance(loads(4, 4), 2, {.max_aspect = 1}),
                    ContainsSubstring("there is no guillotine partition"));
  CHECK_THROWS_WITH(
      balance(loads(4, 4), 3, {.max_size = {2, 3}}),
      ContainsSubstring("there is no partition of the 4x4 grid into 3 parts that meets .max_size"));
  CHECK_THROWS_WITH(balance(loads(4, 4), 3, {.max_size = {0, 3}}),
                    ContainsSubstring(".max_size 0x3 has a side below 1"));
}

TEST_CASE("at a limit balance returns the best found, and more steps never hurt") {
  const loads cells = hill({150, 150}, 11);
  const auto at_once = checked_balance(cells, 200, {.limits = {.steps = 0}});
  const auto later = checked_balance(cells, 200, {.limits = {.steps = 30'000}});
  CHECK(later.max_load < at_once.max_load);
  CHECK(checked_balance(cells, 200).max_load < later.max_load);
  CHECK(checked_balance(cells, 200, {.limits = stops::no_time}).parts == at_once.parts);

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

TEST_CASE("a limit stops the search for a first partition, and even blocks take its place") {
  loads ones(1000, 1000, 1);
  ones(0, 0) = 2;
  ones(999, 999) = 0;
  for (const limits& given : {limits{.steps = 100'000}, stops::cancel}) {
    const auto plan = checked_balance(ones, 10'000, {.max_aspect = 1.1, .limits = given});
    CHECK(plan.max_load == 101);
    CHECK(plan.lower_bound == 100);
  }
  CHECK_THAT(stops::message([&] {
               static_cast<void>(
                   balance(ones, 10'000, {.max_aspect = 1.1, .limits = {.memory = 1'000'000}}));
             }),
             ContainsSubstring("raise .memory"));
  // No blocks of 977 parts are all square.
  CHECK_THAT(stops::message([&] {
               static_cast<void>(balance(ones, 977, {.max_aspect = 1, .limits = stops::cancel}));
             }),
             ContainsSubstring(".on_progress"));
}

TEST_CASE("stopped in its set-up, balance reads the cells just once more, and still checks them") {
  loads cells(3000, 2000, 2);
  index_t read = 0;
  const auto counted = transformed(cells, [&](std::int64_t value) {
    ++read;
    return value;
  });
  cells(2999, 1999) = 9'000'000;
  const balance_options options{.min_size = {7, 9}, .align = {3, 4}, .limits = stops::cancel};
  const auto plan = balance(counted, 30, options);
  check_parts(cells, plan, 30, options);
  CHECK(plan.lower_bound == 9'000'000);
  CHECK(read < 9'000'000);
  cells(2999, 1999) = -1;
  CHECK_THROWS_WITH(balance(counted, 30, options), ContainsSubstring("negative load -1"));
}

TEST_CASE("even blocks meet any sizes and alignment that leave room for them") {
  namespace machinery = detail::partition;
  auto random = support::seeded(3);
  for (int round = 0; round < 1000; ++round) {
    const auto options = naive::random_options<balance_options>(random);
    const shape size = naive::random_shape(random, 12, options);
    const machinery::part_rules rules(size, options);
    if (rules.capacity(rules.whole()) == 0) continue;
    const index_t parts = random.between(1, rules.capacity(rules.whole()));
    if (!rules.may_hold(rules.whole(), parts)) continue;
    CAPTURE(size, parts, naive::describe(options));
    std::vector<rect> blocks(static_cast<std::size_t>(parts));
    if (!machinery::even_blocks(rules, blocks.data(), parts)) {
      REQUIRE(rules.limits_aspect());
      continue;
    }
    for (rect& block : blocks) block = rules.in_cells(block);
    const grid<int> owners = labels(size, blocks);
    REQUIRE(std::count(owners.begin(), owners.end(), -1) == 0);
    REQUIRE(std::all_of(blocks.begin(), blocks.end(),
                        [&](const rect& block) { return naive::allowed(block, size, options); }));
  }
}
