#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <gridalg/sums.hpp>
#include <limits>
#include "simd/guarded_memory.hpp"
#include "sums/windows/naive.hpp"
#include "support/vector_paths.hpp"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

using namespace gridalg;
using naive::close;

namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

template <class T>
double sum(const std::vector<T>& values) {
  long double total = 0;
  for (const T value : values) total += value;
  return static_cast<double>(total);
}

template <class T>
double magnitudes(const std::vector<T>& values) {
  double total = 0;
  for (const T value : values) total += std::abs(value);
  return total;
}

template <class T>
grid<double> per_cell(const naive::window_case<T>& given, double (*total)(const std::vector<T>&)) {
  return given.each_window([&](const std::vector<T>& values) {
    return total(values) / static_cast<double>(values.size());
  });
}

/// Mostly ordinary cells, perhaps far from zero, and a few that would spoil a running sum.
template <class T>
naive::window_case<T> awkward_case(support::random_source& random) {
  const T centre = random.chance(0.3) ? 1e6 : 0;
  auto made = naive::random_case<T>(random, centre - 1, centre + 1);
  const std::array<double, 5> spoilers{not_a_number, infinity, -infinity, -3.4e38, 1e20};
  for (index_t left = random.between(-1, 2); left > 0; --left) {
    made.cells.data()[random.between(0, made.cells.rows() * made.cells.cols() - 1)] =
        static_cast<T>(spoilers[random.between<std::size_t>(0, spoilers.size() - 1)]);
  }
  if (random.chance(0.1)) made.options.no_data = not_a_number;
  return made;
}

}  // namespace

TEMPLATE_TEST_CASE("each window of floats is accurate relative to its own cells", "", float,
                   double) {
  using T = TestType;
  auto random = support::seeded(1);
  for (int round = 0; round < 400; ++round) {
    awkward_case<T>(random).check([](const naive::window_case<T>& given) {
      const auto sums = given.each_window(sum<T>);
      const auto scales = given.each_window(magnitudes<T>);
      const auto means = per_cell(given, sum<T>);
      const auto mean_scales = per_cell(given, magnitudes<T>);
      const auto variances = given.each_window(naive::variance<T>);
      support::on_each_vector_path([&] {
        EXPECT(close(window_sums(given.cells, given.window, given.options), sums, 1e-14, scales));
        EXPECT(close(window_means(given.cells, given.window, given.options), means, 1e-14,
                     mean_scales));
        EXPECT(close(window_variances(given.cells, given.window, given.options), variances, 1e-10));
      });
    });
  }
}

TEMPLATE_TEST_CASE("a region of floats equals that part of the whole, bit for bit", "", float,
                   double) {
  auto random = support::seeded(2);
  support::on_each_vector_path([&] {
    for (int round = 0; round < 60; ++round) {
      auto cells = random.grid<TestType>({random.between(1, 90), random.between(1, 120)}, -1, 1);
      for (auto& value : cells) value = std::ldexp(value, random.between<int>(-30, 30));
      const shape window{random.between(1, 70), random.between(1, 70)};
      window_options<TestType> options{.border =
                                           naive::borders[static_cast<std::size_t>(round % 7)]};
      const auto sums = window_sums(cells, window, options);
      const auto variances = window_variances(cells, window, options);
      for (int tile = 0; tile < 4; ++tile) {
        const rect region = random.rect(shape_of(sums));
        CAPTURE(round, window, region);
        options.region = region;
        REQUIRE(window_sums(cells, window, options) == grid(subgrid(sums, region)));
        REQUIRE(window_variances(cells, window, options) == grid(subgrid(variances, region)));
      }
    }
  });
}

TEST_CASE("floats give the bits of doubles, wherever their running sums stop being exact") {
  auto random = support::seeded(6);
  const std::array spoilers{0x1p-30F, 0x1.000002p-12F, 0x1p40F, 0x1p-149F, -0.0F, INFINITY, NAN};
  for (int round = 0; round < 200; ++round) {
    // Full mantissas, whose sums just fit or just do not.
    auto cells = random.grid<float>({random.between(1, 60), random.between(1, 70)}, 1, 2);
    const int span = random.between<int>(17, 29);
    for (float& value : cells) value = random.chance(0.1) ? std::ldexp(value, -span) : value;
    if (round % 2 == 0) {
      if (round % 4 == 0) std::fill(cells.begin(), cells.end(), round % 8 == 0 ? -0.0F : 1.5F);
      cells.data()[random.between(0, cells.rows() * cells.cols() - 1)] =
          spoilers[random.between<std::size_t>(0, spoilers.size() - 1)];
    }
    const shape window{random.between(1, 33), random.between(1, 33)};
    const border rule = naive::borders[static_cast<std::size_t>(round % 7)];
    CAPTURE(round, window, span);
    const auto bits = [](const grid<double>& sums) {
      return grid(
          transformed(sums, [](double sum) { return std::isnan(sum) ? 1 : detail::bits_of(sum); }));
    };
    const auto wanted = bits(window_sums(grid<double>(cells), window, {.border = rule}));
    support::on_each_vector_path(
        [&] { REQUIRE(bits(window_sums(cells, window, {.border = rule})) == wanted); });
  }
}

TEMPLATE_TEST_CASE("long windows of floats are accurate, and the same in a region", "", float,
                   double) {
  using T = TestType;
  auto random = support::seeded(7);
  for (int round = 0; round < 28; ++round) {
    naive::window_case<T> given{random.grid<T>({3, 700}, 1e6 - 1, 1e6 + 1),
                                {2, random.between(190, 690)},
                                {.border = naive::borders[static_cast<std::size_t>(round % 7)]}};
    given.cells(0, 0) = static_cast<T>(1e-9);  // so that no sum is exact
    if (round % 4 == 0) given.options.no_data = given.cells(1, 300);
    const auto sums = window_sums(given.cells, given.window, given.options);
    const auto variances = window_variances(given.cells, given.window, given.options);
    const rect region = random.rect(shape_of(sums));
    given.options.region = region;
    INFO(given.text());
    REQUIRE(window_sums(given.cells, given.window, given.options) == grid(subgrid(sums, region)));
    REQUIRE(window_variances(given.cells, given.window, given.options) ==
            grid(subgrid(variances, region)));
    REQUIRE(close(grid(subgrid(sums, region)), given.each_window(sum<T>), 1e-14));
    REQUIRE(close(grid(subgrid(variances, region)), given.each_window(naive::variance<T>), 1e-10));
  }
}

TEST_CASE("the variance of floats that differ in their last bit is right in a window of any size") {
  for (const index_t side : {2, 100, 1024, 1026}) {
    CAPTURE(side);
    grid<float> cells(side, side, 0x1.fffffep20F);
    CHECK(window_variances(cells, {side, side})(0, 0) == 0);
    std::fill_n(cells.data(), side * side / 2, 0x1.fffffcp20F);
    CHECK(close(window_variances(cells, {side, side}), {{0x1p-8}}, 1e-12));
  }
}

TEST_CASE("a very wide grid of floats has no seams") {
  const naive::window_case<float> given{
      support::seeded(5).grid<float>({2, 5000}, 0, 1), {2, 21}, {.border = border::wrap}};
  CHECK(close(window_sums(given.cells, given.window, given.options), given.each_window(sum<float>),
              1e-14));
}

TEST_CASE("the extreme window of floats is the first extreme of the sums that are not NaN") {
  auto random = support::seeded(3);
  for (int round = 0; round < 300; ++round) {
    auto given = awkward_case<float>(random);
    for (float& value : given.cells) value = given.absent(value) ? value : std::round(value);
    given.check([](const naive::window_case<float>& tried) {
      naive::check_search(tried, window_sums(tried.cells, tried.window, tried.options));
    });
  }
}

TEST_CASE("a cell touches only the windows that hold it") {
  CHECK(window_sums(grid<double>{{1e20, 1, 2, 3}}, {1, 3})(0, 1) == 6);
  CHECK(window_sums(grid<float>{{0.1F, 0.7F, 0.3F, 0, 0, 0}}, {1, 3})(0, 3) == 0);
  CHECK(close(window_sums(grid<double>{{not_a_number, 1, 2, 3}}, {1, 2}), {{not_a_number, 3, 5}}));
  CHECK(close(window_sums(grid<double>{{infinity, -infinity, 1, 1}}, {1, 2}),
              {{not_a_number, -infinity, 2}}));
  CHECK(window_sums(grid<float>{{-3.4e38F, 1}, {2, 3}}, {1, 2})(1, 0) == 5);
}

#ifdef __SSE2__
TEST_CASE("tiny floats stay local where subnormal results are flushed, as -ffast-math has them") {
  grid<float> cells(40, 40, 0);
  cells(0, 0) = 1;
  cells(1, 0) = 0x1.000002p-110F;
  const unsigned mode = _mm_getcsr();
  constexpr unsigned flush_in_and_out = 0x8040;
  _mm_setcsr(mode | flush_in_and_out);
  const auto sums = window_sums(cells, {5, 1});
  const double from_table = prefix_sum_2d(cells).sum({1, 0, 1, 1});
  _mm_setcsr(mode);
  CHECK(sums(1, 0) == cells(1, 0));
  CHECK(sums(9, 0) == 0);
  CHECK(from_table == cells(1, 0));
}
#endif

TEST_CASE("absent floats add nothing and do not count") {
  const grid<float> cells{{-9999, 4, 6, -9999, -9999}};
  CHECK(close(window_means(cells, {1, 2}, {.no_data = -9999}), {{4, 5, 6, not_a_number}}));
  CHECK(min_window(cells, {1, 2}, {.no_data = -9999}) == window_sum<double>{{0, 0, 1, 2}, 4});
  CHECK(window_means(grid<float>{{-3.4e38F, 1}}, {1, 2}, {.no_data = -3.4e38})(0, 0) == 1);
}

TEST_CASE("no_data marks the nearest float, unless it lies beyond the floats' range") {
  const auto marks = []<class T>(T value, auto no_data) {
    return window_means(grid<T>{{value, 4}}, {1, 2}, {.no_data = no_data})(0, 0) == 4;
  };
  using limits = std::numeric_limits<float>;
  CHECK(window_means(grid<float>{{0, 4}}, {1, 2}, {.no_data = 1e-60})(0, 0) == 2);
  CHECK(!marks(0.0F, -0x1p-150));
  CHECK(!marks(limits::infinity(), 1e60));
  CHECK(!marks(-limits::infinity(), detail::lowest<double>));
  CHECK(!marks(limits::infinity(), 0x1.ffffffp127));
  CHECK(!marks(0.0, std::numeric_limits<long double>::denorm_min()));

  CHECK(marks(-9999.9F, -9999.9));
  CHECK(marks(-3.4e38F, -3.4e38));
  CHECK(marks(limits::lowest(), -3.4028235e38));
  CHECK(marks(limits::denorm_min(), 1e-45));
  CHECK(marks(0x1p31F, 2147483647));
  CHECK(marks(0.0F, -0.0));
  CHECK(marks(limits::infinity(), infinity));
  CHECK(marks(limits::quiet_NaN(), not_a_number));
}

TEST_CASE("a variance keeps its digits far from zero, and is 0 on equal cells") {
  CHECK(close(window_variances(grid<double>{{1e9 + 1, 1e9 + 2, 1e9 + 3}}, {1, 3}), {{2.0 / 3}},
              1e-15));
  support::on_each_vector_path([] {
    for (const index_t side : {1, 3, 15, 41}) {
      CHECK(window_variances(grid<double>(50, 50, 0.1), {side, side}, {.border = border::shrink}) ==
            grid<double>(50, 50, 0));
    }
  });
}

TEST_CASE("doubles overflow only if the result itself does") {
  constexpr double top = detail::highest<double>;
  const grid<double> column{{1e-300}, {1e-300}, {1e-300}, {top},
                            {top},    {-top},   {-top},   {not_a_number}};
  const grid<double> sums{{top}, {infinity}, {top}, {0}, {not_a_number}};
  CHECK(close(window_sums(column, {4, 1}), sums));
  CHECK(close(window_sums(transposed(column), {1, 4}), grid(transposed(sums))));
  CHECK(window_sums(column, {2, 1})(0, 0) == 2e-300);
  CHECK(window_means(column, {2, 1})(3, 0) == top);
  CHECK(window_means(grid<double>{{-top, -top}}, {1, 2})(0, 0) == -top);
  CHECK(close(window_variances(grid<double>{{1e154, -1e154, top}}, {1, 2}), {{1e308, infinity}},
              1e-15));
}

TEST_CASE("a variance is right where only the square of its total distance overflows") {
  support::on_each_vector_path([] {
    CHECK(close(window_variances(grid<double>{{0, 9e153, 9e153}}, {1, 3}), {{1.8e307}}, 1e-15));
  });
  // A fused multiply-add can turn that into minus infinity, which must not pass for 0.
  const auto one = detail::simd::broadcast<1>(1.0);
  const detail::windows::shifted_moments<true>::total<1> overflowing{
      one, detail::simd::broadcast<1>(1e200), one, one};
  CHECK(detail::windows::shifted_moments<true>::dividend(overflowing, one)[0] == infinity);
}

TEST_CASE("rounding errors do not pile up in a very long window") {
  constexpr index_t length = 3'000'000;
  const grid<double> column(length, 1, 0.1);
  CHECK(close(window_sums(column, {length, 1}), {{length / 10.0}}, 1e-12));
  CHECK(close(window_sums(grid_view(column.data(), 1, length), {1, length}), {{length / 10.0}},
              1e-11));
}

TEST_CASE("a window of any length is summed in chains of bounded length") {
  // One chain would round each small cell away, an error that grows with the window.
  constexpr index_t length = 10'000'000;
  grid<float> cells(1, length + 1, 0x1p-57F);
  cells(0, 0) = cells(0, length - 1) = 1;
  const auto sums = window_sums(cells, {1, length});
  constexpr double one_batch = detail::longest_chain * 0x1p-53;
  CHECK(std::abs(sums(0, 1) - (1 + length * 0x1p-57)) < 0.55 * one_batch);

  const auto column = grid_view(cells.data(), 3 * detail::longest_chain, 1);
  const window_options<float> repeated{.border = border::wrap, .region = rect{0, 0, 1, 1}};
  const double thrice = window_sums(column, {3 * column.rows(), 1}, repeated)(0, 0);
  CHECK(std::abs(thrice / 3 - (1 + 3 * one_batch / 16)) < one_batch / 16);
}

TEMPLATE_TEST_CASE("no window call reads outside the floats", "", float, double) {
  auto random = support::seeded(4);
  support::guarded_memory memory(4096);
  support::on_each_vector_path([&] {
    for (index_t cols = 1; cols <= 130; ++cols) {
      const auto cells = random.grid<TestType>({3, cols}, 0, 1);
      const window_options<TestType> options{.border = border::symmetric};
      REQUIRE(window_sums(memory.at_end(cells), {2, 3}, options) ==
              window_sums(cells, {2, 3}, options));
      REQUIRE(window_variances(memory.at_start(cells), {2, 1}) == window_variances(cells, {2, 1}));
    }
  });
}
