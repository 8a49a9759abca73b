#include <array>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdint>
#include <gridalg/sums.hpp>
#include <memory>
#include <stdexcept>
#include <vector>
#include "sums/windows/naive.hpp"

using namespace gridalg;

namespace {

/// Owns memory, so that a leak shows, and its arithmetic can be made to throw.
struct money {
  std::shared_ptr<std::int64_t> cents = std::make_shared<std::int64_t>(0);
  static inline int additions_left = -1;

  money() = default;
  explicit money(std::int64_t amount) : cents(std::make_shared<std::int64_t>(amount)) {}
  explicit operator double() const { return static_cast<double>(*cents); }
  money operator-(const money& other) const { return money(*cents - *other.cents); }
  money operator+(const money& other) const {
    additions_left = std::max(additions_left - 1, -1);
    if (additions_left == 0) throw std::runtime_error("declined");
    return money(*cents + *other.cents);
  }
  bool operator==(const money& other) const { return *cents == *other.cents; }
  bool operator<(const money& other) const { return *cents < *other.cents; }
};

enum class grade : std::uint8_t { poor, fair, good };

template <class T>
grid<detail::tables::sum_of<T>> streamed(window_stream<T>& stream, const grid<T>& cells) {
  std::vector<detail::tables::sum_of<T>> sums;
  index_t rows = 0;
  for (index_t row = 0; row < cells.rows(); ++row) {
    const auto next = stream.push({&cells(row, 0), static_cast<std::size_t>(cells.cols())});
    sums.insert(sums.end(), next.begin(), next.end());
    rows += row >= stream.delay() ? 1 : 0;
  }
  const auto rest = stream.finish();
  sums.insert(sums.end(), rest.begin(), rest.end());
  REQUIRE(std::ssize(sums) == (rows + rest.rows()) * rest.cols());
  return grid<detail::tables::sum_of<T>>(grid_view(sums.data(), rows + rest.rows(), rest.cols()));
}

}  // namespace

template <>
struct gridalg::sum_traits<money> {
  using sum_type = money;
};

template <>
struct gridalg::sum_traits<grade> {
  using sum_type = std::int16_t;
  static sum_type to_sum(grade mark) { return static_cast<sum_type>(static_cast<int>(mark) + 1); }
};

TEMPLATE_TEST_CASE("every layout gives the windows of a copy", "", std::uint8_t, float) {
  const auto cells = support::seeded(1).grid<TestType>({40, 90}, 0, 9);
  const auto check = [](const auto& view) {
    for (const border rule : {border::valid, border::reflect_101, border::wrap}) {
      const window_options<TestType> options{.border = rule, .region = rect{1, 1, 12, 14}};
      CHECK(window_sums(view, {18, 6}, options) == window_sums(grid(view), {18, 6}, options));
    }
  };
  check(subgrid(cells, {3, 5, 30, 70}));
  check(grid_view(&cells(39, 0), 40, 90, -90));
  check(transposed(cells));
  check(channel(cells, 2, 3));
}

TEST_CASE("an empty grid has no windows") {
  const grid<std::uint8_t> cells(0, 5);
  CHECK(shape_of(window_sums(cells, {1, 2})) == shape{0, 4});
  CHECK(shape_of(window_sums(cells, {3, 3}, {.border = border::wrap})) == shape{0, 5});
  CHECK_THROWS_WITH(max_window(cells, {1, 1}), "gridalg: no 1x1 window fits in the 0x5 grid");
  CHECK_THROWS_AS(max_window(cells, {1, 1}, {.border = border::wrap}), std::invalid_argument);
}

TEMPLATE_TEST_CASE("the output is the same for any number of threads", "[threads]", std::uint8_t,
                   float) {
  auto cells = support::seeded(2).grid<TestType>({1003, 400}, 0, 1);
  if constexpr (std::is_floating_point_v<TestType>) {
    for (float& value : cells) value = std::exp(40 * value);
  }
  for (const shape window : {shape{1, 2}, shape{37, 20}}) {
    window_options<TestType> options{.border = border::reflect_101};
    const auto sums = window_sums(cells, window, options);
    const auto variances = window_variances(cells, window, options);
    const auto greatest = max_window(cells, window, options);
    for (const int threads : {2, 5, detail::highest<int>}) {
      options.threads = threads;
      CHECK(window_sums(cells, window, options) == sums);
      CHECK(window_variances(cells, window, options) == variances);
      CHECK(max_window(cells, window, options) == greatest);
    }
  }
}

TEST_CASE("users' number types give the windows of the numbers that they hold") {
  auto random = support::seeded(3);
  const auto as_money = [](std::int64_t cents) { return money(cents); };
  for (int round = 0; round < 50; ++round) {
    const auto [numbers, window, plain, form, ignored] =
        naive::random_case<std::int64_t>(random, -50, 50);
    const grid cells(transformed(numbers, as_money));
    window_options<money> options{.border = plain.border, .region = plain.region};
    if (plain.no_data.value()) options.no_data = money(*plain.no_data.value());
    CAPTURE(round);
    const auto means = window_means(numbers, window, plain);
    REQUIRE(window_sums(cells, window, options) ==
            grid(transformed(window_sums(numbers, window, plain), as_money)));
    REQUIRE(naive::close(window_means(cells, window, options), means));
    REQUIRE(naive::close(window_variances(cells, window, options),
                         window_variances(numbers, window, plain), 1e-12));
    if (means.empty() || std::isnan(means(0, 0))) continue;
    REQUIRE(max_window(cells, window, options).where == max_window(numbers, window, plain).where);
  }
}

TEST_CASE("a cell is summed as its traits say, and an absent one as nothing") {
  const grid<grade> cells{{grade::poor, grade::good, grade::fair}};
  CHECK(window_sums(cells, {1, 2}) == grid<std::int16_t>{{4, 5}});
  CHECK_THROWS_AS(max_window(grid(200, 200, grade::poor), {200, 200}), std::overflow_error);
  CHECK(window_means(cells, {1, 2}, {.no_data = grade::good}) == grid<double>{{1, 2}});
}

TEMPLATE_TEST_CASE("a stream gives the rows of window_sums, bit for bit", "", std::uint8_t, float) {
  auto random = support::seeded(4);
  for (int round = 0; round < 400; ++round) {
    auto given = naive::random_case<TestType>(random, 0, 255);
    if (given.options.border == border::wrap) continue;
    given.options.region.reset();
    INFO(given.text());
    CAPTURE(given.cells);
    const auto wanted = window_sums(given.cells, given.window, given.options);
    window_stream<TestType> stream(given.cells.cols(), given.window,
                                   {given.options.border, given.options.no_data});
    REQUIRE(streamed(stream, given.cells) == wanted);
    REQUIRE(streamed(stream, given.cells) == wanted);
  }
}

TEST_CASE("a stream refuses what it cannot do, and goes on after an error") {
  CHECK_THROWS_AS(window_stream<float>(5, {3, 3}, {.border = border::wrap}), std::invalid_argument);
  CHECK_THROWS_AS(window_stream<float>(-1, {3, 3}), std::invalid_argument);
  CHECK_THROWS_AS(window_stream<float>(5, {detail::lowest<index_t>, 3}), std::invalid_argument);

  using row = std::vector<std::int64_t>;
  window_stream<std::int64_t> first(1, {2, 1});
  CHECK(first.push(row{detail::highest<std::int64_t>}).empty());
  CHECK_THROWS_AS(first.push(row{1, 2}), std::invalid_argument);
  CHECK_THROWS_AS(first.push(row{1}), std::overflow_error);
  CHECK(first.push(row{2})[0] == 3);
  auto second = std::move(first);
  CHECK(second.push(row{5})[0] == 7);
}

TEST_CASE("a number type that throws leaves a stream usable") {
  const std::vector row(4, money(1));
  for (int additions = 1; additions <= 8; ++additions) {
    window_stream<money> stream(4, {2, 2});
    CHECK(stream.push(row).empty());
    money::additions_left = additions;
    CHECK_THROWS_AS(stream.push(row), std::runtime_error);
    CHECK(stream.push(row)[2] == money(4));
  }
}

TEMPLATE_TEST_CASE("a tall and narrow grid gives what it gives a row at a time", "", std::uint8_t,
                   double) {
  using T = TestType;
  auto random = support::seeded(9);
  for (int round = 0; round < 42; ++round) {
    auto cells = random.grid<T>({random.between(300, 3000), random.between(1, 6)}, 0, 3);
    const shape window{random.between(1, round % 2 == 0 ? 9 : 70), random.between(1, cells.cols())};
    window_options<T> options{.border = naive::borders[static_cast<std::size_t>(round % 7)]};
    CAPTURE(shape_of(cells), window, round);
    const auto sums = window_sums(cells, window, options);
    const auto variances = window_variances(cells, window, options);
    const auto greatest = max_window(cells, window, options);
    std::optional<window_sum<sum_t<grid<T>>>> first_greatest;
    for (index_t row = 0; row < sums.rows(); row += 50) {
      const rect part{row, 0, std::min<index_t>(50, sums.rows() - row), sums.cols()};
      options.region = part;
      REQUIRE(window_sums(cells, window, options) == grid(subgrid(sums, part)));
      REQUIRE(window_variances(cells, window, options) == grid(subgrid(variances, part)));
      const auto here = max_window(cells, window, options);
      if (!first_greatest || here.sum > first_greatest->sum) first_greatest = here;
    }
    REQUIRE(greatest == first_greatest);

    options.region = std::nullopt;
    std::vector nested(static_cast<std::size_t>(sums.rows()),
                       std::vector<double>(static_cast<std::size_t>(sums.cols())));
    window_sums_into(nested, cells, window, options);
    REQUIRE(grid(nested) == grid<double>(sums));
    if constexpr (std::is_same_v<T, double>) {
      window_sums_into(subgrid(cells, bounds_of(sums)), cells, window, options);
      REQUIRE(grid(subgrid(cells, bounds_of(sums))) == sums);
    }
  }
}

TEMPLATE_TEST_CASE("a tall and narrow grid may be lazy or have voids, and give the same", "",
                   std::uint8_t, double) {
  using T = TestType;
  auto random = support::seeded(19);
  for (int round = 0; round < 28; ++round) {
    const auto cells = random.grid<T>(
        {round == 0 ? 130'000 : random.between(300, 1500), random.between(1, 5)}, 0, 3);
    const auto lazy = transformed(cells, [](T value) { return value; });
    const auto ignored = random.mask(shape_of(cells), 0.3);
    const shape window{random.between(1, 9), random.between(1, cells.cols())};
    window_options<T> options{.border = naive::borders[static_cast<std::size_t>(round % 7)],
                              .min_count = round % 3,
                              .fill = 99};
    if (round % 4 == 1) options.no_data = T{2};
    if (round % 4 == 2) options.ignore = ignored;
    CAPTURE(shape_of(cells), window, round);
    const auto check = [&](const auto& statistic) {
      auto some = options;
      const auto all = statistic(some);
      for (index_t row = 0; row < all.rows(); row += 100) {
        some.region = rect{row, 0, std::min<index_t>(100, all.rows() - row), all.cols()};
        if (statistic(some) != grid(subgrid(all, *some.region))) FAIL("row " << row);
      }
    };
    check([&](const auto& given) { return window_means(lazy, window, given); });
    check([&](const auto& given) { return window_minima(lazy, window, given); });
    check([&](const auto& given) { return window_counts(cells, window, given); });
    check([&](const auto& given) { return window_covariances(cells, cells, window, given); });
    options.min_count = 1;
    const auto heaviest = top_windows(lazy, window, 1, options);
    REQUIRE(heaviest.at(0) == max_window(lazy, window, options));
    const auto sums = window_sums(
        cells, window, {options.border, options.no_data, {}, 1, {}, {1, 1}, options.ignore});
    REQUIRE(heaviest[0].sum == *std::max_element(sums.begin(), sums.end()));
  }
}

TEST_CASE("a sum that does not fit is named in a tall and narrow grid") {
  grid<std::uint8_t> cells(5000, 2, 1);
  cells(3456, 1) = 255;
  auto out = cells;
  CHECK_THROWS_WITH(window_sums_into(out, cells, {2, 1}, {.border = border::zero}),
                    Catch::Matchers::ContainsSubstring("{row 3455, col 1, 2x1} is 256"));
}
