#include <catch2/catch_template_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdint>
#include <gridalg/sums/prefix_sum_2d.hpp>
#include <thread>
#include <utility>
#include "simd/guarded_memory.hpp"
#include "sums/tables/checks.hpp"
#include "support/vector_paths.hpp"

using namespace gridalg;
using namespace support;

TEMPLATE_TEST_CASE("a table of integers gives each sum, or throws if that does not fit", "", bool,
                   std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t,
                   std::uint32_t, std::int64_t, std::uint64_t) {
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

TEMPLATE_TEST_CASE("sums are exact where 32-bit entries wrap", "", std::int16_t, std::uint16_t) {
  auto random = seeded(2);
  for (const shape size : {shape{384, 512}, {383, 511}, {1, 70'000}, {70'000, 1}}) {
    for (const auto& cells : trial_grids<TestType>(size, random)) {
      check_sums(prefix_sum_2d(cells), cells, rects_of(size, random, 20));
    }
  }
}

// Entries of 16 bits wrap in a small grid, in which every rectangle can be tried.
TEMPLATE_TEST_CASE("anchors recover every sum, however the cells between them lie", "", std::int8_t,
                   std::uint8_t) {
  const shape size{33, 35};
  for (const index_t tile : {8, 16, 64}) {
    for (const bool high_first : {false, true}) {
      grid<TestType> cells(size);
      for (index_t i = 0; i < size.rows * size.cols; ++i) {
        const bool even = (i / size.cols / tile + i % size.cols / tile) % 2 == 0;
        cells.data()[i] = even == high_first ? highest<TestType> : lowest<TestType>;
      }
      using direct = std::conditional_t<std::is_signed_v<TestType>, std::int16_t, std::uint16_t>;
      detail::tables::anchored_table<direct, std::int64_t> anchored;
      anchored.assign(detail::row_source(cells), 1);
      const prefix_sum_2d plain(cells);
      index_t wrong = 0;
      for_each_rect(
          size, [&](const rect& area) { wrong += anchored.sum(area) != plain.sum(area) ? 1 : 0; });
      CAPTURE(tile, high_first);
      CHECK(wrong == 0);
    }
  }
}

TEST_CASE("a table too large for the cache, and for 32 bits, is exact") {
  const grid<std::uint8_t> white(5000, 5000, 255);
  prefix_sum_2d table(white);
  CHECK(table.sum(bounds_of(white)) == 6'375'000'000);
  CHECK(table.mean(bounds_of(white)) == 255);

  auto random = seeded(3);
  const auto line = random.grid<std::uint8_t>({1, 10'000}, 0, 255);
  const grid<std::uint8_t> cells(grid_view(line.data(), 2600, 2603, 1));
  on_each_vector_path([&] {
    table.assign(cells);
    check_sums(table, cells,
               {{0, 2590, 2600, 13}, {2599, 0, 1, 2603}, {0, 0, 2600, 1}, {7, 9, 99, 999}});
  });
}

TEST_CASE("sums that pass their cells' type are right") {
  CHECK(prefix_sum_2d(grid<std::int32_t>{{2'000'000'000, 2'000'000'000}}).sum({0, 0, 1, 2}) ==
        4'000'000'000);
  CHECK(prefix_sum_2d(grid<std::int8_t>{{-128, -128}}).sum({0, 0, 1, 2}) == -256);
  const prefix_sum_2d bytes(grid<std::uint8_t>{{1, 2}});
  CHECK(bytes.sum({0, 0, 1, 1}) - bytes.sum({0, 1, 1, 1}) == -1);
  CHECK(prefix_sum_2d(grid<bool>{{true, false, false}}).mean({0, 0, 1, 3}) == 1.0 / 3);
}

TEST_CASE("only a sum that does not fit throws, and its mean does not") {
  const prefix_sum_2d table(grid<std::int64_t>{{highest<std::int64_t>, 1, -5}});
  CHECK(table.sum({0, 0, 1, 3}) == highest<std::int64_t> - 4);
  CHECK_THROWS_AS(table.sum({0, 0, 1, 2}), std::overflow_error);
  CHECK(table.mean({0, 0, 1, 2}) == 0x1p62);
}

TEST_CASE("a mean of integers is the double nearest to the quotient") {
  auto random = seeded(10);
  for (int round = 0; round < 500; ++round) {
    const auto value = random.between<std::int64_t>(lowest<std::int64_t>, highest<std::int64_t>) >>
                       random.between(0, 20);
    const grid<std::int64_t> cells(1, random.between(1, 99), value);
    CAPTURE(cells);
    REQUIRE(prefix_sum_2d(cells).mean(bounds_of(cells)) == static_cast<double>(value));
  }
  // Doubles lie 2 apart here, so a third either side of an odd number decides the rounding.
  constexpr std::int64_t odd = (std::int64_t{1} << 53) + 1;
  const prefix_sum_2d table(grid<std::int64_t>{{odd + 1, odd, odd, odd, odd - 1}});
  CHECK(table.mean({0, 0, 1, 3}) == 0x1p53 + 2);
  CHECK(table.mean({0, 1, 1, 3}) == 0x1p53);
  CHECK(table.mean({0, 2, 1, 3}) == 0x1p53);
}

TEST_CASE("quotients of wide integers are rounded once") {
  using wide = detail::wide_int<4>;
  auto random = seeded(11);
  const auto any = [&](std::int64_t least) {
    return std::max(
        least, random.between<std::int64_t>(least, highest<std::int64_t>) >> random.between(0, 62));
  };
  for (int round = 0; round < 5000; ++round) {
    const int128 dividend = int128(any(lowest<std::int64_t>)) * any(0) + any(0);
    const auto first = static_cast<std::uint64_t>(any(1));
    const auto second = static_cast<std::uint64_t>(any(1));
    CAPTURE(round, first, second);

    wide floor(dividend);
    const std::uint64_t rest = floor.divide(first);
    REQUIRE((rest < first && floor * first + rest == wide(dividend)));

    // Twice the error is at most one unit, and is that only beside an even quotient.
    const auto is_nearest = [](const wide& quotient, const wide& top, const wide& bottom) {
      const wide error = (quotient * bottom - top) * 2;
      const wide size = error.negative() ? -error : error;
      return size < bottom || (size == bottom && static_cast<int>(quotient) % 2 == 0);
    };
    REQUIRE(is_nearest(detail::nearest_quotient(wide(dividend), first, second), wide(dividend),
                       wide(first) * second));

    int exponent = 0;
    const double fraction = std::frexp(detail::quotient_as_double(dividend, first), &exponent);
    exponent -= 53;
    REQUIRE(is_nearest(static_cast<std::int64_t>(fraction * 0x1p53),
                       wide(dividend) << std::max(-exponent, 0),
                       wide(first) << std::max(exponent, 0)));
  }
}

TEST_CASE("a table built from computed rows asks for each cell once, in order") {
  detail::tables::summed_area_table<int128> table;
  index_t asked = 0;
  table.assign_rows({3, 4}, [&](index_t row) {
    return detail::tables::computed_row{[&asked, row](index_t col) {
      REQUIRE(asked == 4 * row + col);
      return asked++;
    }};
  });
  CHECK(table.sum({1, 1, 2, 2}) == 5 + 6 + 9 + 10);
  CHECK(table.entries_for({3, 4}) == 4 * 5);
}

TEST_CASE("an empty grid has a table whose only sum is 0") {
  for (const auto& table : {prefix_sum_2d(grid<int>(0, 5)), prefix_sum_2d<int>()}) {
    CHECK(table.sum({0, 0, 0, table.cols()}) == 0);
    CHECK(table.sum_wrapped({-2, 3, 4, 5}) == 0);
    CHECK(std::isnan(table.mean({})));
    CHECK_THROWS_AS(table.sum({0, 0, 1, 1}), std::out_of_range);
  }
  CHECK(prefix_sum_2d(grid<int>(highest<index_t>, 0)).sum({0, 0, highest<index_t>, 0}) == 0);
}

TEST_CASE("a rectangle outside the grid is refused with its values") {
  const prefix_sum_2d table(grid<std::uint8_t>(4, 4));
  CHECK_THROWS_WITH(table.sum({3, 0, 2, 2}),
                    "gridalg: rect {row 3, col 0, 2x2} lies outside the 4x4 grid");
  constexpr index_t most = highest<index_t>;
  for (const rect& area : {rect{-1, 0, 1, 1},
                           {0, -1, 1, 1},
                           {0, 3, 1, 2},
                           {5, 0, 0, 0},
                           {most, most, most, most},
                           {1, 1, most, 1},
                           {1, 1, 1, most}}) {
    CAPTURE(area);
    CHECK_THROWS_AS(table.sum(area), std::out_of_range);
    CHECK_THROWS_AS(table.mean(area), std::out_of_range);
  }
  for (const rect& area : {rect{2, 2, -1, 1}, {2, 2, 1, -1}, {2, 2, -1, -1}}) {
    CAPTURE(area);
    CHECK_THROWS_AS(table.sum(area), std::invalid_argument);
    CHECK_THROWS_AS(table.sum_wrapped(area), std::invalid_argument);
  }
}

TEST_CASE("a table too large for any memory is refused") {
  const std::uint8_t value = 0;
  const auto column = grid_view(&value, highest<index_t>, 1, 0);
  CHECK_THROWS_AS(prefix_sum_2d(column), std::bad_alloc);
}

TEST_CASE("a wrapped sum is the sum over the repeated grid") {
  auto random = seeded(4);
  for (int trial = 0; trial < 300; ++trial) {
    const auto cells = random.grid<int>({random.between(1, 5), random.between(1, 5)}, -99, 99);
    const rect area{random.between(-20, 20), random.between(-20, 20), random.between(0, 17),
                    random.between(0, 17)};
    std::int64_t expected = 0;
    for (index_t r = area.row; r < area.row + area.rows; ++r) {
      for (index_t c = area.col; c < area.col + area.cols; ++c) {
        expected += cells((r + 60) % cells.rows(), (c + 60) % cells.cols());
      }
    }
    CAPTURE(cells, area);
    REQUIRE(prefix_sum_2d(cells).sum_wrapped(area) == expected);
    REQUIRE(prefix_sum_2d(as_money(cells)).sum_wrapped(area).cents == expected);
  }
}

TEST_CASE("a wrapped sum of any size throws only if it does not fit") {
  constexpr index_t most = highest<index_t>;
  constexpr std::int64_t top = highest<std::int64_t>;
  const prefix_sum_2d cancelling(grid<std::int64_t>{{top, -top}, {-top, top}});
  CHECK(cancelling.sum_wrapped({lowest<index_t>, most, most, most}) == -top);
  const prefix_sum_2d ones(grid<bool>{{true}});
  CHECK(ones.sum_wrapped({most, most, most, 1}) == most);
  CHECK_THROWS_AS(ones.sum_wrapped({0, 0, most, 2}), std::overflow_error);
  const prefix_sum_2d half(grid<std::uint64_t>{{std::uint64_t{1} << 63}});
  CHECK_THROWS_AS(half.sum_wrapped({0, 0, most / 2 + 1, most / 2 + 1}), std::overflow_error);
}

TEST_CASE("a table is the same through every layout") {
  auto random = seeded(5);
  const auto cells = random.grid<std::uint8_t>({150, 170}, 0, 255);
  const auto check = [&](const auto& view) {
    check_sums(prefix_sum_2d(view), grid<std::uint8_t>(view), rects_of(shape_of(view), random));
  };
  check(subgrid(cells, {3, 5, 100, 131}));
  check(grid_view(&cells(149, 0), 150, 170, -170));
  check(transposed(cells));
  check(channel(cells, 1, 2));
}

TEMPLATE_TEST_CASE("building a table reads nothing outside the cells", "", std::uint8_t,
                   std::int16_t, std::int32_t) {
  auto random = seeded(6);
  guarded_memory memory(2 * 130 * sizeof(TestType));
  on_each_vector_path([&] {
    for (index_t cols = 1; cols <= 130; ++cols) {
      const auto cells = random.grid<TestType>({2, cols}, 0, 99);
      check_sums(prefix_sum_2d(memory.at_end(cells)), cells, {bounds_of(cells)});
      check_sums(prefix_sum_2d(memory.at_start(cells)), cells, {bounds_of(cells)});
    }
  });
}

TEMPLATE_TEST_CASE("a table is the same for any number of threads", "[threads]", std::uint8_t,
                   std::int16_t, std::int64_t) {
  auto random = seeded(7);
  for (const shape size : {shape{701, 523}, {150'000, 2}, {3, 70'001}}) {
    const auto cells = random.grid<TestType>(size, lowest<TestType> / 9999, 99);
    for (const int threads : {2, 3, highest<int>}) {
      CAPTURE(threads);
      check_sums(prefix_sum_2d(cells, {.threads = threads}), cells, rects_of(size, random, 8));
    }
  }
}

TEST_CASE("many threads can read one table", "[threads]") {
  const prefix_sum_2d table(grid<std::uint16_t>(300, 300, 65535));
  std::int64_t theirs = 0;
  std::thread other([&] { theirs = table.sum({0, 0, 300, 300}); });
  const std::int64_t ours = table.sum({0, 0, 300, 300});
  other.join();
  CHECK(ours == std::int64_t{65535} * 300 * 300);
  CHECK(theirs == ours);
}

TEST_CASE("a table stays usable after a throw or a move") {
  const grid<int> cells{{1, 2}, {3, 4}};
  prefix_sum_2d table(cells);
  CHECK_THROWS_AS(table.assign(std::vector<std::vector<int>>{{1}, {2, 3}}), std::invalid_argument);
  CHECK_THROWS_AS(table.assign(grid<int>(), {.threads = 0}), std::invalid_argument);
  CHECK(table.sum({0, 0, 2, 2}) == 10);

  const auto refuse_four = [](int value) {
    return value == 4 ? throw std::range_error("4") : value;
  };
  CHECK_THROWS_AS(table.assign(transformed(cells, refuse_four)), std::range_error);
  check_sums(table, grid<int>(), {rect{}});

  table.assign(cells);
  const auto copy = table;
  const auto moved = std::move(table);
  check_sums(table, grid<int>(), {rect{}});  // NOLINT(bugprone-use-after-move)
  CHECK(copy.sum({1, 0, 1, 2}) == 7);
  CHECK(moved.sum({0, 1, 2, 1}) == 6);
}

namespace {

enum class vote { against = -1, in_favour = 1 };

class percent {
 public:
  explicit percent(int value) : value_(value) {}
  [[nodiscard]] double fraction() const { return value_ / 100.0; }

 private:
  int value_;
};

}  // namespace

template <>
struct gridalg::sum_traits<vote> {
  using sum_type = std::int8_t;
};

template <>
struct gridalg::sum_traits<percent> {
  using sum_type = double;
  static double to_sum(percent share) { return share.fraction(); }
};

TEST_CASE("users' types are summed through sum_traits") {
  auto random = seeded(8);
  const auto cents = random.grid<int>({400, 400}, -999, 999);
  const prefix_sum_2d table(as_money(cents), {.threads = 2});
  for (const rect& area : rects_of(shape_of(cents), random)) {
    REQUIRE(table.sum(area).cents == exact_sum(cents, area));
  }

  const prefix_sum_2d votes(grid<vote>(20, 20, vote::against));
  CHECK(votes.sum({0, 0, 8, 16}) == -128);
  CHECK_THROWS_AS(votes.sum({0, 0, 20, 20}), std::overflow_error);
  CHECK(prefix_sum_2d(grid<percent>(2, 3, percent(25))).mean({0, 1, 2, 2}) == 0.25);
}

// Hidden, since its table takes 9 GB.
TEST_CASE("a table of more than 2^31 cells is exact", "[.huge]") {
  constexpr index_t side = 47'000;
  auto random = seeded(9);
  const auto line = random.grid<std::uint8_t>({1, side}, 128, 255);
  const prefix_sum_2d table(grid_view(line.data(), side, side, 0), {.threads = 2});
  for (const rect& area : rects_of({side, side}, random, 1000)) {
    CAPTURE(area);
    REQUIRE(table.sum(area) == exact_sum(line, {0, area.col, 1, area.cols}) * area.rows);
  }
}
