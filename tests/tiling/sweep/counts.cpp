#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdint>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/count_tilings_by_length.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <stdexcept>
#include <vector>
#include "tiling/numbers.hpp"
#include "tiling/puzzles.hpp"

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;
using puzzles::board_of;
using puzzles::boxed;
using puzzles::prime;
using puzzles::square;

TEST_CASE("count_tilings agrees with backtracking on random boards, pieces and supplies") {
  puzzles::for_random_puzzles(
      1, 2500, [](const grid<bool>& board, const piece_list& pieces, const auto& tilings) {
        EXPECT(count_tilings(board, pieces) == tilings.size());
        EXPECT(count_tilings<prime>(board, pieces) == tilings.size());
        EXPECT(count_tilings<long double>(board, pieces) ==
               static_cast<long double>(tilings.size()));
        EXPECT(*count_tilings<boxed>(board, pieces).number == tilings.size());
      });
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
  std::vector<piece> pieces(62, piece("#/#", turning::none, {.at_most = 1}));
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
  CHECK(count_tilings_by_length(most / 2, 0, dominoes) == std::vector<std::uint64_t>{1});
  CHECK_THROWS_AS(count_tilings({1'000'000, 1'000'000}, dominoes), limit_exceeded);
}

TEST_CASE("a number type that throws leaves nothing behind") {
  for (const std::int64_t sums : {1, 5, 500}) {
    boxed::sums_left = sums;
    CHECK_THROWS_AS(count_tilings<boxed>({6, 6}, polyominoes(3)), std::range_error);
  }
  CHECK(*count_tilings<boxed>({8, 8}, polyominoes(2)).number == 12'988'816);
}

TEST_CASE("a wide board is refused beforehand only if its sweep would not fit") {
  // Each pair of columns is filled by itself, in F(25) ways; the first row has all 2^12 states.
  const std::vector<piece> pieces{piece("##", turning::none), square(2)};
  CHECK(count_tilings<prime>({24, 24}, pieces, {.memory = 1 << 20}) == prime(75'025).pow(12));
}

TEST_CASE("the states of a sweep stay sorted and distinct, however long its runs") {
  namespace model = detail::tiling;
  const limits none;
  detail::budget work(none);
  const std::vector<piece> pieces{square(1), piece("##", turning::rotate)};
  const model::problem task = model::tiling_problem({{18, 18}, true, work}, pieces, work);
  model::sweep::counting<prime> counts(work);
  model::sweep::tiling_sweep rows(task, counts);
  rows.take_row(0);
  rows.take_row(1);
  const auto states = rows.states();
  CHECK(states.size == 1 << 18);
  std::size_t ascending = 1;
  while (ascending < states.size && *states.mask(ascending - 1) < *states.mask(ascending))
    ++ascending;
  CHECK(ascending == states.size);
}

TEST_CASE("the memory of a count does not grow with the board's length") {
  const grid<bool> strip(2000, 6, true);
  CHECK(*count_tilings<boxed>(strip, polyominoes(2), {.memory = 40'000}).number ==
        count_tilings<prime>({2000, 6}, polyominoes(2)));
}

TEST_CASE("a board that is too wide is refused at once, with advice only if it could help") {
  CHECK_THROWS_WITH(count_tilings({24, 24}, polyominoes(4), {.memory = 1 << 20}),
                    ContainsSubstring("raise .memory"));
  CHECK_THROWS_WITH(count_tilings({31, 31}, {square(1), polyominoes(2)[0]}),
                    ContainsSubstring("raise .memory"));
  CHECK_THROWS_WITH(count_tilings({60, 60}, polyominoes(4)),
                    ContainsSubstring("no limit would help"));
}
