#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <gridalg/partition/labels.hpp>
#include <gridalg/partition/neighbours.hpp>
#include <limits>
#include <map>
#include "partition/naive.hpp"
#include "support/property.hpp"
#include "support/regions.hpp"
#include "support/vector_paths.hpp"

using namespace gridalg;

namespace {

std::vector<std::vector<neighbour>> neighbours_by_cells(shape size, const naive::partition& parts) {
  const grid<int> owners = labels(size, parts);
  std::map<std::pair<int, int>, index_t> shared;
  const auto meet = [&](int a, int b) {
    if (a < 0 || b < 0 || a == b) return;
    ++shared[{a, b}];
    ++shared[{b, a}];
  };
  naive::for_each_cell(bounds_of(owners), [&](index_t row, index_t col) {
    if (row > 0) meet(owners(row, col), owners(row - 1, col));
    if (col > 0) meet(owners(row, col), owners(row, col - 1));
  });
  std::vector<std::vector<neighbour>> lists(parts.size());
  for (const auto& [pair, length] : shared)
    lists[static_cast<std::size_t>(pair.first)].push_back({pair.second, length});
  return lists;
}

}  // namespace

TEST_CASE("labels numbers each cell with its part, and -1 where there is none") {
  const naive::partition parts{{1, 1, 1, 2}, {0, 0, 2, 1}, {2, 3, 0, 0}, {0, 1, 1, 1}};
  CHECK(labels({2, 3}, parts) == grid<int>{{1, 3, -1}, {1, 0, 0}});
}

TEST_CASE("labels refuses parts that overlap or lie outside") {
  CHECK_THROWS_WITH(labels({2, 2}, naive::partition{{0, 1, 2, 1}, {1, 0, 1, 2}}),
                    Catch::Matchers::ContainsSubstring("parts 0 and 1 overlap"));
  CHECK_THROWS_AS(labels({2, 2}, naive::partition{{1, 1, 2, 1}}), std::out_of_range);
  CHECK_THROWS_AS(labels({-2, 2}, naive::partition{}), std::invalid_argument);
}

TEST_CASE("labels agrees with a plain loop, for parts in any order, with gaps or overlaps") {
  auto random = support::seeded(2);
  for (int round = 0; round < 500; ++round) {
    const shape size{random.between(1, 9), random.between(1, 70)};
    const std::vector<rect> parts = support::nearly_a_partition(random, size);
    const auto expected = support::label_cells(size, parts);
    CAPTURE(size, parts);
    support::on_each_vector_path([&] {
      if (expected) {
        REQUIRE(labels(size, parts) == *expected);
      } else {
        REQUIRE_THROWS_AS(labels(size, parts), std::invalid_argument);
      }
    });
  }
}

TEST_CASE("neighbours agrees with counting the pairs of adjacent cells, with gaps too") {
  auto random = support::seeded(1);
  for (auto parts : naive::partitions_up_to({3, 4}, 12)) {
    std::swap(parts.front(), parts[random.between<std::size_t>(0, parts.size() - 1)]);
    if (random.chance(0.5)) parts.back().cols = 0;
    CAPTURE(parts);
    REQUIRE((neighbours(parts) == neighbours_by_cells({3, 4}, parts)));
  }
}

TEST_CASE("neighbours takes parts of any size, and refuses those that no grid holds") {
  constexpr index_t most = std::numeric_limits<index_t>::max();
  CHECK(neighbours(naive::partition{{0, 0, 1, most}, {1, 0, most - 1, most}})[0][0].shared_edge ==
        most);
  CHECK_THROWS_AS(neighbours(naive::partition{{1, 0, most, 1}}), std::out_of_range);
  CHECK_THROWS_AS(neighbours(naive::partition{{0, 0, -1, 1}}), std::invalid_argument);
}
