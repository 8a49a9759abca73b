#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>
#include <gridalg/partition/best_partition.hpp>
#include <gridalg/partition/for_each_partition.hpp>
#include <limits>
#include "partition/naive.hpp"
#include "partition/stops.hpp"
#include "support/property.hpp"

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;

namespace {

using loads = grid<std::int64_t>;
using sums = std::vector<std::int64_t>;
using exact = detail::wide_int<8>;

constexpr std::array objectives{objective::max_product, objective::min_largest,
                                objective::max_smallest, objective::min_spread};

/// Larger is better.
exact merit(const loads& cells, std::span<const rect> parts, objective goal) {
  std::vector<exact> all;
  for (const rect& part : parts) all.emplace_back(naive::sum<detail::int128>(cells, part));
  const auto [smallest, largest] = std::minmax_element(all.begin(), all.end());
  if (goal == objective::min_largest) return -*largest;
  if (goal == objective::max_smallest) return *smallest;
  if (goal == objective::min_spread) return *smallest - *largest;
  exact product = 1;
  for (const exact& sum : all) product = product * sum;
  return product;
}

bool has_no_solution(const loads& cells, index_t parts, objective goal,
                     const partition_options& options) {
  try {
    static_cast<void>(best_partition(cells, parts, goal, options));
  } catch (const no_solution&) {
    return true;
  }
  return false;
}

void beats_every_partition(const loads& cells, index_t parts, const partition_options& options) {
  const auto all = naive::partitions(shape_of(cells), parts, options);
  for (const objective goal : objectives) {
    if (all.empty()) {
      EXPECT(has_no_solution(cells, parts, goal, options));
      continue;
    }
    const auto best = best_partition(cells, parts, goal, options);
    EXPECT(std::find(all.begin(), all.end(), best.parts) != all.end());
    for (std::size_t i = 0; i < best.parts.size(); ++i)
      EXPECT(best.sums.at(i) == naive::sum<std::int64_t>(cells, best.parts[i]));
    const exact ours = merit(cells, best.parts, goal);
    EXPECT(std::none_of(all.begin(), all.end(),
                        [&](const auto& one) { return merit(cells, one, goal) > ours; }));
  }
}

/// For more partitions than the naive search can list. The loads must be small and not negative.
void beats_all_visited(const loads& cells, index_t parts, const partition_options& options) {
  using merits = std::array<std::int64_t, objectives.size()>;
  const auto merits_of = [&](std::span<const rect> one) {
    std::int64_t product = 1;
    std::int64_t smallest = INT64_MAX;
    std::int64_t largest = 0;
    for (const rect& part : one) {
      const auto sum = naive::sum<std::int64_t>(cells, part);
      product *= sum;
      smallest = std::min(smallest, sum);
      largest = std::max(largest, sum);
    }
    return merits{product, -largest, smallest, smallest - largest};
  };
  merits best{INT64_MIN, INT64_MIN, INT64_MIN, INT64_MIN};
  const auto keep_best = [&](std::span<const rect> one) {
    const merits found = merits_of(one);
    for (std::size_t i = 0; i < best.size(); ++i) best[i] = std::max(best[i], found[i]);
  };
  for_each_partition(shape_of(cells), parts, keep_best, options);
  for (std::size_t i = 0; i < best.size(); ++i) {
    if (best[i] == INT64_MIN) {
      EXPECT(has_no_solution(cells, parts, objectives[i], options));
    } else {
      EXPECT(merits_of(best_partition(cells, parts, objectives[i], options).parts)[i] == best[i]);
    }
  }
}

/// A square grid that takes no memory, and counts the cells that are read.
struct counted_ones {
  index_t side;
  index_t* read;

  [[nodiscard]] index_t rows() const { return side; }
  [[nodiscard]] index_t cols() const { return side; }
  std::int64_t operator()(index_t /*row*/, index_t /*col*/) const {
    ++*read;
    return 1;
  }
};

using claim = void(const loads&, index_t, const partition_options&);

void check(claim& holds, const loads& cells, index_t parts, const partition_options& options) {
  CAPTURE(parts, naive::describe(options));
  support::check_on(cells, [&](const loads& some) { holds(some, parts, options); });
}

/// Small and large, even and skewed, sparse, and of either sign.
loads random_loads(support::random_source& random, shape size) {
  constexpr std::int64_t large = 20'000'000'000'000'000;
  constexpr std::array<std::array<std::int64_t, 2>, 9> ranges{{{0, 1},
                                                               {0, 9},
                                                               {1, 2},
                                                               {100, 120},
                                                               {0, 100'000},
                                                               {-9, 9},
                                                               {-2, 9},
                                                               {-9, -1},
                                                               {large, large + 3}}};
  const auto [low, high] = ranges[random.between<std::size_t>(0, ranges.size() - 1)];
  loads cells = random.grid<std::int64_t>(size, low, high);
  if (random.chance(0.2)) {
    for (auto& value : cells) value *= random.chance(0.5) ? 0 : 1;
  }
  if (random.chance(0.2))
    cells(random.between(0, size.rows - 1), random.between(0, size.cols - 1)) *= 9;
  return cells;
}

}  // namespace

TEST_CASE("best_partition beats or ties every partition, for each objective and option") {
  auto random = support::seeded(2);
  for (int round = 0; round < 1200; ++round) {
    const auto options = naive::random_options<partition_options>(random);
    const shape size = naive::random_shape(random, 4, options);
    check(beats_every_partition, random_loads(random, size), random.between(1, 6), options);
  }
}

TEST_CASE("best_partition is exact with enough parts for skylines to repeat", "[slow]") {
  auto random = support::seeded(3);
  for (int round = 0; round < 60; ++round) {
    const shape size =
        std::array<shape, 4>{{{3, 4}, {4, 3}, {1, 12}, {6, 2}}}[random.between<std::size_t>(0, 3)];
    const cuts allowed = random.chance(0.3) ? cuts::guillotine : cuts::any;
    check(beats_every_partition, random_loads(random, size), random.between(6, 8),
          {.cuts = allowed});
  }
  for (int round = 0; round < 400; ++round)
    check(beats_all_visited, random.grid<std::int64_t>({4, 5}, 1, 40), 7 + round % 2, {});
}

TEST_CASE("with min_size, a larger rectangle may split where a smaller one does not", "[slow]") {
  auto random = support::seeded(9);
  for (int round = 0; round < 1500; ++round) {
    loads cells = random.grid<std::int64_t>({random.between(6, 9), random.between(6, 9)}, 0, 60);
    for (auto& value : cells) value *= random.chance(0.15) ? 1 : 0;
    check(beats_all_visited, cells, random.between(4, 5),
          {.cuts = cuts::guillotine, .min_size = {2, random.between(2, 3)}});
  }
}

TEST_CASE("best_partition is exact where bisection skips most cuts", "[slow]") {
  auto random = support::seeded(4);
  for (int round = 0; round < 60; ++round) {
    const index_t parts = random.between(2, 5);
    const index_t side = std::array<index_t, 4>{40, 16, 9, 6}[static_cast<std::size_t>(parts - 2)];
    const loads cells =
        random_loads(random, {random.between(side / 2, side), random.between(3, 7)});
    check(beats_every_partition, cells, parts,
          {.cuts = random.chance(0.5) ? cuts::guillotine : cuts::any});
  }
}

TEST_CASE("the search of floorplans finds the pinwheels that the skyline walk finds") {
  namespace machinery = detail::partition;
  support::random_source random(11);
  int gains = 0;
  for (int round = 0; round < 400; ++round) {
    auto options = naive::random_options<partition_options>(random);
    const index_t parts = random.between(5, round % 20 == 0 ? 8 : 7);
    const auto cells = random.grid<std::int64_t>({random.between(4, 9), random.between(4, 9)}, 0,
                                                 round % 3 == 0 ? 3 : 99);
    const objective goal = round % 2 == 0 ? objective::min_largest : objective::max_smallest;
    const bool largest = goal == objective::min_largest;
    CAPTURE(cells, parts, largest, naive::describe(options));
    const auto worst_sum = [&](cuts allowed) -> std::int64_t {
      options.cuts = allowed;
      if (has_no_solution(cells, parts, goal, options)) return largest ? 9999 : -1;
      const sums found = best_partition(cells, parts, goal, options).sums;
      return largest ? *std::max_element(found.begin(), found.end())
                     : *std::min_element(found.begin(), found.end());
    };
    const std::int64_t guillotine = worst_sum(cuts::guillotine);
    const std::int64_t best = worst_sum(cuts::any);
    detail::budget work(options.limits);
    const machinery::part_rules rules(shape_of(cells), options);
    const machinery::best::exact_loads<std::int64_t> table(detail::row_source<std::int64_t>(cells),
                                                           0, rules, work);
    machinery::best::interval_filter filter(table, parts, work);
    detail::metered_vector<rect> found(work);
    const auto reaches = [&](std::int64_t sum) {
      return filter.confine_to({largest ? 0 : sum, largest ? sum : 9999}) &&
             machinery::best::floorplan_search(filter, rules, parts, found).find();
    };
    REQUIRE_FALSE(reaches(largest ? best - 1 : best + 1));
    if (best != guillotine) REQUIRE(reaches(best));
    gains += best != guillotine ? 1 : 0;
  }
  CHECK(gains > 5);
}

TEST_CASE("a pinwheel is found on a large grid") {
  loads cells(50, 50, 0);
  for (const rect& part : {rect{0, 0, 20, 30}, {0, 30, 30, 20}, {30, 20, 20, 30}, {20, 0, 30, 20}})
    naive::for_each_cell(part, [&](index_t row, index_t col) { cells(row, col) = 1; });
  naive::for_each_cell({20, 20, 10, 10}, [&](index_t row, index_t col) { cells(row, col) = 6; });
  for (const objective goal : objectives) {
    const auto best = best_partition(cells, 5, goal);
    CHECK(best.sums == sums(5, 600));
    CHECK(std::is_sorted(best.parts.begin(), best.parts.end(), naive::in_row_order));
  }
}

TEST_CASE("three parts are best on grids too large to try every partition first") {
  auto random = support::seeded(8);
  for (int round = 0; round < 12; ++round)
    check(beats_every_partition, random_loads(random, {random.between(59, 64), 2}), 3, {});
}

TEST_CASE("three parts are best with negative cells, where blocks of cuts are skipped") {
  auto random = support::seeded(7);
  for (std::size_t round = 0; round < 24; ++round) {
    const std::int64_t most = std::array<std::int64_t, 4>{1, 9, 20'000, 1LL << 44}[round % 4];
    loads cells = random.grid<std::int64_t>({random.between(2, 9), random.between(17, 50)},
                                            round % 3 == 0 ? -1 : -most, most);
    for (const objective goal : objectives) {
      const exact found = merit(cells, best_partition(cells, 3, goal).parts, goal);
      exact best = found;
      for_each_partition(shape_of(cells), 3, [&](std::span<const rect> one) {
        best = std::max(best, merit(cells, one, goal));
      });
      REQUIRE((found == best));
    }
  }
}

TEST_CASE("products of three parts that differ only past their twelfth digit are told apart") {
  constexpr std::int64_t third = 1'900'000;
  loads cells(2, 60);
  cells(0, 0) = third - 1;
  cells(0, 25) = 1;
  cells(0, 40) = third;
  cells(1, 0) = -1;
  cells(1, 59) = third + 1;
  CHECK(best_partition(cells, 3, objective::max_product).sums == sums{third, third, third});
}

TEST_CASE("floats are partitioned exactly as the integers that they stand for") {
  auto random = support::seeded(5);
  for (int round = 0; round < 100; ++round) {
    const auto cells = random.grid<std::int64_t>({random.between(2, 5), random.between(3, 5)},
                                                 round % 2 == 0 ? 0 : -(1LL << 50), 1LL << 52);
    const auto exponent = random.between<int>(-1074, 960);
    const grid<double> floats(transformed(cells, [&](std::int64_t value) {
      return std::ldexp(static_cast<double>(value), exponent);
    }));
    const index_t parts = random.between(2, 5);
    for (const objective goal : objectives) {
      CAPTURE(cells, exponent, parts, goal);
      REQUIRE(merit(cells, best_partition(floats, parts, goal).parts, goal) ==
              merit(cells, best_partition(cells, parts, goal).parts, goal));
    }
  }
}

TEST_CASE("a huge float does not hide the small ones") {
  const grid<double> cells{{1e300, 1e-300, 2e-300, 3e-300, 4e-300, 2e-300}};
  const std::vector<rect> even{{0, 0, 1, 1}, {0, 1, 1, 3}, {0, 4, 1, 2}};
  for (const objective goal :
       {objective::max_product, objective::max_smallest, objective::min_spread}) {
    const auto [parts, totals] = best_partition(cells, 3, goal);
    CHECK(parts == even);
    CHECK(std::abs(totals[1] / 6e-300 - 1) < 1e-12);
  }
}

TEST_CASE("a float sum neither overflows nor loses digits on the way") {
  const auto sum_of_all = [](const grid<double>& cells) {
    return best_partition(cells, 1, objective::min_largest).sums.at(0);
  };
  constexpr double most = std::numeric_limits<double>::max();
  CHECK(sum_of_all({{1e308, 1e308, -1e308}}) == 1e308);
  CHECK(sum_of_all({{-most, -most, 1e-300, most}}) == -most);
  CHECK(sum_of_all({{1e308, 1e308, 3e-300, -1e308, -1e308}}) == 3e-300);
  CHECK(sum_of_all({{1e20, 1, -1e20}}) == 1);
  CHECK(sum_of_all({{5e-324, 5e-324}}) == 1e-323);
  CHECK(best_partition(grid<double>{{1e308, 1e308}}, 2, objective::min_spread).sums ==
        std::vector{1e308, 1e308});
  CHECK_THROWS_AS(sum_of_all({{1e308, 1e308}}), std::overflow_error);
}

TEST_CASE("only a pinwheel isolates the middle cell in five parts") {
  const loads cells{{1, 1, 1}, {1, 2, 1}, {1, 1, 1}};
  CHECK(best_partition(cells, 5, objective::min_largest).sums == sums(5, 2));
  const sums cut =
      best_partition(cells, 5, objective::min_largest, {.cuts = cuts::guillotine}).sums;
  CHECK(*std::max_element(cut.begin(), cut.end()) == 3);
}

TEST_CASE("options that only a pinwheel meets are met") {
  const loads cells(5, 5, 1);
  for (const objective goal : objectives) {
    CHECK_FALSE(naive::is_guillotine(best_partition(cells, 5, goal, {.max_aspect = 1.5}).parts));
    CHECK_THROWS_AS(best_partition(cells, 5, goal, {.cuts = cuts::guillotine, .max_aspect = 1.5}),
                    no_solution);
  }
}

TEST_CASE("two negative sums make a positive product") {
  CHECK(best_partition(loads{{-5, -5, 1, 1}}, 3, objective::max_product).sums == sums{-5, -5, 2});
}

TEST_CASE("products past 64 bits are compared exactly") {
  constexpr std::int64_t large = 100'000'000'000'000'000;
  CHECK(best_partition(loads(1, 6, large), 3, objective::max_product).sums == sums(3, 2 * large));
  CHECK(best_partition(loads{{large, 1, 1, large}}, 2, objective::max_product).sums ==
        sums(2, large + 1));
}

TEST_CASE("a sum overflows only if one of the result does") {
  constexpr auto most = std::numeric_limits<std::int64_t>::max();
  CHECK(best_partition(loads(2, 2, most), 4, objective::min_spread).sums == sums(4, most));
  CHECK_THROWS_AS(best_partition(loads(2, 2, most), 3, objective::min_spread), std::overflow_error);
}

TEST_CASE("many parts of a strip, of a small grid or by guillotine cuts take few steps") {
  support::random_source random(6);
  const partition_options quickly{.limits = {.steps = 100'000'000}};
  const loads strip = random.grid<std::int64_t>({1, 2000}, 1, 9);
  const loads square = random.grid<std::int64_t>({100, 100}, 0, 9);
  for (const objective goal : objectives) {
    CAPTURE(goal);
    CHECK(best_partition(strip, 30, goal, quickly).parts.size() == 30);
    CHECK(best_partition(loads(6, 6, 1), 15, goal, quickly).parts.size() == 15);
    CHECK(best_partition(loads(100, 100, 0), 9, goal, quickly).parts.size() == 9);
    CHECK(best_partition(square, 12, goal, {.cuts = cuts::guillotine, .limits = quickly.limits})
              .parts.size() == 12);
  }
  CHECK(best_partition(loads(1, 200'000, 1), 100'000, objective::min_largest).sums ==
        sums(100'000, 2));
}

TEST_CASE("best_partition names what is wrong with its arguments") {
  const auto run = [](const auto& cells, index_t parts, const partition_options& options = {}) {
    return best_partition(cells, parts, objective::min_largest, options);
  };
  CHECK_THROWS_WITH(run(loads(4, 4), 0), ContainsSubstring("4x4 grid cannot be cut into 0"));
  CHECK_THROWS_AS(run(loads(4, 4), 17), no_solution);
  CHECK_THROWS_AS(run(loads(0, 4), 1), no_solution);
  CHECK_THROWS_WITH(
      run(loads(4, 4), 5, {.min_size = {2, 2}}),
      "gridalg: there is no partition of the 4x4 grid into 5 parts that meets .min_size");
  CHECK_THROWS_WITH(
      run(loads(4, 4), 2, {.cuts = cuts::guillotine, .max_aspect = 1, .align = {2, 1}}),
      "gridalg: there is no guillotine partition of the 4x4 grid into 2 parts that meets "
      ".max_aspect and .align");
  CHECK_THROWS_WITH(run(grid<double>{{1, std::nan("")}}, 1), ContainsSubstring("{row 0, col 1}"));
  CHECK_THROWS_AS(run(grid<double>{{1, HUGE_VAL}}, 1), std::invalid_argument);
}

TEST_CASE("best_partition throws at its limits, and never returns an unproven answer") {
  const loads cells = support::random_source(7).grid<std::int64_t>({60, 60}, -1000, 1000);
  const auto stop = [&](const limits& given) {
    return stops::message([&] {
      static_cast<void>(best_partition(cells, 9, objective::max_product, {.limits = given}));
    });
  };
  CHECK_THAT(stop({.memory = 10'000}), ContainsSubstring("raise .memory"));
  CHECK_THAT(stop({.steps = 100}), ContainsSubstring("raise .steps"));
  CHECK_THAT(stop(stops::no_time), ContainsSubstring("raise .time"));
  CHECK_THAT(stop(stops::cancel), ContainsSubstring(".on_progress"));
}

TEST_CASE("best_partition stops at a limit long before it has read a large grid") {
  const auto stop = [&](index_t side, const partition_options& options) {
    index_t read = 0;
    const counted_ones cells{side, &read};
    const std::string message = stops::message(
        [&] { static_cast<void>(best_partition(cells, 2, objective::min_largest, options)); });
    CHECK(read < 3'000'000);
    return message;
  };
  CHECK_THAT(stop(10'000, {.limits = stops::cancel}), ContainsSubstring(".on_progress"));
  CHECK_THAT(stop(100'000, {}), ContainsSubstring("raise .memory"));
  CHECK_THAT(stop(100'000'000, {}), ContainsSubstring("no limit would help"));
}

TEST_CASE("results compare equal just when their parts and sums do") {
  const auto best = [](const loads& cells) {
    return best_partition(cells, 2, objective::min_largest);
  };
  CHECK(
      (best({{1, 1, 2}}) == partition_result<std::int64_t>{{{0, 0, 1, 2}, {0, 2, 1, 1}}, {2, 2}}));
  CHECK((best({{1, 1, 2}}) != best({{2, 1, 1}})));
  CHECK((best({{1, 1, 2}}) != best({{2, 2, 4}})));
}
