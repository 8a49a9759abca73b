#include <catch2/catch_template_test_macros.hpp>
#include <cstdint>
#include <gridalg/sums/variance_table.hpp>
#include "sums/tables/checks.hpp"

using namespace gridalg;
using namespace support;

namespace {

// Two passes, over the differences from the first cell.
template <class T>
long double naive_variance(const grid<T>& cells, const rect& area) {
  if (area.rows == 0 || area.cols == 0) return not_a_number;
  const auto count = static_cast<long double>(area.rows * area.cols);
  const auto offset = [first = cells(area.row, area.col)](T value) {
    return static_cast<long double>(value) - static_cast<long double>(first);
  };
  const long double mean = sum_of_terms<long double>(cells, area, offset) / count;
  const auto square = [&](T value) { return (offset(value) - mean) * (offset(value) - mean); };
  return sum_of_terms<long double>(cells, area, square) / count;
}

template <class T>
void check_variances(const variance_table<T>& table, const grid<T>& cells,
                     const std::vector<rect>& areas) {
  check_sums(table, cells, areas);
  for (const rect& area : areas) {
    const long double expected = naive_variance(cells, area);
    const double found = table.variance(area);
    const long double magnitude = expected == 0 ? 0 : 10 * expected + 1e-300L;
    if (!is_close(found, expected, magnitude) || found < 0) {
      throw violation("a wrong variance", detail::concat(found, " of ", area));
    }
  }
}

}  // namespace

TEMPLATE_TEST_CASE("each variance is right to thirteen digits", "", bool, std::int8_t, std::uint8_t,
                   std::int16_t, std::int32_t, std::uint64_t, float, double) {
  auto random = seeded(1);
  variance_table<TestType> table;
  for (const shape size : trial_shapes()) {
    for (const auto& cells : trial_grids<TestType>(size, random)) {
      check_assigned(table, cells, random, check_variances<TestType>);
    }
  }
}

TEMPLATE_TEST_CASE("the largest variance of a large rectangle is right", "", std::uint8_t,
                   std::int16_t, std::int32_t, std::uint64_t) {
  const index_t side = sizeof(TestType) == 1 ? 600 : 400;
  grid<TestType> cells(side, side, lowest<TestType>);
  std::fill_n(cells.data(), side * side / 2, highest<TestType>);
  auto random = seeded(2);
  check_variances(variance_table(cells), cells, rects_of({side, side}, random, 6));
}

TEST_CASE("variances of doubles are right at every scale") {
  auto random = seeded(3);
  for (int exponent = -540; exponent <= 520; exponent += 5) {
    for (const int gap : {0, 60, 180, 195}) {
      auto cells = float_grid<double>({6, 7}, floats::offset, random);
      for (double& value : cells) value = std::ldexp(value, exponent);
      cells(5, 6) = std::ldexp(-1.0, exponent + gap);
      check_variances(variance_table(cells), cells, {{0, 0, 6, 7}, {0, 0, 5, 7}, {4, 5, 2, 2}});
    }
  }
}

TEST_CASE("variances are right for every span of bits, where the sums are at their largest") {
  auto random = seeded(6);
  variance_table<double> table;
  for (int bits = 24; bits <= 230; ++bits) {
    for (const double share_negative : {0.0, 0.5, 1.0}) {
      grid<double> cells(16, bits % 2 == 0 ? 16 : 17);
      const double step = std::ldexp(1.0, -std::min(bits, 53));
      for (double& value : cells) {
        value = (1 - step * random.between<int>(1, 3)) * (random.chance(share_negative) ? -1 : 1);
      }
      cells(0, 0) = std::ldexp(3.0, -bits);
      table.assign(cells);
      auto areas = rects_of(shape_of(cells), random, 4);
      areas.push_back({1, 0, 15, 16});
      CAPTURE(bits, share_negative);
      check_variances(table, cells, areas);
    }
  }
}

TEST_CASE("a variance does not cancel") {
  CHECK(variance_table(grid<std::uint8_t>(200, 200, 255)).variance({0, 0, 200, 200}) == 0);
  CHECK(variance_table(grid<double>{{1e9 + 1, 1e9 + 2, 1e9 + 3}}).variance({0, 0, 1, 3}) ==
        2.0 / 3);
  constexpr std::uint64_t most = highest<std::uint64_t>;
  CHECK(variance_table(grid<std::uint64_t>{{most, most - 2}}).variance({0, 0, 1, 2}) == 1);

  grid<double> tenths(90, 90, 0.1);
  for (const double corner : {0.1, 2.0, -3.4e38, 1e300, not_a_number}) {
    tenths(0, 0) = corner;
    CAPTURE(corner);
    CHECK(variance_table(tenths).variance({1, 0, 89, 90}) == 0);
  }
}

TEST_CASE("one outlier in the corner of many cells costs a variance no digits") {
  auto random = seeded(5);
  auto cells = float_grid<double>({300, 300}, floats::offset, random);
  cells(0, 0) = 1e9;
  cells(299, 299) = 1e-300;  // too far below the others for tables of digits
  check_variances(variance_table(cells), cells,
                  {{0, 0, 256, 256}, {0, 0, 299, 299}, {0, 1, 299, 299}});
}

TEST_CASE("a variance checks its rectangle") {
  const variance_table table(grid<float>(2, 2));
  CHECK(table.variance({0, 0, 2, 2}) == 0);
  CHECK(std::isnan(table.variance({2, 2, 0, 0})));
  CHECK_THROWS_AS(table.variance({1, 1, 2, 1}), std::out_of_range);
  CHECK(std::isnan(variance_table<float>().variance({})));
}

TEST_CASE("variances are the same for any number of threads", "[threads]") {
  auto random = seeded(4);
  const shape size{400, 411};
  const auto check = [&](const auto& cells) {
    const variance_table alone(cells);
    const variance_table together(cells, {.threads = 2});
    for (const rect& area : {rect{0, 0, 400, 411}, {150, 7, 99, 300}, {390, 400, 9, 9}}) {
      REQUIRE(together.variance(area) == alone.variance(area));
    }
  };
  check(random.grid<std::uint8_t>(size, 0, 255));
  check(float_grid<double>(size, floats::uniform, random));
  check(float_grid<double>(size, floats::spread, random));
}
