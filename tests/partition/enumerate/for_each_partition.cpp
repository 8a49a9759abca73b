#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <gridalg/partition/for_each_partition.hpp>
#include <limits>
#include "partition/naive.hpp"
#include "partition/stops.hpp"
#include "support/property.hpp"

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;

namespace {

std::vector<naive::partition> sorted(std::vector<naive::partition> all) {
  std::sort(all.begin(), all.end(), [](const auto& a, const auto& b) {
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(),
                                        naive::in_row_order);
  });
  return all;
}

std::vector<naive::partition> visited(shape size, part_count parts,
                                      const partition_options& options = {}) {
  std::vector<naive::partition> all;
  const auto keep = [&](std::span<const rect> one) { all.emplace_back(one.begin(), one.end()); };
  const bool finished = for_each_partition(size, parts, keep, options);
  REQUIRE(finished);
  return sorted(all);
}

void check_every_number_of_parts(shape size, const partition_options& options) {
  CAPTURE(size, naive::describe(options));
  const auto all = sorted(naive::partitions_up_to(size, size.rows * size.cols, options));
  REQUIRE(visited(size, any_number, options) == all);
  for (index_t parts = 0; parts <= std::min<index_t>(size.rows * size.cols + 1, 14); ++parts) {
    CAPTURE(parts);
    REQUIRE(visited(size, parts, options) == naive::with_parts(all, parts));
  }
}

/// Stops at the given partition, and returns how many were visited.
index_t visits_until(index_t last, shape size, part_count parts,
                     const partition_options& options = {}) {
  index_t visits = 0;
  const bool finished = for_each_partition(
      size, parts, [&](std::span<const rect>) { return ++visits < last; }, options);
  CHECK(finished == (visits < last));
  return visits;
}

}  // namespace

TEST_CASE("for_each_partition visits each partition of every small grid once") {
  for (index_t rows = 0; rows <= 5; ++rows) {
    for (index_t cols = 0; cols <= 5 && rows * cols <= 12; ++cols) {
      check_every_number_of_parts({rows, cols}, {});
      check_every_number_of_parts({rows, cols}, {.cuts = cuts::guillotine});
    }
  }
}

TEST_CASE("for_each_partition visits just the partitions that meet the options") {
  auto random = support::seeded(1);
  for (int round = 0; round < 300; ++round) {
    const auto options = naive::random_options<partition_options>(random);
    check_every_number_of_parts(naive::random_shape(random, 3, options), options);
  }
  for (int round = 0; round < 200; ++round) {
    const auto options = naive::random_options<partition_options>(random);
    const shape size = naive::random_shape(random, 5, options);
    const index_t parts = random.between(2, 6);
    CAPTURE(size, parts, naive::describe(options));
    REQUIRE(visited(size, parts, options) == sorted(naive::partitions(size, parts, options)));
  }
}

TEST_CASE("a visitor that returns false stops the walk at once") {
  for (const index_t parts : {1, 2, 3, 4}) {
    const index_t all = std::ssize(naive::partitions({3, 3}, parts));
    for (index_t last = 1; last <= all + 1; ++last)
      CHECK(visits_until(last, {3, 3}, parts) == std::min(last, all));
  }
  CHECK(visits_until(100'000, {100, 100}, 3) == 48'906);
  CHECK(visits_until(100'000, {2, 5000}, 3) == 100'000);
}

TEST_CASE("the first partitions of a huge grid, or into very many parts, come at once") {
  const partition_options quickly{.limits = {.steps = 20'000'000}};
  for (const index_t parts : {2, 3, 4, 50}) {
    CHECK(visits_until(1000, {3'000'000'000, 3'000'000'000}, parts, quickly) == 1000);
  }
  CHECK(visits_until(9, {1, std::numeric_limits<index_t>::max()}, 4, quickly) == 9);
  CHECK(visits_until(9, {std::numeric_limits<index_t>::max(), 1}, 4, quickly) == 9);
  CHECK(visits_until(9, {400, 500}, 200'000, quickly) == 1);
}

TEST_CASE("tight options do not keep the first partitions waiting") {
  for (partition_options options : {partition_options{.max_aspect = 2},
                                    {.cuts = cuts::guillotine, .max_aspect = 2},
                                    {.max_size = {30, 30}}}) {
    options.limits.steps = 1'000'000;
    int left = 100;
    CHECK_FALSE(
        for_each_partition({100, 100}, 16, [&](auto /*parts*/) { return --left > 0; }, options));
  }
  CHECK_FALSE(for_each_partition({100, 100}, 17, [](auto /*parts*/) { return false; },
                                 {.max_aspect = 1, .limits = {.steps = 1'000'000}}));
  CHECK(for_each_partition({100, 100}, 15, [](auto /*parts*/) { return false; },
                           {.limits = {.steps = 0}, .max_size = {30, 30}}));
}

TEST_CASE("for_each_partition refuses malformed arguments") {
  CHECK_THROWS_AS(visited({-1, 2}, 1), std::invalid_argument);
  CHECK_THROWS_AS(visited({2, 2}, -1), std::invalid_argument);
  CHECK_THROWS_AS(visited({index_t{1} << 40, index_t{1} << 40}, 1), std::invalid_argument);
  CHECK_THROWS_AS(visited({2, 2}, 1, {.min_size = {1, -1}}), std::invalid_argument);
  CHECK_THROWS_AS(visited({2, 2}, 1, {.max_aspect = 0.5}), std::invalid_argument);
  CHECK_THROWS_AS(visited({2, 2}, 1, {.max_aspect = std::nan("")}), std::invalid_argument);
  CHECK_THROWS_AS(visited({2, 2}, 1, {.align = {0, 1}}), std::invalid_argument);
}

TEST_CASE("options of the largest size leave one part or none") {
  constexpr index_t most = std::numeric_limits<index_t>::max();
  CHECK(visited({4, 4}, any_number, {.align = {most, most}}).size() == 1);
  CHECK(visited({4, 4}, any_number, {.min_size = {most, most}}).empty());
  CHECK(visited({4, 4}, most).empty());
}

TEST_CASE("for_each_partition stops at its limits") {
  const auto stop = [](shape size, index_t parts, const limits& given) {
    return stops::message([&] { visits_until(1'000'000'000, size, parts, {.limits = given}); });
  };
  for (const index_t parts : {3, 5}) {
    CHECK_THAT(stop({100'000, 100'000}, parts, {.steps = 100'000}),
               ContainsSubstring("raise .steps"));
    CHECK_THAT(stop({100'000, 100'000}, parts, stops::no_time), ContainsSubstring("raise .time"));
    CHECK_THAT(stop({100'000, 100'000}, parts, stops::cancel), ContainsSubstring(".on_progress"));
  }
  CHECK_THAT(stop({1000, 1000}, 1'000'000, {.memory = 100'000}),
             ContainsSubstring("raise .memory"));
  CHECK_THAT(stop({1'000'000'000, 1'000'000'000}, index_t{1} << 55, {}),
             ContainsSubstring("no limit would help"));
}

TEST_CASE("watching the clock changes neither the partitions nor their order") {
  for (const index_t parts : {3, 4}) {
    const auto all_of = [&](const limits& given) {
      std::vector<rect> all;
      for_each_partition(
          {9, 14}, parts,
          [&](std::span<const rect> one) { all.insert(all.end(), one.begin(), one.end()); },
          {.limits = given});
      return all;
    };
    CHECK((all_of({.on_progress = [](const progress&) { return true; }}) == all_of({})));
  }
}
