#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/numeric/chained_int.hpp>
#include <gridalg/detail/numeric/count.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <stdexcept>
#include "support/property.hpp"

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
  auto random = support::seeded(1);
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
    const int128 low(a);
    const int128 high = low >> 1;
    REQUIRE((wide(high + x - y) == wide(high) + x - y));
    REQUIRE((low < high) == ((low <=> high) < 0));
    REQUIRE((low >= x) == ((low <=> x) >= 0));
    const int bits = random.between<int>(0, 127);
    wide power = 1;
    for (int bit = 0; bit < bits; ++bit) power += power;
    REQUIRE((a << bits) == a * power);
    REQUIRE((a >> bits) * power <= a);
    REQUIRE(((a >> bits) + 1) * power > a);
    const double product = static_cast<double>(x) * static_cast<double>(y);
    REQUIRE(std::abs(static_cast<double>(a) - product) <= 1e-15 * std::abs(product));
    std::int64_t narrow = 0;
    REQUIRE(a.fits<std::int64_t>() == !multiply_overflows(x, y, narrow));
  }
  CHECK(!int128(-1).fits<std::uint64_t>());
  CHECK(!int128(UINT64_MAX).fits<std::int64_t>());
}

TEST_CASE("carries pass through any number of words") {
  auto random = support::seeded(11);
  const auto check = [&]<std::size_t Words>(wide_int<Words> a) {
    wide_int<Words> b{};
    for (std::size_t i = 0; i < 2 * Words; ++i) {
      const auto word = random.between<std::uint64_t>(0, UINT64_MAX);
      (i < Words ? a : b).words[i % Words] = random.chance(0.5) ? word % 3 - 1 : word;
    }
    using chained = chained_int<Words>;
    REQUIRE(wide_int<Words>(chained(a) + chained(b)) == a + b);
    REQUIRE(wide_int<Words>(chained(a) - chained(b)) == a - b);
    const auto x = static_cast<std::int64_t>(a);
    REQUIRE(product_of(x, static_cast<std::int64_t>(b)) ==
            int128(x) * static_cast<std::int64_t>(b));
  };
  for (int round = 0; round < 300; ++round) {
    check(wide_int<2>{});
    check(wide_int<3>{});
    check(wide_int<4>{});
    check(wide_int<5>{});
  }
}

TEST_CASE("a saturating count throws only if the result itself does not fit") {
  using byte = working_count<std::uint8_t>;
  const auto finish = [](byte count) { return finish_count<std::uint8_t>(count, "things"); };
  CHECK(finish(byte(15) * byte(17)) == 255);
  CHECK(finish(byte(254) + byte(1)) == 255);
  CHECK(finish(byte(16) * byte(16) * byte(0) + byte(3)) == 3);
  CHECK_THROWS_AS(finish(byte(16) * byte(16)), std::overflow_error);
  CHECK_THROWS_AS(finish(byte(255) + byte(1)), std::overflow_error);
  CHECK_THROWS_WITH(finish(byte(256) * byte(1)),
                    Catch::Matchers::ContainsSubstring("things does not fit in 8 bits"));
}
