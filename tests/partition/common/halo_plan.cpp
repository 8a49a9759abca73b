#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <gridalg/partition/halo_plan.hpp>
#include <gridalg/partition/labels.hpp>
#include <set>
#include "partition/naive.hpp"
#include "partition/stops.hpp"
#include "support/property.hpp"

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;

namespace {

/// To a part and a cell of its halo, from a part and a cell of the grid.
using copied_cells = std::multiset<std::array<index_t, 6>>;

copied_cells naive_halos(shape size, const std::vector<rect>& parts, const halo_options& options) {
  const grid<int> owners = labels(size, parts);
  const index_t width = options.width;
  copied_cells all;
  for (index_t to = 0; const rect& part : parts) {
    const rect grown{part.row - width, part.col - width, part.rows + 2 * width,
                     part.cols + 2 * width};
    naive::for_each_cell(part.rows > 0 ? grown : rect{}, [&](index_t row, index_t col) {
      const int outside = int{row < part.row || row >= part.row + part.rows} +
                          int{col < part.col || col >= part.col + part.cols};
      const index_t r = options.wrap_rows ? (row + width * size.rows) % size.rows : row;
      const index_t c = options.wrap_cols ? (col + width * size.cols) % size.cols : col;
      if (outside > 0 && (options.corners || outside == 1) && r >= 0 && r < size.rows && c >= 0 &&
          c < size.cols && owners(r, c) >= 0)
        all.insert({to, row, col, owners(r, c), r, c});
    });
    ++to;
  }
  return all;
}

}  // namespace

TEST_CASE("halo_plan copies each halo cell that has an owner just once, from that owner") {
  auto random = support::seeded(1);
  for (int round = 0; round < 500; ++round) {
    const shape size{random.between(1, 12), random.between(1, 12)};
    auto parts = naive::random_partition(random, size, random.between(2, 9));
    for (rect& part : parts) {
      if (random.chance(0.1)) part.rows = random.between(0, part.rows);
      std::swap(part, parts.data()[random.between(0, std::ssize(parts) - 1)]);
    }
    const halo_options options{random.between(0, round % 8 == 0 ? 7 : 2), random.chance(0.5),
                               random.chance(0.5), random.chance(0.5)};
    CAPTURE(size, parts, options.width, options.corners, options.wrap_rows, options.wrap_cols);
    const auto plan = halo_plan(size, parts, options);
    copied_cells found;
    for (const halo_copy& copy : plan) {
      EXPECT((copy.source.rows == copy.target.rows && copy.source.cols == copy.target.cols &&
              copy.source.rows * copy.source.cols > 0));
      naive::for_each_cell(copy.target, [&](index_t row, index_t col) {
        found.insert({copy.to, row, col, copy.from, row - copy.target.row + copy.source.row,
                      col - copy.target.col + copy.source.col});
      });
    }
    REQUIRE((found == naive_halos(size, parts, options)));
    REQUIRE(std::is_sorted(plan.begin(), plan.end(), [](const halo_copy& a, const halo_copy& b) {
      return std::tie(a.to, a.from, a.target.row, a.target.col) <
             std::tie(b.to, b.from, b.target.row, b.target.col);
    }));
  }
}

TEST_CASE("a halo reaches past its neighbour, and round the grid") {
  const std::vector<rect> parts{{0, 0, 1, 1}, {0, 1, 1, 1}, {0, 2, 1, 1}};
  const auto wrapped = halo_plan({1, 3}, parts, {.wrap_cols = true});
  CHECK((wrapped.at(0) == halo_copy{1, 0, parts[1], parts[1]}));
  CHECK((wrapped.at(1) == halo_copy{2, 0, parts[2], {0, -1, 1, 1}}));
  const auto wide = halo_plan({1, 3}, parts, {.width = 2});
  CHECK((wide.at(1) == halo_copy{2, 0, parts[2], parts[2]}));
  CHECK((halo_plan({1, 3}, parts, {.width = PTRDIFF_MAX}) == wide));
  CHECK(halo_plan({0, 0}, {}, {.wrap_rows = true}).empty());
}

TEST_CASE("halo_plan names what is wrong, and refuses a plan too large to hold") {
  const std::vector<rect> parts{{0, 0, 1, 2}, {0, 1, 1, 2}};
  CHECK_THROWS_WITH(halo_plan({1, 3}, parts, {.width = 0}),
                    ContainsSubstring("parts 0 and 1 overlap"));
  CHECK_THROWS_WITH(halo_plan({1, 2}, parts), ContainsSubstring("lies outside the 1x2 grid"));
  const auto one = std::span(parts).first(1);
  CHECK_THROWS_WITH(halo_plan({1, 2}, one, {.width = -1}), ContainsSubstring(".width is -1"));
  CHECK_THROWS_WITH(halo_plan({1, 2}, one, {.width = PTRDIFF_MAX, .wrap_cols = true}),
                    ContainsSubstring("too far"));
  CHECK_THROWS_WITH(
      halo_plan({1, 2}, one,
                {.width = 100'000, .wrap_rows = true, .wrap_cols = true, .limits = {.steps = 0}}),
      ContainsSubstring(".memory"));
  CHECK_THROWS_AS(halo_plan({1, 2}, one, {.limits = stops::cancel}), limit_exceeded);
}
