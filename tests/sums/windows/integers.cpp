#include <array>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdint>
#include <gridalg/sums.hpp>
#include <numeric>
#include "simd/guarded_memory.hpp"
#include "sums/windows/naive.hpp"
#include "support/vector_paths.hpp"

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;
using detail::highest;
using detail::lowest;

namespace {

template <class T>
detail::tables::sum_of<T> exact_sum(const std::vector<T>& values) {
  return std::accumulate(values.begin(), values.end(), detail::tables::sum_of<T>{});
}

template <class T>
double mean(const std::vector<T>& values) {
  if (values.empty()) return NAN;
  return detail::quotient_as_double(exact_sum(values), values.size());
}

template <class T>
void expect_statistics(const naive::window_case<T>& given) {
  const auto sums = given.each_window(exact_sum<T>);
  const auto means = given.each_window(mean<T>);
  const auto variances = given.each_window(naive::variance<T>);
  const auto widest_variances = window_variances(given.cells, given.window, given.options);
  EXPECT(naive::close(widest_variances, variances, 1e-13));
  support::on_each_vector_path([&] {
    EXPECT(window_sums(given.cells, given.window, given.options) == sums);
    EXPECT(naive::close(window_means(given.cells, given.window, given.options), means));
    EXPECT(
        naive::close(window_variances(given.cells, given.window, given.options), widest_variances));
  });
  naive::check_search(given, sums);
}

template <class T>
void check_statistics(const naive::window_case<T>& given) {
  given.check(expect_statistics<T>);
}

using wide = detail::wide_int<4>;

/// Whether no integer is nearer to top / bottom, nor an even one as near.
bool is_nearest(const wide& quotient, const wide& top, const wide& bottom) {
  const wide error = (quotient * bottom - top) * 2;
  const wide size = error.negative() ? -error : error;
  return size < bottom || (size == bottom && static_cast<int>(quotient) % 2 == 0);
}

/// Out must hold every mean and variance, and every window must count a cell.
template <class Out, class T>
void expect_nearest_moments(const naive::window_case<T>& given) {
  grid<Out> means(given.region().rows, given.region().cols);
  grid<Out> variances = means;
  window_moments_into(means, variances, given.cells, given.window, given.options);
  for (index_t i = 0; i < means.rows() * means.cols(); ++i) {
    wide count{};
    wide total{};
    wide squares{};
    for (const T value : given.values_at(i / means.cols(), i % means.cols())) {
      count += 1;
      total += value;
      squares += wide(value) * value;
    }
    EXPECT(is_nearest(means.data()[i], total, count));
    EXPECT(is_nearest(variances.data()[i], count * squares - total * total, count * count));
  }
}

}  // namespace

TEST_CASE("windows agree with the naive ones for every small grid, window and border") {
  auto random = support::seeded(1);
  for (index_t size = 0; size < 4 * 4; ++size) {
    const auto cells = random.grid<std::uint8_t>({size / 4, size % 4}, 0, 3);
    for (index_t window = 0; window < 9 * 9; ++window) {
      for (const border rule : naive::borders) {
        check_statistics<std::uint8_t>({cells, {window / 9 + 1, window % 9 + 1}, {.border = rule}});
      }
    }
  }
}

TEMPLATE_TEST_CASE("windows of random integers agree with the naive ones", "", bool, std::uint8_t,
                   std::int8_t, std::uint16_t, std::int16_t, std::uint32_t, std::int32_t,
                   std::uint64_t, std::int64_t) {
  using T = TestType;
  constexpr T room = sizeof(T) == 8 ? static_cast<T>(1 << 16) : T{1};
  auto random = support::seeded(2);
  for (int round = 0; round < 100; ++round) {
    const auto low = static_cast<T>(lowest<T> / room);
    const auto high = static_cast<T>(highest<T> / room);
    check_statistics(
        naive::random_case<T>(random, round % 4 == 0 ? static_cast<T>(high - 1) : low, high));
  }
}

TEMPLATE_TEST_CASE("extreme cells are exact on both sides of each change of lanes", "",
                   std::uint8_t, std::int8_t, std::uint16_t, std::int16_t) {
  using T = TestType;
  constexpr T value = std::is_signed_v<T> ? lowest<T> : highest<T>;
  const index_t size = std::abs(index_t{value});
  for (const index_t fits :
       {0x7fff / size, 0xffff / size, 0x7fff'ffff / size, 0x7fff'ffff / (size * size)}) {
    for (const index_t area : {std::max<index_t>(fits, 1), fits + 1, fits + 2}) {
      CAPTURE(area);
      const grid<T> cells(1, area, value);
      REQUIRE(window_sums(cells, {1, area})(0, 0) == area * value);
      if (area > 1'000'000) continue;
      REQUIRE(max_window(cells, {1, area}).sum == area * value);
      REQUIRE(window_variances(cells, {1, area})(0, 0) == 0);
    }
  }
}

TEMPLATE_TEST_CASE("extreme cells are exact in a window of any size", "", std::uint8_t,
                   std::uint32_t, std::int32_t) {
  using T = TestType;
  const window_options<T> options{.border = border::wrap};
  const grid<T> cells(2, 3, highest<T>);
  const grid<T> apart{{lowest<T>, highest<T>}};
  const double half_range = (static_cast<double>(highest<T>) - lowest<T>) / 2;
  for (int bits = 1; bits < 63; ++bits) {
    const index_t area = index_t{1} << bits;
    CAPTURE(area);
    std::int64_t total = 0;
    if (detail::multiply_overflows<std::int64_t>(area, highest<T>, total)) {
      REQUIRE_THROWS_AS(window_sums(cells, {area, 1}, options), std::overflow_error);
    } else {
      REQUIRE(window_sums(cells, {area, 1}, options) == grid<std::int64_t>(2, 3, total));
      REQUIRE(max_window(cells, {1, area}, options).sum == total);
    }
    REQUIRE(naive::close(window_variances(apart, {1, area}, options),
                         grid<double>(1, 2, half_range * half_range), 1e-15));
  }
}

TEST_CASE("the variance of nearly equal cells keeps its digits in a large window") {
  const std::array<std::uint16_t, 3> row{65535, 65535, 65534};
  for (const index_t rows : {100, 341, 342, 1001, 10'001, 349'001, 1'400'001}) {
    CAPTURE(rows);
    CHECK(naive::close(window_variances(grid_view(row.data(), rows, 3, 0), {rows, 3}), {{2.0 / 9}},
                       1e-15));
  }
  constexpr std::int64_t top = highest<std::int64_t>;
  CHECK(window_variances(grid<std::int64_t>{{top, top - 1, top - 2}}, {1, 3})(0, 0) == 2.0 / 3);
}

TEMPLATE_TEST_CASE("one large cell anywhere among small ones is summed exactly", "", std::int32_t,
                   std::uint32_t, std::int64_t, std::uint64_t) {
  using T = TestType;
  auto random = support::seeded(5);
  for (int round = 0; round < 150; ++round) {
    auto given = naive::random_case<T>(random, std::is_signed_v<T> ? static_cast<T>(-9) : 0, 9);
    given.cells.data()[random.between(0, given.cells.rows() * given.cells.cols() - 1)] =
        static_cast<T>((round % 2 == 0 ? highest<T> : lowest<T>) >> (sizeof(T) == 8 ? 12 : 0));
    check_statistics(given);
  }
}

TEST_CASE("equal 64-bit cells are their own mean") {
  for (const std::int64_t value : {std::int64_t{1'700'000'000'000'000'001}, highest<std::int64_t>,
                                   lowest<std::int64_t>, (std::int64_t{1} << 53) + 1}) {
    const grid<std::int64_t> cells(4, 20, value);
    grid<std::int64_t> means(4, 20);
    window_means_into(means, cells, {3, 3}, {.border = border::shrink});
    CHECK(means == cells);
    CHECK(window_means(cells, {3, 7})(0, 0) == static_cast<double>(value));
  }
  grid<std::int64_t> none(1, 1);
  window_means_into(none, grid<std::int64_t>{{highest<std::int64_t>, -7}}, {1, 1},
                    {.no_data = -7, .region = rect{0, 1, 1, 1}});
  CHECK(none(0, 0) == -7);
  CHECK_THROWS_AS(window_means_into(none, grid<std::uint64_t>{{highest<std::uint64_t>}}, {1, 1}),
                  std::overflow_error);
}

TEMPLATE_TEST_CASE("means and variances into integers are the nearest, ties to even", "",
                   std::uint16_t, std::int32_t, std::int64_t) {
  using T = TestType;
  auto random = support::seeded(6);
  for (int round = 0; round < 150; ++round) {
    const auto top = static_cast<T>(highest<T> >> random.between<int>(0, 4 * sizeof(T)));
    const auto spread =
        static_cast<T>(std::min<std::int64_t>(top, highest<int>) >> random.between(0, 14));
    auto given = naive::random_case<T>(random, static_cast<T>(top - spread), top);
    given.options.no_data = std::nullopt;
    if (given.options.border == border::zero) given.options.border = border::shrink;
    given.check(expect_nearest_moments<std::int64_t, T>);
  }
}

TEST_CASE("variances into integers are the nearest where sums are too long for one division") {
  auto random = support::seeded(7);
  support::on_each_vector_path([&] {
    for (int round = 0; round < 10; ++round) {
      const auto low = random.between<std::uint16_t>(0, 65534);
      naive::window_case<std::uint16_t>{
          random.grid<std::uint16_t>({42, 50}, low, 65535), {40, 40}, {}}
          .check(expect_nearest_moments<std::int64_t, std::uint16_t>);
    }
    // Repeated, these have the variances 0.5 and 1.5.
    for (const auto& [period, nearest] :
         {std::pair{std::array<std::uint16_t, 4>{65000, 65001, 65001, 65002}, 0},
          {{65000, 65000, 65001, 65003}, 2}}) {
      grid<std::int64_t> variance(1, 1);
      window_variances_into(variance, grid<std::uint16_t>(grid_view(period.data(), 777, 4, 0)),
                            {777, 4});
      CHECK(variance(0, 0) == nearest);
    }
  });
  grid<std::int64_t> variance(1, 1);
  window_variances_into(variance, grid<int>{{0, 2'000'000'002}}, {1, 2});
  CHECK(variance(0, 0) == 1'000'000'002'000'000'001);
}

TEST_CASE("64-bit cells of any magnitude never wrap") {
  for (int bits = 56; bits < 63; ++bits) {
    for (const std::int64_t value : {(std::int64_t{1} << bits) - 1, -(std::int64_t{1} << bits)}) {
      for (const index_t cols : {2, 7, 8, 9, 16, 17}) {
        for (const index_t rows : {1, 2}) {
          grid<std::int64_t> cells(rows, cols, 0);
          std::fill_n(&cells(rows - 1, 0), cols, value);
          CHECK(window_means(cells, {1, cols})(rows - 1, 0) == static_cast<double>(value));
        }
      }
    }
  }
}

TEMPLATE_TEST_CASE("every sum of short cells rounds to the nearest mean", "", std::uint8_t,
                   std::int8_t, std::uint16_t, std::int16_t) {
  using T = TestType;
  // Each way of dividing, on both sides of where it ends.
  std::vector<index_t> counts{63, 64, 65, 255, 256, 257, 258, 1023, 16383, 16385, 32767};
  for (index_t count = 1; count < 256; count += sizeof(T) == 1 ? 1 : 13) counts.push_back(count);
  for (const index_t count : counts) {
    CAPTURE(count);
    // A staircase: each window's sum is one more than the last. The ends matter most.
    std::vector<T> steps;
    for (int value = lowest<T>; value <= highest<T>; ++value) {
      if (value < lowest<T> + 3 || value > highest<T> - 3 || (sizeof(T) == 1 && count < 300)) {
        steps.insert(steps.end(), static_cast<std::size_t>(count), static_cast<T>(value));
      }
    }
    const grid_view cells(steps.data(), 1, std::ssize(steps));
    const grid<T> wanted(transformed(window_sums(cells, {1, count}), [&](std::int64_t total) {
      return std::nearbyint(static_cast<double>(total) / static_cast<double>(count));
    }));
    grid<T> means(shape_of(wanted));
    support::on_each_vector_path([&] {
      window_means_into(means, cells, {1, count});
      REQUIRE(means == wanted);
    });
  }
}

TEMPLATE_TEST_CASE("means and variances into floats are the doubles, rounded once more", "",
                   std::uint8_t, std::int16_t) {
  using T = TestType;
  auto random = support::seeded(8);
  for (int round = 0; round < 100; ++round) {
    auto given = naive::random_case<T>(random, lowest<T>, highest<T>);
    if (round % 10 == 0)
      given = {random.grid<T>({99, 120}, lowest<T>, highest<T>), {round + 1, 89}, {}};
    given.check([](const naive::window_case<T>& tried) {
      const auto rounded = [](const auto& values) { return grid<double>(grid<float>(values)); };
      const auto means = rounded(window_means(tried.cells, tried.window, tried.options));
      const auto variances = window_variances(tried.cells, tried.window, tried.options);
      grid<float> float_means(shape_of(means));
      auto float_variances = float_means;
      window_moments_into(float_means, float_variances, tried.cells, tried.window, tried.options);
      EXPECT(naive::close(grid<double>(float_means), means));
      // A variance halfway between two floats may become either.
      const auto error = [](double got, double wanted) { return std::abs(got - wanted); };
      EXPECT(naive::close(grid(transformed(float_variances, variances, error)),
                          grid(transformed(rounded(variances), variances, error))));
    });
  }
}

TEST_CASE("sums do not overflow on the way") {
  CHECK(window_variances(grid<std::uint8_t>(200, 200, 255), {200, 200})(0, 0) == 0);
  CHECK(window_sums(grid<std::uint8_t>(5000, 5000, 255), {5000, 5000})(0, 0) == 6'375'000'000);
  CHECK(window_sums(grid<int>{{2'000'000'000, 2'000'000'000}}, {1, 2})(0, 0) == 4'000'000'000);
  CHECK(window_sums(grid<std::int8_t>{{-128, -128}}, {1, 2})(0, 0) == -256);
  const auto sides = window_sums(grid<std::uint8_t>{{1, 2}}, {1, 1});
  CHECK(sides(0, 0) - sides(0, 1) == -1);
  CHECK(window_means(grid<bool>{{true, false, false}}, {1, 3})(0, 0) == 1.0 / 3);
}

TEST_CASE("a 64-bit sum throws only if the result itself does not fit") {
  constexpr std::int64_t top = highest<std::int64_t>;
  const grid<std::int64_t> cells{{top, 1, -5}};
  CHECK(window_sums(cells, {1, 3})(0, 0) == top - 4);
  CHECK_THROWS_AS(window_sums(cells, {1, 2}), std::overflow_error);
  CHECK(window_sums(cells, {1, 2}, {.region = rect{0, 1, 1, 1}})(0, 0) == -4);
  CHECK(min_window(cells, {1, 2}).sum == -4);
  CHECK_THROWS_AS(max_window(cells, {1, 2}), std::overflow_error);
  CHECK(window_means(cells, {1, 2})(0, 0) == 0x1p62);
  const grid<std::uint64_t> large{{highest<std::uint64_t>, 0, 1}};
  CHECK(max_window(large, {1, 2}).sum == highest<std::uint64_t>);
  CHECK_THROWS_WITH(window_sums(large, {1, 3}), ContainsSubstring("{row 0, col 0, 1x3}"));
}

TEST_CASE("a window far larger than the grid costs no more than the grid") {
  const grid<int> cells{{1, 2, 3}};
  constexpr index_t many = 1'200'000'000'000'000;
  const auto sums = [&](index_t width, border rule) {
    return window_sums(cells, {1, width}, {.border = rule});
  };
  CHECK(sums(9, border::wrap) == grid<std::int64_t>{{18, 18, 18}});
  CHECK(sums(many, border::wrap) == grid<std::int64_t>(1, 3, 2 * many));
  CHECK(sums(many, border::symmetric) == grid<std::int64_t>(1, 3, 2 * many));
  CHECK(sums(many, border::reflect_101) == grid<std::int64_t>(1, 3, 2 * many));
  CHECK(sums(many, border::replicate) ==
        grid<std::int64_t>{{2 * many - 3, 2 * many - 1, 2 * many + 1}});
  CHECK(sums(many, border::zero) == grid<std::int64_t>(1, 3, 6));
  CHECK(window_means(cells, {1, many}, {.border = border::replicate, .no_data = 3})(0, 0) ==
        (6e14 + 3) / (6e14 + 2));
  const shape largest{highest<index_t>, highest<index_t>};
  CHECK(window_means(cells, largest, {.border = border::shrink}) == grid<double>(1, 3, 2));
  CHECK(window_sums(cells, largest).empty());
  CHECK_THROWS_AS(window_sums(cells, largest, {.border = border::wrap}), std::invalid_argument);
}

TEST_CASE("a very wide grid has no seams, and its ties go to the first window in row order") {
  auto cells = support::seeded(4).grid<std::uint8_t>({3, 40'000}, 1, 9);
  cells(2, 5) = cells(0, 20'000) = cells(0, 39'000) = 255;
  cells(1, 5) = cells(1, 20'000) = 0;
  check_statistics<std::uint8_t>({cells, {1, 1}, {}});
  check_statistics<std::uint8_t>({cells, {2, 5}, {.border = border::wrap}});
}

TEST_CASE("no_data that no cell can equal marks none") {
  const grid<std::uint8_t> cells{{241, 255, 0, 2}};
  const auto mean_without = [&](auto mark) {
    return window_means(cells, {1, 4}, {.no_data = mark})(0, 0);
  };
  CHECK(mean_without(-9999) == 124.5);
  CHECK(mean_without(std::int8_t{-1}) == 124.5);
  CHECK(mean_without(256.0) == 124.5);
  CHECK(mean_without(2.5) == 124.5);
  CHECK(mean_without(std::nan("")) == 124.5);
  CHECK(mean_without(std::optional<int>()) == 124.5);
  enum legacy { missing = 0x1ff };
  CHECK(mean_without(missing) == 124.5);
  CHECK(mean_without(255.0) == 81);
  CHECK(mean_without(std::optional<int>(0)) == 166);
}

TEMPLATE_TEST_CASE("no window call reads outside the cells", "", std::uint8_t, std::int16_t,
                   std::int32_t) {
  auto random = support::seeded(3);
  support::guarded_memory memory(4096);
  support::on_each_vector_path([&] {
    for (index_t cols = 1; cols <= 130; ++cols) {
      const auto cells = random.grid<TestType>({3, cols}, 0, 100);
      const window_options<TestType> options{.border = border::reflect_101};
      const auto wanted = window_variances(cells, {2, 3}, options);
      REQUIRE(window_variances(memory.at_end(cells), {2, 3}, options) == wanted);
      REQUIRE(window_sums(memory.at_end(cells), {2, 1}) == window_sums(cells, {2, 1}));
      REQUIRE(window_variances(memory.at_start(cells), {2, 3}, options) == wanted);
    }
  });
}
