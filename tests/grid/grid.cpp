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

TEST_CASE("a row that has data() is not taken to be contiguous") {
  struct backwards_row {
    std::vector<int> cells;
    [[nodiscard]] const int* data() const { return cells.data(); }
    [[nodiscard]] auto begin() const { return cells.rbegin(); }
    [[nodiscard]] auto end() const { return cells.rend(); }
  };
  const std::vector<backwards_row> rows{{{1, 2, 3}}, {{4, 5, 6}}};
  check_reads_as(rows, grid<int>{{3, 2, 1}, {6, 5, 4}}, route::copied);
}

TEST_CASE("grid_interface makes a grid of a function") {
  struct times_table : grid_interface<times_table> {
    explicit times_table(shape size) : grid_interface(size) {}
    static index_t get(const times_table& /*self*/, index_t row, index_t col) { return row * col; }
  };
  const times_table table({2, 3});
  check_reads_as(table, grid<index_t>{{0, 0, 0}, {0, 1, 2}}, route::copied);
  CHECK_THROWS_AS(table.at(2, 0), std::out_of_range);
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
