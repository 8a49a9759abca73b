#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <deque>
#include <gridalg/grid.hpp>
#include <memory>
#include <span>
#include <string>
#include <vector>
#include "grid/same_cells.hpp"

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;
using support::check_reads_as;
using support::route;

static_assert(!grid_like<int> && !grid_like<std::vector<int>> && !grid_like<std::string>);
static_assert(!grid_like<char[2][3]> && !grid_like<const char* [2]> && !grid_like<shape>);
static_assert(writable_grid<grid<int>> && writable_grid<const grid_view<int>>);
static_assert(!writable_grid<const grid<int>> && !writable_grid<grid_view<const int>>);
static_assert(!std::is_constructible_v<grid_view<const int>, grid<int>>, "it would dangle");

TEST_CASE("a grid holds its cells row by row") {
  grid<int> cells{{1, 2, 3}, {4, 5, 6}};
  CHECK(shape_of(cells) == shape{2, 3});
  CHECK(bounds_of(cells) == rect{0, 0, 2, 3});
  CHECK(cells.data()[4] == 5);
  CHECK(shape_of(grid<int>{{1, 2}}) == shape{1, 2});
  CHECK(grid<bool>(1, 2, true) == grid<bool>{{true, true}});
  CHECK(grid<int>(1, 2) != grid<int>(2, 1));

  const grid<int> copy = cells;
  cells.at(0, 0) = 9;
  const grid<int> moved = std::move(cells);
  CHECK(copy(0, 0) == 1);
  CHECK(moved(0, 0) == 9);
  CHECK(cells.empty());  // NOLINT(bugprone-use-after-move)
}

TEST_CASE("bad sizes and places are refused, with their values") {
  constexpr index_t most = std::numeric_limits<index_t>::max();
  const grid<int> cells(4, 4);
  CHECK_THROWS_WITH(subgrid(cells, {3, 0, 2, 2}),
                    "gridalg: rect {row 3, col 0, 2x2} lies outside the 4x4 grid");
  for (const rect area : {rect{-1, 0, 1, 1},
                          {0, 5, 0, 0},
                          {1, 1, most, 1},
                          {most, most, most, most},
                          {0, -most - 1, 1, 1}}) {
    CHECK_THROWS_AS(subgrid(cells, area), std::out_of_range);
  }
  CHECK_THROWS_AS(subgrid(cells, {2, 2, -1, 1}), std::invalid_argument);
  CHECK_THROWS_AS(cells.at(0, 4), std::out_of_range);
  CHECK_THROWS_AS(cells.at(most, 0), std::out_of_range);
  CHECK_THROWS_AS(grid<int>(-1, 2), std::invalid_argument);
  CHECK_THROWS_AS(grid<int>(most, 2), std::invalid_argument);
  CHECK_THROWS_AS(grid<int>(most, 1), std::bad_alloc);
  CHECK_THROWS_AS((grid<int>{{1, 2}, {3}}), std::invalid_argument);
  CHECK_THROWS_AS(grid_view<int>(nullptr, 1, 1), std::invalid_argument);
  CHECK_THROWS_AS(grid_view(cells.data(), 2, 2, most), std::invalid_argument);
  CHECK_THROWS_WITH(shape_of(std::vector<std::string>{"ab", "c"}),
                    ContainsSubstring("row 1 has 1 cells but row 0 has 2"));
}

TEST_CASE("standard containers are grids, read in place where their rows are contiguous") {
  const grid<int> expected{{1, 2, 3}, {4, 5, 6}};
  const int plain[2][3] = {{1, 2, 3}, {4, 5, 6}};
  check_reads_as(plain, expected, route::in_place);
  check_reads_as(std::array<std::array<int, 3>, 2>{{{1, 2, 3}, {4, 5, 6}}}, expected,
                 route::in_place);
  check_reads_as(std::vector<std::vector<int>>{{1, 2, 3}, {4, 5, 6}}, expected, route::in_place);
  check_reads_as(std::vector<std::span<const int>>{plain[0], plain[1]}, expected, route::in_place);
  check_reads_as(std::deque<std::deque<int>>{{1, 2, 3}, {4, 5, 6}}, expected, route::copied);
  check_reads_as(std::vector<std::string>{"ab"}, grid<char>{{'a', 'b'}}, route::in_place);
  check_reads_as(std::vector<std::vector<bool>>{{true, false}}, grid<bool>{{true, false}},
                 route::copied);
  check_reads_as(grid_view(&plain[1][0], 1, 3, -3), grid<int>{{4, 5, 6}}, route::in_place);
  check_reads_as(grid_view(expected.data() + 3, 2, 2, -3), grid<int>{{4, 5}, {1, 2}},
                 route::in_place);
}

TEST_CASE("views compose") {
  const grid<int> cells{{1, 2, 3}, {4, 5, 6}};
  const std::vector<std::vector<int>> nested{{1, 2, 3}, {4, 5, 6}};
  const auto twice = [](int value) { return 2 * value; };
  check_reads_as(subgrid(cells, {1, 1, 1, 2}), grid<int>{{5, 6}}, route::in_place);
  check_reads_as(subgrid(nested, {1, 1, 1, 2}), grid<int>{{5, 6}}, route::in_place);
  check_reads_as(transposed(transposed(cells)), cells, route::in_place);
  check_reads_as(transposed(nested), grid<int>{{1, 4}, {2, 5}, {3, 6}}, route::copied);
  check_reads_as(subgrid(transposed(cells), {1, 0, 2, 2}), grid<int>{{2, 5}, {3, 6}},
                 route::copied);
  check_reads_as(transformed(subgrid(transformed(nested, twice), {0, 1, 2, 2}), twice),
                 grid<int>{{8, 12}, {20, 24}}, route::copied);
}

TEST_CASE("a channel is one sample of each pixel") {
  grid<std::array<int, 3>> pixels{{{1, 2, 3}, {4, 5, 6}}, {{7, 8, 9}, {10, 11, 12}}};
  const grid<int> samples{{1, 2, 3, 4, 5, 6}, {7, 8, 9, 10, 11, 12}};
  const grid<int> green{{2, 5}, {8, 11}};
  check_reads_as(channel(pixels, 1), green, route::copied);
  check_reads_as(channel(samples, 1, 3), green, route::copied);
  check_reads_as(channel(transformed(pixels, std::identity{}), 1), green, route::copied);
  channel(pixels, 2)(1, 0) = -1;
  CHECK(pixels(1, 0)[2] == -1);
  CHECK_THROWS_AS(channel(pixels, 3), std::out_of_range);
  CHECK_THROWS_AS(channel(samples, 0, 0), std::out_of_range);
  CHECK_THROWS_AS(channel(samples, 0, 4), std::invalid_argument);
}

TEST_CASE("views borrow lvalues and own rvalues") {
  grid<int> cells(2, 2);
  auto borrowing = transposed(subgrid(cells, {0, 1, 2, 1}));
  borrowing(0, 1) = 7;
  CHECK(cells(1, 1) == 7);

  const auto token = std::make_shared<int>();
  {
    const auto owning = transposed(grid<std::shared_ptr<int>>(1, 2, token));
    CHECK(token.use_count() == 3);
  }
  CHECK(token.use_count() == 1);
}

TEST_CASE("a copy that throws halfway destroys what it made") {
  const auto token = std::make_shared<int>();
  const auto source = transformed(grid<int>{{1, 1, 0}}, [&](int value) {
    if (value == 0) throw std::runtime_error("no cell");
    return std::shared_ptr(token);
  });
  CHECK_THROWS_AS(grid(source), std::runtime_error);
  CHECK(token.use_count() == 1);
}
