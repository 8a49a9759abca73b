#include <array>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdint>
#include <deque>
#include <gridalg/sums.hpp>
#include <vector>
#include "simd/guarded_memory.hpp"
#include "sums/windows/naive.hpp"
#include "support/vector_paths.hpp"

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;
using detail::highest;
using detail::lowest;

namespace {

/// A row for write_row whose values lie in memory.
template <class Value>
struct given_row {
  using value_type = Value;
  template <int Bytes>
  static constexpr int step = 2 * detail::simd::lanes<Value, Bytes>;

  const Value* values;

  template <class Shape>
  GRIDALG_INLINE auto at(Shape shape, index_t i) const {
    return detail::simd::load(shape, values + i);
  }
};

/// Puts one value at each place of rows of several lengths, among zeros.
template <class Out, class Value>
void check_narrowing(Value value, std::optional<Out> wanted) {
  CAPTURE(+value);
  for (const index_t count : {1, 69}) {
    for (index_t at = 0; at < count; at += 4) {
      grid<Value> values(1, count + given_row<Value>::template step<detail::simd::widest>);
      values(0, at) = value;
      grid<Out> out(1, count, 1);
      const auto misfit = detail::windows::write_row(given_row<Value>{values.data()}, count,
                                                     out.data(), at % 8 == 0);
      REQUIRE((misfit ? misfit->lane : count) == (wanted ? count : at));
      if (!wanted) continue;
      grid<Out> expected(1, count);
      expected(0, at) = *wanted;
      REQUIRE(out == expected);
    }
  }
}

template <class Out, class Value>
void check_integer_ends() {
  using wide = detail::int128;
  for (const wide end :
       {wide(lowest<Out>), wide(highest<Out>), wide(lowest<Value>), wide(highest<Value>)}) {
    for (const wide value : {end - 1, end, end + 1}) {
      if (!value.fits<Value>()) continue;
      check_narrowing(static_cast<Value>(value),
                      value.fits<Out>() ? std::optional(static_cast<Out>(value)) : std::nullopt);
    }
  }
}

template <class Out, class Real>
void check_rounding() {
  check_narrowing<Out, Real>(2.5, 2);
  check_narrowing<Out, Real>(3.5, 4);
  check_narrowing<Out, Real>(-0.5, 0);
  check_narrowing<Out, Real>(static_cast<Real>(lowest<Out>), lowest<Out>);
  for (const Real sign : {Real{1}, Real{-1}}) {
    check_narrowing<Out, Real>(sign * std::numeric_limits<Real>::quiet_NaN(), std::nullopt);
    for (int bits = 8 * sizeof(Out); bits <= std::numeric_limits<Real>::max_exponent;
         bits += 1 + bits / 64) {
      check_narrowing<Out, Real>(std::ldexp(sign, bits), std::nullopt);
    }
  }
}

}  // namespace

TEMPLATE_TEST_CASE("a result goes into an integer type exactly when it fits", "", std::uint8_t,
                   std::int16_t, std::int32_t, std::uint32_t, std::uint64_t) {
  support::on_each_vector_path([] {
    check_integer_ends<TestType, std::uint16_t>();
    check_integer_ends<TestType, std::int16_t>();
    check_integer_ends<TestType, std::int32_t>();
    check_integer_ends<TestType, std::int64_t>();
    check_rounding<TestType, float>();
    check_rounding<TestType, double>();
  });
}

TEST_CASE("a sum that the output cannot hold is an error that names it") {
  const grid<std::uint8_t> cells(20, 20, 255);
  grid<std::int16_t> out(6, 6);
  CHECK_THROWS_AS(window_sums_into(out, cells, {15, 15}), std::overflow_error);
  CHECK_THROWS_WITH(window_sums_into(out, cells, {15, 15}),
                    "gridalg: the sum of the window {row 0, col 0, 15x15} is 57375, outside the "
                    "output's range of -32768 to 32767");
  window_sums_into(out, grid<std::uint8_t>(20, 20, 145), {15, 15});
  CHECK(out == grid<std::int16_t>(6, 6, 32625));
}

TEST_CASE("means into narrow cells are the double means, rounded once more") {
  auto random = support::seeded(1);
  for (const index_t side : {2, 6, 15, 17, 181, 182, 301}) {
    const auto cells = random.grid<std::uint8_t>({160, 170}, 250, 255);
    const window_options<std::uint8_t> options{.border = border::replicate};
    const auto means = window_means(cells, {side, side}, options);
    support::on_each_vector_path([&] {
      grid<float> floats(160, 170);
      window_means_into(floats, cells, {side, side}, options);
      REQUIRE(floats == grid<float>(means));
      grid<std::uint8_t> bytes(160, 170);
      window_means_into(bytes, cells, {side, side}, options);
      REQUIRE(bytes ==
              grid<std::uint8_t>(transformed(means, [](double v) { return std::nearbyint(v); })));
    });
  }
}

TEST_CASE("no window call writes outside its output") {
  support::guarded_memory memory(4096);
  support::on_each_vector_path([&] {
    for (index_t cols = 1; cols <= 130; ++cols) {
      const auto out = memory.at_end(grid<int>(2, cols));
      window_sums_into(out, grid<std::uint8_t>(3, cols, 7), {2, 1});
      REQUIRE(grid(out) == grid<int>(2, cols, 14));
    }
  });
}

TEST_CASE("an output too large for the cache is written whole") {
  const auto cells = support::seeded(5).grid<std::uint8_t>({2003, 1001}, 0, 255);
  const auto wanted = window_sums(cells, {3, 1});
  support::on_each_vector_path([&] {
    grid<std::int64_t> out(shape_of(wanted));
    window_sums_into(out, cells, {3, 1});
    REQUIRE(out == wanted);
  });
}

TEST_CASE("any writable grid takes the output") {
  const auto cells = support::seeded(2).grid<int>({6, 41}, -99, 99);
  const shape window{3, 2};
  const grid<int> wanted(window_sums(cells, window));
  REQUIRE(window_output_shape(cells, window) == shape{4, 40});

  std::vector nested(4, std::vector<int>(40));
  window_sums_into(nested, cells, window);
  CHECK(grid(nested) == wanted);

  std::deque scattered(4, std::deque<int>(40));
  window_sums_into(scattered, cells, window);
  CHECK(grid(scattered) == wanted);

  grid<int> upright(40, 4);
  window_sums_into(transposed(upright), cells, window);
  CHECK(grid(transposed(upright)) == wanted);

  grid<int> flipped(4, 40);
  const grid_view bottom_up(&flipped(3, 0), 4, 40, -40);
  window_sums_into(bottom_up, cells, window);
  CHECK(grid(bottom_up) == wanted);

  grid<std::array<int, 3>> pixels(4, 40, {7, 7, 7});
  window_sums_into(channel(pixels, 1), cells, window);
  CHECK(grid(channel(pixels, 1)) == wanted);
  CHECK(grid(channel(pixels, 0)) == grid<int>(4, 40, 7));
  CHECK(grid(channel(pixels, 2)) == grid<int>(4, 40, 7));
}

TEST_CASE("an output that shares memory with the input gets the right sums") {
  const auto original = support::seeded(3).grid<int>({20, 20}, 0, 99);
  const shape window{5, 3};
  const window_options<int> options{.border = border::symmetric};
  const grid<int> wanted(window_sums(original, window, options));
  auto cells = original;

  SECTION("the same grid") {
    window_sums_into(cells, cells, window, options);
    CHECK(cells == wanted);
  }
  SECTION("through a function") {
    window_sums_into(cells, transformed(cells, [](int v) { return v; }), window, options);
    CHECK(cells == wanted);
  }
  SECTION("transposed") {
    window_sums_into(transposed(cells), cells, window, options);
    CHECK(grid(transposed(cells)) == wanted);
  }
  SECTION("upside down, and sharing one row") {
    const grid_view out(&cells(19, 0), 10, 20, -20);
    window_sums_into(out, subgrid(cells, {1, 0, 10, 20}), {1, 1});
    CHECK(grid(out) == grid(subgrid(original, {1, 0, 10, 20})));
    cells = original;
    window_sums_into(subgrid(cells, {9, 0, 10, 20}), grid_view(&cells(18, 0), 10, 20, -20), {1, 1});
    CHECK(grid(subgrid(cells, {9, 0, 10, 20})) == grid(grid_view(&original(18, 0), 10, 20, -20)));
  }
  SECTION("rows that lie anywhere") {
    std::vector<std::vector<int>> nested;
    nested.reserve(20);
    for (index_t row = 0; row < 20; ++row) nested.emplace_back(&cells(row, 0), &cells(row, 0) + 20);
    window_sums_into(nested, nested, window, options);
    CHECK(grid(nested) == wanted);
  }
  SECTION("a grid that does not tell where its cells are") {
    struct opaque {
      const grid<int>* cells;
      [[nodiscard]] index_t rows() const { return cells->rows(); }
      [[nodiscard]] index_t cols() const { return cells->cols(); }
      int operator()(index_t row, index_t col) const { return (*cells)(row, col); }
    };
    window_sums_into(cells, opaque{&cells}, window, options);
    CHECK(cells == wanted);
  }
}

TEMPLATE_TEST_CASE("moments are the means and the variances", "", std::uint8_t, float, double) {
  const auto cells = support::seeded(4).grid<TestType>({30, 50}, 0, 200);
  const auto options = GENERATE(window_options<TestType>{.border = border::shrink, .no_data = 7},
                                window_options<TestType>{.border = border::wrap});
  grid<std::array<double, 2>> both(30, 50);
  window_moments_into(channel(both, 0), channel(both, 1), cells, {5, 9}, options);
  CHECK(grid(channel(both, 0)) == window_means(cells, {5, 9}, options));
  grid<double> variances(30, 50);
  window_variances_into(variances, cells, {5, 9}, options);
  CHECK(grid(channel(both, 1)) == variances);
  CHECK(variances == window_variances(cells, {5, 9}, options));
  CHECK_THROWS_AS(window_moments_into(variances, variances, cells, {5, 9}, options),
                  std::invalid_argument);
}

TEST_CASE("bad arguments are named, and leave the output as it was") {
  const grid<int> cells(4, 4, 1);
  grid<int> out(3, 3, 9);
  const auto call = [&](shape window, const window_options<int>& options) {
    window_sums_into(out, cells, window, options);
  };
  CHECK_THROWS_WITH(call({0, 2}, {}), "gridalg: the 0x2 window has a side below 1");
  CHECK_THROWS_AS(call({2, lowest<index_t>}, {}), std::invalid_argument);
  CHECK_THROWS_WITH(call({3, 2}, {}), "gridalg: the output is 3x3 but the windows make 2x3");
  CHECK_THROWS_WITH(call({2, 2}, {.threads = 0}), ContainsSubstring(".threads is 0"));
  CHECK_THROWS_AS(call({2, 2}, {.border = static_cast<border>(7)}), std::invalid_argument);
  CHECK_THROWS_AS(call({2, 2}, {.region = rect{1, 0, 3, 3}}), std::out_of_range);
  CHECK_THROWS_AS(call({2, 2}, {.region = rect{highest<index_t>, 0, 3, 3}}), std::out_of_range);
  CHECK_THROWS_AS(call({2, 2}, {.region = rect{0, 0, -3, 3}}), std::invalid_argument);
  CHECK(out == grid<int>(3, 3, 9));
}
