#include <array>
#include <catch2/catch_template_test_macros.hpp>
#include <cstdint>
#include <functional>
#include <gridalg/grid.hpp>
#include <memory>
#include <vector>
#include "grid/same_cells.hpp"
#include "support/property.hpp"
#include "support/vector_paths.hpp"

using namespace gridalg;
using support::check_reads_as;
using support::route;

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

TEST_CASE("a view tells what it views") {
  grid<int> cells(3, 4);
  const subgrid_view<grid<int>&> corner = subgrid(cells, {1, 2, 2, 2});
  CHECK(&corner.base() == &cells);
  CHECK(corner.corner() == cell{1, 2});
  CHECK(transformed(cells, std::negate{}).function()(3) == -3);
}

TEMPLATE_TEST_CASE("rows that are moved in vectors equal the cells that are read one by one", "",
                   std::uint8_t, float) {
  auto random = support::seeded(1);
  const auto samples = random.grid<TestType>({70, 120}, 0, 99);
  const auto check = [](const auto& view) { support::check_cells(view, grid(view)); };
  support::on_each_vector_path([&] {
    for (const index_t channels : {1, 2, 3, 4, 5}) check(channel(samples, channels - 1, channels));
    check(transposed(samples));
    check(transformed(transposed(samples), [](TestType value) { return value > 40; }));
  });
}

TEST_CASE("a function of two grids reads as its cells do, in long rows and down columns") {
  auto random = support::seeded(30);
  const auto left = random.grid<std::uint8_t>({40, 1100}, 0, 255);
  const auto right = random.grid<double>({1100, 40}, 0, 1);
  grid<double> wanted(40, 1100);
  for (index_t i = 0; i < 40 * 1100; ++i)
    wanted.data()[i] = left.data()[i] - right(i % 1100, i / 1100);
  support::on_each_vector_path([&] {
    support::check_cells(transformed(left, transposed(right), std::minus()), wanted);
    support::check_cells(transformed(transposed(left), right, std::minus()),
                         grid<double>(transposed(wanted)));
  });
  CHECK_THROWS_AS(transformed(left, right, std::minus()), std::invalid_argument);
}
