// Searches for a rectangle, the tables' other sums, and tables with absent cells.
#include <algorithm>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <cstdint>
#include <gridalg/sums.hpp>
#include <stdexcept>
#include <vector>
#include "support/grids.hpp"
#include "support/property.hpp"
#include "support/vector_paths.hpp"

using namespace gridalg;

namespace {

/// In row order, and then the widest first for any area.
std::vector<rect> every_rect_in(shape size) {
  std::vector<rect> all;
  for (index_t first = 0; first < size.rows * size.cols; ++first) {
    const cell corner{first / size.cols, first % size.cols};
    for (index_t rows = 1; corner.row + rows <= size.rows; ++rows) {
      for (index_t cols = 1; corner.col + cols <= size.cols; ++cols)
        all.push_back({corner.row, corner.col, rows, cols});
    }
  }
  return all;
}

/// The table must be of the cells, less those that equal the mark.
template <class Table, class T>
void check_present(const Table& table, const grid<T>& cells, T mark, const rect& area) {
  std::vector<long double> values;
  for (const T value : grid<T>(subgrid(cells, area))) {
    if (value != mark) values.push_back(value);
  }
  long double sum = 0;
  long double scale = 0;
  for (const long double value : values) {
    sum += value;
    scale += std::abs(value);
  }
  const auto count = static_cast<long double>(values.size());
  CAPTURE(area);
  REQUIRE(table.count(area) == std::ssize(values));
  REQUIRE(std::abs(table.sum(area) - sum) <= 1e-14 * scale);
  REQUIRE((values.empty() ? std::isnan(table.mean(area))
                          : std::abs(table.mean(area) - sum / count) <= 1e-14 * scale));
  if constexpr (requires { table.variance(area); }) {
    long double squares = 0;
    for (const long double value : values) squares += (value - sum / count) * (value - sum / count);
    REQUIRE((values.empty() ? std::isnan(table.variance(area))
                            : std::abs(table.variance(area) - squares / count) <= 1e-12 * squares));
  }
}

}  // namespace

TEMPLATE_TEST_CASE("max_rect and min_rect are the best of all rectangles, with no margin to spare",
                   "", std::int64_t, double) {
  auto random = support::seeded(60);
  for (int round = 0; round < 60; ++round) {
    const shape size =
        round % 10 == 0 ? shape{35, 34} : shape{random.between(1, 12), random.between(1, 12)};
    const std::int64_t most = round % 3 == 0                 ? 2
                              : round % 3 == 1               ? 1'000'000'000
                              : std::is_integral_v<TestType> ? 1LL << 57
                                                             : 99;
    const auto whole = random.grid<std::int64_t>(size, -most, round % 7 == 0 ? -1 : most);
    const grid<TestType> cells(transformed(whole, [&](std::int64_t value) {
      if (most > 1LL << 50 && (size.rows > 12 || round % 7 == 0)) value /= 64;
      return static_cast<TestType>(value);
    }));
    const prefix_sum_2d table(cells);
    std::vector<TestType> sums;
    for (const rect& area : every_rect_in(size)) sums.push_back(table.sum(area));
    CAPTURE(cells);
    const auto first = max_rect(cells);
    support::on_each_vector_path([&] {
      REQUIRE(max_rect(cells) == first);
      REQUIRE(min_rect(cells).sum == std::ranges::min(sums));
      REQUIRE(table.sum(min_rect(cells).where) == std::ranges::min(sums));
    });
    REQUIRE(first.sum == std::ranges::max(sums));
    const auto [row, col, rows, cols] = first.where;
    REQUIRE(table.sum(first.where) == first.sum);
    for (const rect less : {rect{row + 1, col, rows - 1, cols}, rect{row, col, rows - 1, cols},
                            rect{row, col + 1, rows, cols - 1}, rect{row, col, rows, cols - 1}})
      REQUIRE((less.rows * less.cols == 0 || table.sum(less) < first.sum));
  }
}

TEST_CASE(
    "max_rect passes over NaN, loses nothing beside a huge cell, and refuses what has no answer") {
  CHECK(max_rect(grid<double>{{5, NAN, 2, 4}, {-1e20, 1, 2, 3}}) ==
        window_sum<double>{{0, 2, 2, 2}, 11});
  CHECK(max_rect(grid<double>{{NAN, NAN}, {NAN, -INFINITY}}).where == rect{1, 1, 1, 1});
  CHECK_THROWS_AS(max_rect(grid<double>(2, 2, NAN)), std::invalid_argument);
  CHECK_THROWS_AS(max_rect(grid<double>(0, 2)), std::invalid_argument);
  CHECK_THROWS_AS(max_rect(grid<std::int64_t>(1, 2, INT64_MAX)), std::overflow_error);
  CHECK(min_rect(grid<std::int64_t>{{INT64_MAX, INT64_MIN}}).sum == INT64_MIN);
}

TEST_CASE("largest_rect is the first of the largest rectangles that are all true") {
  auto random = support::seeded(61);
  for (int round = 0; round < 200; ++round) {
    const auto given = random.mask({random.between(0, 7), random.between(0, 40)}, round % 10 / 9.0);
    support::check_on(given, [](const grid<bool>& mask) {
      const prefix_sum_2d table(mask);
      rect best;
      for (const rect& area : every_rect_in(shape_of(mask))) {
        if (area.rows * area.cols > best.rows * best.cols &&
            table.sum(area) == area.rows * area.cols)
          best = area;
      }
      EXPECT(largest_rect(mask) == best);
    });
  }
}

TEST_CASE("sum_clipped and sums agree with sum, and a bad rect leaves the sums unwritten") {
  auto random = support::seeded(62);
  const prefix_sum_2d table(random.grid<std::int16_t>({300, 400}, -30'000, 30'000));
  for (const shape within : {shape{20, 30}, shape{300, 400}}) {
    std::vector<rect> areas(200);
    std::ranges::generate(areas, [&] { return random.rect(within); });
    std::vector<std::int64_t> sums(200);
    table.sums(areas, sums);
    CHECK(std::ranges::equal(areas, sums, {}, [&](const rect& area) { return table.sum(area); }));
  }
  constexpr index_t most = detail::highest<index_t>;
  CHECK(table.sum_clipped({-5, 390, 8, most}) == table.sum({0, 390, 3, 10}));
  CHECK(table.sum_clipped({most, -most, most, most}) == 0);
  CHECK(prefix_sum_2d<int>().sum_clipped({0, 0, 5, 5}) == 0);
  CHECK_THROWS_AS(table.sum_clipped({0, 0, -1, 1}), std::invalid_argument);
  std::vector<std::int64_t> two{7, 7};
  for (const rect bad : {rect{300, 0, 1, 1}, rect{most, 0, most, 1}, rect{0, -1, 1, 1}})
    CHECK_THROWS_AS(table.sums(std::vector{rect{0, 0, 1, 1}, bad}, two), std::out_of_range);
  CHECK_THROWS_AS(table.sums({}, two), std::invalid_argument);
  CHECK(two == std::vector<std::int64_t>{7, 7});
}

TEMPLATE_TEST_CASE("tables leave out the cells that .no_data marks", "", std::int16_t, double) {
  using T = TestType;
  auto random = support::seeded(63);
  constexpr T mark = -9999;
  for (int round = 0; round < 20; ++round) {
    auto cells = random.grid<T>({random.between(1, 20), random.between(1, 20)}, 2000, 2100);
    for (T& value : cells) {
      if (std::is_floating_point_v<T> && round % 2 == 0)
        value = static_cast<T>(std::ldexp(value, random.between<int>(-20 * round, 20 * round)));
      if (random.chance(0.6)) value = mark;
    }
    const prefix_sum_2d sums(cells, {.no_data = mark});
    const variance_table variances(cells, {.no_data = mark});
    dynamic_sum_2d changing(cells, {.no_data = mark});
    for (int query = 0; query < 30; ++query) {
      const rect area = random.rect(shape_of(cells));
      check_present(sums, cells, mark, area);
      check_present(variances, cells, mark, area);
    }
    for (int change = 0; change < 30; ++change) {
      const cell at{random.between(0, cells.rows() - 1), random.between(0, cells.cols() - 1)};
      T& value = cells(at.row, at.col);
      if (change % 2 == 0) changing.set(at, value = random.chance(0.5) ? mark : T{5});
      changing.add(at, 1);
      if (value != mark) ++value;
      REQUIRE(changing.at(at) == value);
      check_present(changing, cells, mark, random.rect(shape_of(cells)));
    }
  }
  prefix_sum_2d table(grid<double>{{1, NAN, 3}}, {.no_data = NAN});
  CHECK(table.mean({0, 0, 1, 3}) == 2);
  table.assign(grid<double>{{1, 5, 3}});
  CHECK(table.mean({0, 0, 1, 3}) == 3);
  CHECK(prefix_sum_2d(grid<std::uint8_t>{{241}}, {.no_data = -9999}).count({0, 0, 1, 1}) == 1);
}
