#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/count_tilings_by_length.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <sstream>
#include <stdexcept>
#include <utility>
#include <vector>
#include "tiling/numbers.hpp"
#include "tiling/puzzles.hpp"

using namespace gridalg;
using detail::tiling::sweep::is_prime_field;
using puzzles::boxed;
using puzzles::prime;
using puzzles::square;

TEST_CASE("count_tilings_by_length agrees with a count of each rectangle") {
  auto random = support::seeded(2);
  for (int round = 0; round < 400; ++round) {
    const puzzles::puzzle made = puzzles::random_puzzle(random);
    const index_t width = random.between(0, 4);
    const index_t longest = random.between(0, 8);
    CAPTURE(made.text, width, longest);
    std::vector<prime> each;
    for (index_t length = 0; length <= longest; ++length) {
      each.push_back(count_tilings<prime>({length, width}, made.pieces));
    }
    REQUIRE(count_tilings_by_length<prime>(width, longest, made.pieces) == each);
  }
}

TEST_CASE("a long strip counts the same by recurrence, by squaring and by the sweep") {
  auto random = support::seeded(3);
  int nonzero = 0;
  for (int round = 0; round < 150; ++round) {
    const puzzles::puzzle made = puzzles::random_puzzle(random);
    shape size{random.between(1, 3), 1020 + 4 * random.between(1, 12) + (round % 4 == 0 ? 1 : 0)};
    if (round % 2 == 0) size = {size.cols, size.rows};
    CAPTURE(made.text, size);
    const auto swept = count_tilings<prime>(grid<bool>(size, true), made.pieces);
    REQUIRE(count_tilings<prime>(size, made.pieces) == swept);
    if (round % 3 == 0) REQUIRE(*count_tilings<boxed>(size, made.pieces).number == swept);
    nonzero += swept != 0 ? 1 : 0;
  }
  CHECK(nonzero > 15);
}

TEST_CASE("a strip of length 10^9 is counted at once") {
  constexpr index_t length = 1'000'000'000;
  const auto dominoes = polyominoes(2);
  // The tilings of 2 x n are Fibonacci's F(n + 1), here by his doubling formulas.
  prime a = 0;
  prime b = 1;
  for (int bit = 30; bit >= 0; --bit) {
    const prime even = a * (2 * b - a);
    b = a * a + b * b;
    a = even;
    if ((length >> bit) % 2 != 0) a = std::exchange(b, a + b);
  }
  CHECK(count_tilings<prime>({2, length}, dominoes) == b);
  // OEIS A008776: T tetrominoes tile 4 x 4n in 2 * 3^(n - 1) ways.
  CHECK(count_tilings<prime>({length, 4}, piece("###/.#.", turning::rotate)) ==
        2 * prime(3).pow(length / 4 - 1));
  CHECK(count_tilings<prime>({6, length}, dominoes) ==
        *count_tilings<boxed>({length, 6}, dominoes).number);

  CHECK(count_tilings({4, length}, square(2)) == 1);
  CHECK(count_tilings({3, length}, square(2)) == 0);
  CHECK_THROWS_AS(count_tilings({12, length}, dominoes), std::overflow_error);
  // Short strips of even length overflow, but no odd length can be tiled.
  const std::vector<piece> colours(2, piece("##", turning::none));
  CHECK(count_tilings({2, length + 1}, colours) == 0);
}

TEST_CASE("modular numbers wrap, up to the largest modulus") {
  using seven = modular<7>;
  CHECK((seven(5) + 4).value() == 2);
  CHECK((seven(2) - 5).value() == 4);
  CHECK((seven(5) * 4).value() == 6);
  CHECK(seven(-15).value() == 6);
  CHECK(seven(-14).value() == 0);
  CHECK(modular<1>(3).pow(0) == 0);

  using huge = modular<18'446'744'073'709'551'557U>;  // the largest prime below 2^64
  CHECK(huge(-1) + huge(-2) == -3);
  CHECK(huge(-2) * huge(-3) == 6);
  CHECK(huge(123'456'789).pow(huge::modulus - 1) == 1);
  CHECK(huge(detail::lowest<std::int64_t>) == -huge(2).pow(63));

  std::ostringstream text;
  text << seven(10) << to_string(seven(11));
  CHECK(text.str() == "34");
}

TEST_CASE("prime moduli are told from the others") {
  CHECK(is_prime_field<modular<2>>());
  CHECK(is_prime_field<modular<37>>());
  CHECK(is_prime_field<modular<998'244'353>>());
  CHECK_FALSE(is_prime_field<modular<1>>());
  CHECK_FALSE(is_prime_field<modular<4>>());
  CHECK_FALSE(is_prime_field<modular<561>>());
  CHECK_FALSE(is_prime_field<modular<3'825'123'056'546'413'051>>());  // passes up to 23
  CHECK_FALSE(is_prime_field<modular<4'759'123'141>>());              // passes 2, 7 and 61
  CHECK_FALSE(is_prime_field<double>());
  for (std::uint64_t number = 2; number < 3000; ++number) {
    std::uint64_t divisor = 2;
    while (number % divisor != 0) ++divisor;
    const detail::residue_ring ring{number};
    REQUIRE(ring.is_field() == (divisor == number));
    REQUIRE(ring.multiply(ring.inverse(divisor - 1), divisor - 1) == 1);
  }
}
