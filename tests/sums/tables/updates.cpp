#include <catch2/catch_template_test_macros.hpp>
#include <cstdint>
#include <gridalg/sums/dynamic_sum_2d.hpp>
#include <gridalg/sums/rect_accumulator.hpp>
#include <utility>
#include "sums/tables/checks.hpp"

using namespace gridalg;
using namespace support;

TEMPLATE_TEST_CASE("sums follow the cells as they are set", "", bool, std::int8_t, std::uint32_t,
                   std::int64_t, std::uint64_t, float, double) {
  auto random = seeded(1);
  dynamic_sum_2d<TestType> table;
  for (const shape size : trial_shapes()) {
    const auto grids = trial_grids<TestType>(size, random);
    auto cells = grids.back();
    table.assign(cells);
    check_sums(table, cells, rects_of(size, random));
    for (const auto& next : grids) {
      for (index_t i = 0; i < size.rows * size.cols; ++i) {
        const cell where{i / size.cols, i % size.cols};
        if (random.chance(0.95)) table.set(where, cells.data()[i] = next.data()[i]);
      }
      check_sums(table, cells, rects_of(size, random, 20));
    }
  }
}

TEMPLATE_TEST_CASE("a table of zeros takes a shape in any form", "", dynamic_sum_2d<std::int64_t>,
                   rect_accumulator<std::int64_t>) {
  for (const auto& table : {TestType(shape{2, 3}), TestType({2, 3}),
                            TestType({.rows = 2, .cols = 3}), TestType(2, 3)}) {
    CHECK(shape{table.rows(), table.cols()} == shape{2, 3});
  }
  CHECK_THROWS_AS(TestType(shape{2, -3}), std::invalid_argument);
}

TEST_CASE("a float that was replaced leaves no trace") {
  dynamic_sum_2d<double> table(20, 20);
  table.set({3, 4}, 0.1);
  for (const double passing : {1e300, not_a_number, -infinity}) {
    table.set({5, 5}, passing);
    CHECK(table.sum({0, 0, 5, 20}) == 0.1);
    table.set({5, 5}, 0);
    CHECK(table.sum({0, 0, 20, 20}) == 0.1);
  }
  table.add({3, 4}, 0.2);
  CHECK(table.at({3, 4}) == 0.1 + 0.2);
  CHECK(table.mean({3, 4, 1, 2}) == (0.1 + 0.2) / 2);
}

TEST_CASE("sums of floats have the same bits whether the cells were set or assigned") {
  auto random = seeded(5);
  for (const shape size : {shape{70, 67}, {261, 3}, {2, 270}}) {
    const auto cells = float_grid<double>(size, floats::spread, random);
    const dynamic_sum_2d assigned(cells);
    dynamic_sum_2d<double> table(size);
    for (index_t i = 0; i < size.rows * size.cols; ++i)
      table.set({i / size.cols, i % size.cols}, cells.data()[i]);
    const auto areas = rects_of(size, random);
    check_sums(table, cells, areas);
    for (const rect& area : areas) REQUIRE(table.sum(area) == assigned.sum(area));
  }
}

TEST_CASE("huge values may come and go among ordinary ones") {
  constexpr double most = highest<double>;
  dynamic_sum_2d table(grid<double>(9, 9, 0.5));
  table.set({0, 0}, most);
  table.set({0, 1}, most);
  table.set({8, 8}, -most);
  CHECK(table.sum({0, 0, 9, 9}) == most);
  CHECK(table.mean({0, 0, 1, 2}) == most);
  CHECK((table.at({8, 8}) == -most && table.at({8, 7}) == 0.5));
  CHECK(table.sum({1, 0, 8, 8}) == 32);
  table.set({0, 0}, 0.5);
  table.set({0, 1}, 0.5);
  CHECK(table.sum({0, 0, 8, 8}) == 32);
  table.assign(grid<double>(20, 3, 1));
  CHECK(table.sum({0, 0, 20, 3}) == 60);
}

TEST_CASE("a bad update is refused and changes nothing") {
  dynamic_sum_2d table(grid<std::uint8_t>{{250, 1}});
  table.add({0, 0}, 5);
  table.add({0, 1}, -1);
  CHECK_THROWS_AS(table.add({0, 0}, 1), std::overflow_error);
  CHECK_THROWS_AS(table.add({0, 1}, -1), std::overflow_error);
  CHECK_THROWS_AS(table.add({0, 0}, highest<std::int64_t>), std::overflow_error);
  CHECK_THROWS_AS(table.set({1, 0}, 0), std::out_of_range);
  CHECK_THROWS_AS(table.add({0, -1}, 0), std::out_of_range);
  CHECK_THROWS_AS(table.at({0, 2}), std::out_of_range);
  CHECK(table.at({0, 0}) == 255);
  CHECK(table.sum_wrapped({0, 0, 2, 3}) == 4 * 255);
  CHECK_THROWS_AS(dynamic_sum_2d<int>(-1, 2), std::invalid_argument);
}

TEST_CASE("pieces cover a rectangle once and keep to their size") {
  auto random = seeded(2);
  const auto cells = random.grid<int>({20, 20}, -99, 99);
  for (const rect& area : rects_of({20, 20}, random, 200)) {
    const index_t most_cells = random.between(1, 60);
    const auto sum = [&](const rect& piece) {
      REQUIRE(piece.rows * piece.cols <= most_cells);
      return exact_sum(cells, piece);
    };
    REQUIRE(detail::tables::sum_in_pieces(area, most_cells, sum) == exact_sum(cells, area));
  }
}

TEST_CASE("a table with updates is the same for any number of threads", "[threads]") {
  auto random = seeded(3);
  const auto cells = random.grid<std::int8_t>({400, 411}, -128, 127);
  check_sums(dynamic_sum_2d(cells, {.threads = 2}), cells, rects_of({400, 411}, random));
}

TEST_CASE("a user's type can be updated, and may throw") {
  dynamic_sum_2d table(as_money(grid<int>(5, 5, 1)));
  table.set({0, 0}, {10});
  table.add({4, 4}, {100});
  CHECK(table.sum({0, 0, 5, 5}).cents == 134);
  money::operations_left = 2;
  CHECK_THROWS_AS(table.set({0, 0}, {0}), std::runtime_error);
  CHECK(table.rows() == 0);
}

namespace {

// Holds each cell's total to the sum of the values that were added over it.
template <class T>
void check_totals(const rect_accumulator<T>& added, const std::vector<rect>& areas,
                  const grid<T>& values) {
  const auto over = [&](cell where) {
    grid<T> terms(1, std::ssize(areas));
    for (index_t i = 0; const rect& area : areas) {
      const rect relative{where.row - area.row, where.col - area.col, 1, 1};
      if (detail::contains({area.rows, area.cols}, relative)) terms(0, i) = values(0, i);
      ++i;
    }
    return terms;
  };
  CAPTURE(areas, values);
  const auto totals = added.totals();
  REQUIRE(shape_of(totals) == shape{added.rows(), added.cols()});
  for (index_t i = 0; i < totals.rows() * totals.cols(); ++i) {
    const grid<T> terms = over({i / totals.cols(), i % totals.cols()});
    if (!gives_sum(terms, bounds_of(terms), [&] { return totals.data()[i]; })) FAIL("cell " << i);
  }
}

}  // namespace

TEMPLATE_TEST_CASE("each total is the sum of the values that were added over it", "", bool,
                   std::int8_t, std::uint32_t, float, double) {
  auto random = seeded(4);
  for (const shape size : trial_shapes()) {
    for (const auto& values : trial_grids<TestType>({1, 12}, random)) {
      rect_accumulator<TestType> added(size);
      std::vector<rect> areas;
      for (const TestType value : values) added.add(areas.emplace_back(random.rect(size)), value);
      check_totals(added, areas, values);
    }
  }
}

TEST_CASE("integer totals may overflow on the way, and throw only if they end so") {
  constexpr std::int64_t most = highest<std::int64_t>;
  rect_accumulator<std::int64_t> added(2, 2);
  added.add({0, 0, 2, 2}, -7);
  added.add({0, 0, 1, 2}, most - 7);
  added.add({0, 1, 2, 1}, 15);
  CHECK_THROWS_AS(added.totals(), std::overflow_error);
  added.add({0, 0, 1, 2}, lowest<std::int64_t>);
  CHECK(added.totals() == grid<std::int64_t>{{-15, 0}, {-7, 8}});

  rect_accumulator<std::uint64_t> unsigned_added(1, 1);
  unsigned_added.add({0, 0, 1, 1}, highest<std::uint64_t>);
  CHECK(unsigned_added.totals()(0, 0) == highest<std::uint64_t>);
  unsigned_added.add({0, 0, 1, 1}, 1);
  CHECK_THROWS_AS(unsigned_added.totals(), std::overflow_error);
}

TEST_CASE("float totals stay local through many batches") {
  rect_accumulator<double> added(1, 4);
  added.add({0, 0, 1, 1}, not_a_number);
  constexpr int count = 200'000;
  for (int i = 0; i < count; ++i) {
    added.add({0, 0, 1, 2}, i < count / 2 ? highest<double> : lowest<double>);
    added.add({0, 2, 1, 1}, 0.99);
  }
  const grid<double> totals = added.totals();
  CHECK(std::isnan(totals(0, 0)));
  CHECK(is_close(totals(0, 1), 0, static_cast<long double>(highest<double>) * count));
  CHECK(is_close(totals(0, 2), 0.99 * count, count));
  CHECK(totals(0, 3) == 0);
}

TEST_CASE("float totals are right when the values outgrow the first") {
  // The first value sets the units, so these fill the marks at once, slowly, or never.
  for (const double value : {0.001, 1.0, 2000.0, -2047.0, 1e6, 1e-30, 1e300}) {
    rect_accumulator<double> added(1, 3);
    added.add({0, 0, 1, 1}, 0.9);
    constexpr int count = 140'000;
    for (int i = 0; i < count; ++i) added.add({0, 1, 1, 1}, value);
    const grid<double> totals = added.totals();
    CAPTURE(value);
    CHECK((totals(0, 0) == 0.9 && totals(0, 2) == 0));
    CHECK(is_close(totals(0, 1), value * count, std::abs(value) * count));
  }
}

TEST_CASE("a bad addition is refused and changes nothing") {
  rect_accumulator<money> added(2, 2);
  added.add({0, 1, 2, 1}, {5});
  CHECK_THROWS_AS(added.add({1, 1, 2, 1}, {1}), std::out_of_range);
  CHECK_THROWS_AS(added.add({1, 1, -1, 1}, {1}), std::invalid_argument);
  money::operations_left = 3;
  CHECK_THROWS_AS(added.add({0, 0, 1, 1}, {1}), std::runtime_error);
  const auto moved = std::move(added);
  CHECK(added.totals().empty());  // NOLINT(bugprone-use-after-move)
  const auto cents = transformed(moved.totals(), [](money total) { return total.cents; });
  CHECK(grid(cents) == grid<long>{{0, 5}, {0, 5}});

  CHECK_THROWS_AS(rect_accumulator<int>(2, -1), std::invalid_argument);
  CHECK_THROWS_AS(rect_accumulator<int>(highest<index_t>, 1), std::bad_alloc);
}
