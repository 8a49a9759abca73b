#include <bit>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <gridalg/partition/balance_rectilinear.hpp>
#include <optional>
#include "partition/balance/plans.hpp"
#include "partition/stops.hpp"
#include "support/property.hpp"

using namespace gridalg;
using namespace plans;
using Catch::Matchers::ContainsSubstring;

namespace {

using lines = std::vector<index_t>;

std::vector<rect> parts_between(const lines& rows, const lines& cols) {
  std::vector<rect> parts;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    for (std::size_t j = 1; j < cols.size(); ++j)
      parts.push_back({rows[i - 1], cols[j - 1], rows[i] - rows[i - 1], cols[j] - cols[j - 1]});
  }
  return parts;
}

std::vector<lines> all_lines(index_t length, index_t bands) {
  std::vector<lines> all;
  for (unsigned chosen = 0; chosen < 1U << (length - 1); ++chosen) {
    if (std::popcount(chosen) != bands - 1) continue;
    lines& one = all.emplace_back(1, 0);
    for (index_t line = 1; line <= length; ++line) {
      if (line == length || (chosen >> (line - 1) & 1) != 0) one.push_back(line);
    }
  }
  return all;
}

std::optional<std::int64_t> lightest_bands(const loads& cells, shape bands,
                                           const balance_options& options) {
  std::optional<std::int64_t> best;
  for (const lines& rows : all_lines(cells.rows(), bands.rows)) {
    for (const lines& cols : all_lines(cells.cols(), bands.cols)) {
      const auto parts = parts_between(rows, cols);
      if (std::all_of(parts.begin(), parts.end(), [&](const rect& part) {
            return naive::allowed(part, shape_of(cells), options);
          }))
        best = std::min(best.value_or(INT64_MAX), heaviest(cells, parts));
    }
  }
  return best;
}

template <class T>
auto checked_bands(const grid<T>& cells, shape bands, const balance_options& options = {}) {
  auto plan = balance_rectilinear(cells, bands, options);
  check_parts(cells, plan, bands.rows * bands.cols, options);
  EXPECT(plan.max_load == *std::max_element(plan.sums.begin(), plan.sums.end()));
  lines rows{0};
  lines cols{0};
  for (index_t i = 0; i < bands.rows; ++i)
    rows.push_back(rows.back() + plan.parts.data()[i * bands.cols].rows);
  for (index_t j = 0; j < bands.cols; ++j) cols.push_back(cols.back() + plan.parts.data()[j].cols);
  EXPECT((options.cover == cover::nonzero || plan.parts == parts_between(rows, cols)));
  return plan;
}

}  // namespace

TEST_CASE("balance_rectilinear meets any options that can be met, and mostly finds the optimum") {
  auto random = support::seeded(1);
  int solved = 0;
  int optimal = 0;
  for (int round = 0; round < 1200; ++round) {
    const auto options = naive::random_options<balance_options>(random);
    const auto cells = random.grid<std::int64_t>({random.between(1, 9), random.between(1, 9)}, 0,
                                                 round % 2 == 0 ? 2 : 99);
    const shape bands{random.between(1, 3), random.between(1, 4)};
    CAPTURE(cells, bands, naive::describe(options));
    const auto best = lightest_bands(cells, bands, options);
    if (!best) {
      REQUIRE_THROWS_AS(balance_rectilinear(cells, bands, options), no_solution);
      continue;
    }
    const auto plan = checked_bands(cells, bands, options);
    REQUIRE(plan.lower_bound <= *best);
    if (bands.rows == 1 || bands.cols == 1) REQUIRE(plan.max_load == *best);
    ++solved;
    optimal += plan.max_load == *best ? 1 : 0;
  }
  CHECK(solved > 200);
  CHECK(optimal >= solved * 97 / 100);
}

TEST_CASE("balance_rectilinear evens out a load that is a product of its rows' and columns'") {
  grid<double> cells(64, 96);
  naive::for_each_cell(bounds_of(cells), [&](index_t row, index_t col) {
    cells(row, col) = (row < 16 ? 0.75 : 0.25) * (col < 32 ? 1 : 4);
  });
  const auto plan = checked_bands(cells, {4, 9});
  CHECK(plan.max_load == plan.lower_bound);
  CHECK(checked_bands(loads(100, 100, 1), {10, 10}).parts == equal_blocks({100, 100}, {10, 10}));
  CHECK(checked_bands(loads{{0, 1, 0, 0, 1, 0}}, {1, 2}, {.cover = cover::nonzero}).parts ==
        std::vector<rect>{{0, 1, 1, 1}, {0, 4, 1, 1}});
}

TEST_CASE("at a limit balance_rectilinear returns equal bands or better") {
  const loads cells = hill({90, 120}, 1);
  CHECK(checked_bands(cells, {5, 7}, {.limits = stops::cancel}).parts ==
        equal_blocks({90, 120}, {5, 7}));
  CHECK(checked_bands(cells, {5, 7}, {.limits = {.steps = 20'000}}).max_load <
        heaviest(cells, equal_blocks({90, 120}, {5, 7})));
  CHECK_THROWS_AS(balance_rectilinear(cells, {5, 7}, {.limits = {.memory = 10'000}}),
                  limit_exceeded);
}

TEST_CASE("balance_rectilinear names what is wrong with its arguments") {
  CHECK_THROWS_WITH(balance_rectilinear(loads(4, 4), {0, 2}),
                    ContainsSubstring("cannot be cut into 0x2 bands"));
  CHECK_THROWS_AS(balance_rectilinear(loads(4, 4), {5, 1}), no_solution);
  CHECK_THROWS_WITH(
      balance_rectilinear(loads(4, 4), {1, 4}, {.max_size = {2, 2}}),
      ContainsSubstring("no rectilinear partition") && ContainsSubstring(".max_size"));
  CHECK_THROWS_WITH(balance_rectilinear(loads{{1, -2}}, {1, 1}),
                    ContainsSubstring("negative load -2"));
}
