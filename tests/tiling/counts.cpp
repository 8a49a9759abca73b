#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <chrono>
#include <cstdint>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>
#include "tiling/puzzles.hpp"

using namespace gridalg;
using puzzles::board_of;
using puzzles::square;

namespace {

using prime = modular<1'000'000'007>;

/// A user's number with the least that counting asks for. It lives on the heap, counts modulo the
/// same prime, and throws when it runs out of sums.
struct boxed {
  static inline std::int64_t sums_left = 0;
  std::shared_ptr<prime> number;

  explicit boxed(int value) : boxed(prime(value)) {}
  explicit boxed(prime value) : number(std::make_shared<prime>(value)) {}
  friend boxed operator*(const boxed& a, const boxed& b) { return boxed(*a.number * *b.number); }
  friend boxed operator+(const boxed& a, const boxed& b) {
    if (--sums_left == 0) throw std::range_error("no sums left");
    return boxed(*a.number + *b.number);
  }
};

template <class Call>
std::optional<limit> limit_reached(Call call) {
  try {
    static_cast<void>(call());
  } catch (const limit_exceeded& error) {
    return error.which();
  }
  return std::nullopt;
}

}  // namespace

TEST_CASE("count_tilings agrees with backtracking on random boards, pieces and supplies") {
  puzzles::for_random_puzzles(1, 2500, [](const puzzles::puzzle& made, const auto& tilings) {
    REQUIRE(count_tilings(made.board, made.pieces) == tilings.size());
    REQUIRE(count_tilings<prime>(made.board, made.pieces) == tilings.size());
    REQUIRE(*count_tilings<boxed>(made.board, made.pieces).number == tilings.size());
  });
}

TEST_CASE("count_tilings_by_length agrees with a count of each rectangle") {
  support::random_source random(2);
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
  support::random_source random(3);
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
  CHECK(nonzero > 30);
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

TEST_CASE("the hard cases of counting") {
  const auto dominoes = polyominoes(2);
  grid<bool> mutilated(8, 8, true);
  mutilated(0, 0) = mutilated(7, 7) = false;
  CHECK(count_tilings(mutilated, dominoes) == 0);
  CHECK(count_tilings(grid<bool>(3, 4, false), dominoes) == 1);
  CHECK(count_tilings(board_of({"#.", ".."}), piece(".#/##", turning::none)) == 1);
  CHECK(count_tilings({1, 4}, piece("#.#", turning::none)) == 1);
  CHECK(count_tilings({2, 101}, piece("##", turning::none)) == 0);
  CHECK(count_tilings({101, 2}, piece("##", turning::none)) == 1);
  CHECK(count_tilings({12, 12}, dominoes) == 53'060'477'521'960'000);
  CHECK_THROWS_AS(count_tilings({14, 14}, dominoes), std::overflow_error);
  CHECK(count_tilings({15, 15}, dominoes) == 0);
}

TEST_CASE("larger pieces give the published counts") {
  CHECK(count_tilings<prime>({18, 18}, polyominoes(2)) == 833'488'771);  // OEIS A004003, reduced
  CHECK(count_tilings({8, 8}, polyominoes(4)) == 19'077'209'438);        // OEIS A230031
  CHECK(count_tilings({3, 20}, polyominoes(5, {.at_most = 1})) == 8);
  CHECK(count_tilings({100, 100}, square(2)) == 1);
  CHECK(count_tilings({300, 300}, square(3)) == 1);
}

TEST_CASE("a count throws just when it passes 2^64 - 1") {
  // A cell in two colours: each doubles the count.
  const std::vector<piece> colours(2, square(1));
  CHECK(count_tilings({1, 63}, colours) == std::uint64_t{1} << 63);
  CHECK_THROWS_AS(count_tilings({1, 64}, colours), std::overflow_error);
  CHECK(count_tilings({1, 64}, {square(1), square(1, {.at_least = 1})}) == ~std::uint64_t{0});
  CHECK_THROWS_AS(count_tilings_by_length(1, 64, colours), std::overflow_error);

  // The first rows have far too many tilings, but the two cells at the end have none.
  grid<bool> doomed(60, 4, true);
  for (index_t col = 0; col < 4; ++col) doomed(58, col) = false;
  doomed(59, 1) = doomed(59, 2) = false;
  CHECK(count_tilings(doomed, polyominoes(2)) == 0);
}

TEST_CASE("counters of supplies work across the words of a mask") {
  // 70 colours, each twice at the most, on three cells: 70^3 less the 70 of one colour.
  CHECK(count_tilings({1, 3}, std::vector<piece>(70, square(1, {.at_most = 2}))) ==
        70 * 70 * 70 - 70);
  // The counter of three bits would straddle the first word's end.
  std::vector<piece> pieces(62, piece("#/#", turning::none, {.at_most = 0}));
  pieces.push_back(square(1, {.at_least = 3, .at_most = 3}));
  pieces.push_back(square(1));
  CHECK(count_tilings({1, 10}, pieces) == 120);
}

TEST_CASE("counting takes extreme arguments") {
  constexpr index_t most = detail::highest<index_t>;
  const auto dominoes = polyominoes(2);
  CHECK(count_tilings({0, most}, dominoes) == 1);
  CHECK(count_tilings({most, 0}, {}) == 1);
  CHECK(count_tilings({2, 2}, {}) == 0);
  CHECK(count_tilings({1, most}, square(1)) == 1);
  CHECK(count_tilings({2, 2}, square(1, {.at_least = most})) == 0);
  CHECK(count_tilings_by_length(2, 2, square(1, {.at_least = most})) ==
        std::vector<std::uint64_t>(3));
  CHECK_THROWS_AS(count_tilings({-1, 2}, dominoes), std::invalid_argument);
  CHECK_THROWS_AS(count_tilings({most, 2}, dominoes), std::invalid_argument);
  CHECK_THROWS_AS(count_tilings_by_length(2, -1, dominoes), std::invalid_argument);
  CHECK_THROWS_AS(count_tilings_by_length(1, most, dominoes), limit_exceeded);
  CHECK_THROWS_AS(count_tilings_by_length(most / 2, 0, dominoes), limit_exceeded);
  CHECK_THROWS_AS(count_tilings({1'000'000, 1'000'000}, dominoes), limit_exceeded);
}

TEST_CASE("a number type that throws leaves nothing behind") {
  for (const std::int64_t sums : {1, 5, 500}) {
    boxed::sums_left = sums;
    CHECK_THROWS_AS(count_tilings<boxed>({8, 8}, polyominoes(2)), std::range_error);
  }
  CHECK(*count_tilings<boxed>({8, 8}, polyominoes(2)).number == 12'988'816);
}

TEST_CASE("counting stops at each limit") {
  const auto too_large = [](const limits& bounds) {
    return limit_reached([&] { return count_tilings({60, 60}, polyominoes(4), bounds); });
  };
  CHECK(limit_reached([] {
          return count_tilings({12, 12}, polyominoes(4), {.memory = 1 << 22});
        }) == limit::memory);
  CHECK(too_large({.time = std::chrono::milliseconds(5)}) == limit::time);
  CHECK(too_large({.steps = 100'000}) == limit::steps);
  CHECK(too_large({.on_progress = [](const progress&) { return false; }}) == limit::on_progress);
  CHECK(limit_reached([] {
          return count_tilings<prime>({14, 1'000'000'000}, polyominoes(2), {.steps = 100'000});
        }) == limit::steps);
  CHECK(limit_reached([] {
          return count_tilings_by_length<prime>(8, 100'000, polyominoes(2), {.steps = 100'000});
        }) == limit::steps);
}

TEST_CASE("a wide board is refused beforehand only if its sweep would not fit") {
  // Each pair of columns is filled by itself, in F(25) ways; the first row has all 2^12 states.
  const std::vector<piece> pieces{piece("##", turning::none), square(2)};
  CHECK(count_tilings<prime>({24, 24}, pieces, {.memory = 1 << 20}) == prime(75'025).pow(12));
}

TEST_CASE("the states of a sweep stay sorted and distinct, however long its runs") {
  const limits none;
  detail::budget work(none);
  const std::vector<piece> pieces{square(1), piece("##", turning::rotate)};
  const detail::puzzle task(grid<bool>(18, 18, true), pieces, work);
  detail::counting<prime> counts(work);
  detail::tiling_sweep rows(task, detail::bit_mask<1>{}, counts);
  rows.take_row(0);
  rows.take_row(1);
  const auto out_of_order = [](const auto& a, const auto& b) { return !(a.mask < b.mask); };
  CHECK(rows.states().size() == 1 << 18);
  CHECK(std::adjacent_find(rows.states().begin(), rows.states().end(), out_of_order) ==
        rows.states().end());
}

TEST_CASE("the memory of a count does not grow with the board's length") {
  const grid<bool> strip(2000, 6, true);
  CHECK(*count_tilings<boxed>(strip, polyominoes(2), {.memory = 40'000}).number ==
        count_tilings<prime>({2000, 6}, polyominoes(2)));
}

TEST_CASE("tetrominoes on 60x60 exceed the default memory, and the process goes on") {
  CHECK(limit_reached([] { return count_tilings({60, 60}, polyominoes(4)); }) == limit::memory);
  CHECK(count_tilings({8, 8}, polyominoes(2)) == 12'988'816);
}
