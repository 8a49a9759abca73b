#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include "support/grids.hpp"

using namespace gridalg::detail;

TEST_CASE("checked arithmetic reports overflow exactly, on every pair of bytes") {
  int wrong = 0;
  for (int a = -128; a < 128; ++a) {
    for (int b = -128; b < 128; ++b) {
      const auto agrees = [&](auto operation, int exact) {
        std::int8_t result = 0;
        const bool overflowed =
            operation(static_cast<std::int8_t>(a), static_cast<std::int8_t>(b), result);
        return overflowed ? exact < -128 || exact > 127 : result == exact;
      };
      if (!agrees(add_overflows<std::int8_t>, a + b)) ++wrong;
      if (!agrees(multiply_overflows<std::int8_t>, a * b)) ++wrong;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("wide integers obey the laws of arithmetic across their words") {
  support::random_source random(1);
  using wide = wide_int<4>;
  const auto any = [&] {
    const auto edge = random.between<std::int64_t>(-2, 2);
    return random.chance(0.3) ? edge : random.between<std::int64_t>(INT64_MIN, INT64_MAX);
  };
  for (int round = 0; round < 2000; ++round) {
    const std::int64_t x = any();
    const std::int64_t y = any();
    const std::int64_t z = any();
    CAPTURE(x, y, z);
    const wide a = wide(x) * y;
    const wide b = wide(z) * z;
    REQUIRE((a + b) * (a - b) == a * a - b * b);
    REQUIRE((wide(x) * b < wide(y) * b) == (z != 0 && x < y));
    REQUIRE(wide(int128(x) * y) == a);
    const double product = static_cast<double>(x) * static_cast<double>(y);
    REQUIRE(std::abs(static_cast<double>(a) - product) <= 1e-15 * std::abs(product));
    std::int64_t narrow = 0;
    REQUIRE(a.fits<std::int64_t>() == !multiply_overflows(x, y, narrow));
  }
  CHECK(!int128(-1).fits<std::uint64_t>());
  CHECK(!int128(UINT64_MAX).fits<std::int64_t>());
}
