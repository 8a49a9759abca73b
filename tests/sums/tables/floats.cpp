#include <catch2/catch_template_test_macros.hpp>
#include <cstdint>
#include <gridalg/sums/prefix_sum_2d.hpp>
#include "simd/guarded_memory.hpp"
#include "sums/tables/checks.hpp"
#include "support/vector_paths.hpp"

using namespace gridalg;
using namespace support;

TEMPLATE_TEST_CASE("a sum of floats depends on its own cells alone", "", float, double) {
  auto random = seeded(1);
  prefix_sum_2d<TestType> table;
  on_each_vector_path([&] {
    for (const shape size : trial_shapes()) {
      for (const auto& cells : trial_grids<TestType>(size, random)) {
        check_assigned(table, cells, random, check_sums<decltype(table), TestType>);
      }
    }
  });
}

TEMPLATE_TEST_CASE("each single cell comes back exactly", "", float, double) {
  auto random = seeded(2);
  for (const auto& cells : trial_grids<TestType>({20, 37}, random)) {
    const prefix_sum_2d table(cells);
    for (index_t i = 0; i < 20 * 37; ++i) {
      const double value = cells.data()[i];
      if (!std::isnan(value)) REQUIRE(table.sum({i / 37, i % 37, 1, 1}) == value);
    }
  }
}

TEST_CASE("sums are right where the largest digits wrap their table") {
  auto random = seeded(3);
  for (const double sign : {1, -1}) {
    grid<double> cells(200, 210, sign * std::nextafter(1.0, 0.0));
    cells(7, 7) = 0x3p-100;  // so that the others round up to a first digit of 2^50
    check_sums(prefix_sum_2d(cells), cells, {{8, 8, 64, 64}, {8, 8, 64, 128}, {8, 8, 128, 128}});
    check_sums(prefix_sum_2d(cells), cells, rects_of(shape_of(cells), random));
  }
}

TEMPLATE_TEST_CASE("sums that wrap one digit or two are right on any shape", "", float, double) {
  auto random = seeded(8);
  prefix_sum_2d<TestType> table;
  for (const shape size : {shape{130, 150}, {9000, 3}, {2, 11000}, {600, 16}, {600, 15}}) {
    for (const int bits : {49, 50, 100}) {
      // Near the top of the range, with zeros in the last quarter of the rows.
      const auto sign = static_cast<TestType>(random.chance(0.5) ? 1 : -1);
      auto cells = random.grid<TestType>(size, 0.75, 0.99F);
      for (TestType& value : cells) value = sign * static_cast<float>(value);
      const rect blank{size.rows - size.rows / 4, 0, size.rows / 4, size.cols};
      std::fill(cells.data() + blank.row * size.cols, cells.end(), 0);
      cells(0, 0) = std::ldexp(TestType{3}, -bits);
      on_each_vector_path([&] {
        table.assign(cells);
        check_sums(table, cells, rects_of(size, random, 8));
        REQUIRE(table.sum(blank) == 0);
      });
    }
  }
}

TEMPLATE_TEST_CASE("the survey finds the first and the last bit in use", "", float, double) {
  auto random = seeded(9);
  on_each_vector_path([&] {
    for (const shape size : trial_shapes()) {
      for (const auto& cells : trial_grids<TestType>(size, random)) {
        if (cells.empty()) continue;
        int top = lowest<int>;
        int bottom = highest<int>;
        bool all_finite = true;
        for (const double value : cells) {
          all_finite = all_finite && std::isfinite(value);
          const detail::binary_float number(std::isfinite(value) ? value : 0);
          top = std::max(top, number.top);
          bottom = std::min(bottom, number.exponent);
        }
        if (top < bottom) top = bottom = 0;
        const auto turned = transposed(cells);
        for (const auto& source : {detail::row_source(cells), detail::row_source(turned)}) {
          const auto found = detail::tables::bits_in_use(source, 1);
          REQUIRE((found.all_finite == all_finite && found.top() == top));
          REQUIRE((found.bottom() == bottom || found.bottom() == bottom - 1));
        }
      }
    }
  });
}

TEST_CASE("a double is its digits, and an integer on any finer scale") {
  using namespace gridalg::detail;
  auto random = seeded(7);
  for (int round = 0; round < 2000; ++round) {
    const double value =
        std::ldexp(random.between<double>(0.5, 1), random.between<int>(-1073, 900)) *
        (round % 2 == 0 ? 1 : -1);
    CAPTURE(value);
    const binary_float number(value);
    REQUIRE(std::ldexp(static_cast<double>(number.significand), number.exponent) == value);
    REQUIRE(number.top == std::ilogb(value) + 1);
    const int finer = random.between<int>(0, 70);
    REQUIRE((to_fixed<int128>(value, number.exponent - finer) >> finer) == number.significand);

    const int bits = random.between<int>(1, digit_place::most_bits);
    const digit_place place(number.top, std::max(number.top - bits, binary_float::least_exponent));
    const auto digit = static_cast<std::int64_t>(digit_of(value, place.rounder));
    REQUIRE(static_cast<double>(digit) == std::nearbyint(value / place.unit));
    REQUIRE(static_cast<double>(digit) * place.unit + rest_of(value, place.rounder) == value);
  }
}

TEST_CASE("large cells take no digits from small ones") {
  CHECK(prefix_sum_2d(grid<double>{{1e20, 1, 2, 3}}).sum({0, 1, 1, 3}) == 6);
  CHECK(prefix_sum_2d(grid<float>{{-3.4e38F, 1}, {2, 3}}).sum({1, 0, 1, 2}) == 5);
  CHECK(prefix_sum_2d(grid<float>{{0.1F, 0.7F, 0.3F, 0, 0, 0}}).sum({0, 3, 1, 3}) == 0);
}

TEST_CASE("NaN and infinity touch only the rectangles that hold them") {
  const prefix_sum_2d table(grid<double>{{infinity, -infinity, 1, 1, not_a_number, 1, 2}});
  CHECK(std::isnan(table.sum({0, 0, 1, 2})));
  CHECK(table.sum({0, 0, 1, 1}) == infinity);
  CHECK(table.sum({0, 1, 1, 2}) == -infinity);
  CHECK(table.sum({0, 2, 1, 2}) == 2);
  CHECK(std::isnan(table.mean({0, 3, 1, 2})));
  CHECK(table.mean({0, 5, 1, 2}) == 1.5);
  CHECK(table.sum_wrapped({0, 5, 3, 2}) == 9);
  CHECK(table.sum_wrapped({0, 5, 3, 3}) == infinity);
}

TEST_CASE("a sum overflows only if its result does") {
  constexpr double most = highest<double>;
  const prefix_sum_2d table(grid<double>{{most, most, -most, -most}});
  CHECK(table.sum({0, 0, 1, 3}) == most);
  CHECK(table.sum({0, 0, 1, 2}) == infinity);
  CHECK(table.mean({0, 0, 1, 2}) == most);
  CHECK(table.sum_wrapped({0, 0, 1, 4003}) == most);
}

TEST_CASE("common data needs few tables of digits, and no pyramid") {
  random_source random(4);
  const auto tables_for = [&](auto zero, floats kind) {
    const auto cells = float_grid<decltype(zero)>({100, 100}, kind, random);
    const auto plan = detail::tables::plan_digits(detail::row_source(cells), 1);
    return plan.complete ? static_cast<int>(plan.count) : -1;
  };
  CHECK(tables_for(0.0F, floats::uniform) == 1);
  CHECK(tables_for(0.0F, floats::holed) == 1);
  CHECK(tables_for(0.0F, floats::filled) == 2);
  CHECK(tables_for(0.0, floats::levels) == 1);
  CHECK(tables_for(0.0, floats::uniform) == 2);
  CHECK(tables_for(0.0, floats::spread) == 4);
  CHECK(tables_for(0.0, floats::wild) == -1);
}

TEMPLATE_TEST_CASE("building a table of floats reads nothing outside the cells", "", float,
                   double) {
  auto random = seeded(5);
  guarded_memory memory(2 * 130 * sizeof(TestType));
  on_each_vector_path([&] {
    for (index_t cols = 1; cols <= 130; ++cols) {
      const auto cells = float_grid<TestType>({2, cols}, floats::holed, random);
      check_sums(prefix_sum_2d(memory.at_end(cells)), cells, {bounds_of(cells)});
    }
  });
}

TEST_CASE("sums of floats have the same bits for any number of threads", "[threads]") {
  auto random = seeded(6);
  const shape size{500, 431};
  for (const floats kind : {floats::levels, floats::filled, floats::wild}) {
    auto cells = float_grid<double>(size, kind, random);
    // What only the last band holds must reach the plan too.
    cells(499, 428) = 1e9;
    cells(499, 429) = 1e-9;
    cells(499, 430) = infinity;
    const prefix_sum_2d alone(cells);
    const prefix_sum_2d together(cells, {.threads = 3});
    check_sums(together, cells, {{499, 428, 1, 1}, {499, 429, 1, 1}, {499, 430, 1, 1}});
    for (const rect& area : rects_of(size, random)) REQUIRE(together.sum(area) == alone.sum(area));
  }
}
