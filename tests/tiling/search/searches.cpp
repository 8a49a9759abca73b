#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstddef>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/find_tiling.hpp>
#include <gridalg/tiling/for_each_tiling.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <map>
#include <set>
#include <span>
#include <stdexcept>
#include <vector>
#include "tiling/puzzles.hpp"

using namespace gridalg;
using puzzles::is_tiling;
using puzzles::picture;
using puzzles::picture_of;
using puzzles::square;

TEST_CASE("the searches find just the tilings that backtracking finds, once each") {
  const auto agree = [](const grid<bool>& board, const piece_list& pieces, const auto& tilings) {
    const shape size = shape_of(board);
    std::map<picture, int> expected;
    for (const auto& tiling : tilings) expected[picture_of(size, tiling, pieces)] = 1;
    std::map<picture, int> visited;
    EXPECT(for_each_tiling(board, pieces, [&](std::span<const placement> tiling) {
      ++visited[picture_of(size, tiling, pieces)];
    }));
    EXPECT(expected.size() == tilings.size());
    EXPECT((visited == expected));

    const auto any = find_tiling(board, pieces);
    EXPECT((any ? is_tiling(board, *any, pieces) : tilings.empty()));
  };
  puzzles::for_random_puzzles(4, 1200, agree);
  puzzles::for_random_puzzles(8, 2500, agree, {.allowed = true, .value_at = true});
}

TEST_CASE("a search asks .allowed once for each placement, and lets its exception pass") {
  for (const shape size : {shape{14, 40}, {40, 14}}) {
    std::set<std::vector<index_t>> asked;
    const auto off_the_seam = [&](std::span<const cell> cells) {
      CHECK(asked.insert({cells[0].row, cells[0].col, cells[1].row, cells[1].col}).second);
      return cells[0].row != 4 || cells[1].row != 4 || cells[0].col > 5;
    };
    const auto pieces = polyominoes(2, {.allowed = off_the_seam});
    const auto tiling = find_tiling(size, pieces);
    CHECK(asked.size() == 13 * 40 + 14 * 39);
    asked.clear();
    CHECK((tiling && is_tiling(grid<bool>(size, true), *tiling, pieces)));
  }
  const auto throwing =
      polyominoes(2, {.allowed = [](auto) -> bool { throw std::range_error(""); }});
  CHECK_THROWS_AS(find_tiling({2, 2}, throwing), std::range_error);
  CHECK_THROWS_AS(for_each_tiling({2, 2}, throwing, [](auto) {}), std::range_error);
}

TEST_CASE("remembered dead ends hide no tiling") {
  int visited = 0;
  const auto count = [&](std::span<const placement> /*tiling*/) { ++visited; };
  for_each_tiling({4, 15}, polyominoes(5, {.at_most = 1}), count);
  CHECK(visited == 4 * 368);
  visited = 0;
  for_each_tiling({12, 8}, piece("###/.#.", turning::rotate), count);
  CHECK(visited == 1182);
}

TEST_CASE("remembered endings give each tiling once, in one order whatever room they have") {
  constexpr std::size_t most = 3000;
  const piece domino("##", turning::rotate);
  const piece corner("#./##", turning::rotate);
  const std::vector<std::vector<piece>> sets{{domino},
                                             {domino, corner},
                                             {domino, square(1, {.at_most = 3})},
                                             {corner, square(1), square(2, {.at_least = 1})},
                                             {square(1), square(2), square(3)}};
  auto random = support::seeded(5);
  for (std::size_t round = 0; round < 40; ++round) {
    const std::vector<piece>& pieces = sets[round % sets.size()];
    const bool is_wide = round % 8 == 7 && round % sets.size() == 4;  // masks of several words
    const shape size = is_wide ? shape{70, 70} : shape{random.between(2, 6), random.between(5, 14)};
    const grid<bool> board = random.mask(size, round % 3 == 0 ? 1 : 0.93);
    const auto list = [&](const limits& bounds) {
      std::vector<std::vector<placement>> tilings;
      const auto keep = [&](std::span<const placement> tiling) {
        tilings.emplace_back(tiling.begin(), tiling.end());
        return tilings.size() < (is_wide ? most / 10 : most);
      };
      const bool finished = for_each_tiling(board, pieces, keep, bounds);
      if (finished) CHECK(tilings.size() == count_tilings(board, pieces));
      return tilings;
    };
    CAPTURE(round, board);
    const auto tilings = list({});
    std::set<picture> distinct;
    for (const auto& tiling : tilings) {
      EXPECT(is_tiling(board, tiling, pieces));
      distinct.insert(picture_of(size, tiling, pieces));
    }
    CHECK(distinct.size() == tilings.size());
    if (!is_wide) CHECK((list({.memory = 200'000}) == tilings));
  }
}

TEST_CASE("a dead end at the far end of a strip is not met once for each way to it") {
  grid<bool> strip(200, 4, true);
  for (index_t col = 0; col < 4; ++col) strip(198, col) = false;
  strip(199, 1) = strip(199, 2) = false;
  CHECK(for_each_tiling(strip, polyominoes(2), [](auto) { return false; }, {.steps = 1'000'000}));
}

TEST_CASE("a visitor can stop, or throw") {
  int visited = 0;
  CHECK_FALSE(for_each_tiling({40, 40}, polyominoes(2), [&](auto) { return ++visited < 1000; }));
  CHECK(visited == 1000);
  CHECK_THROWS_AS(
      for_each_tiling({2, 2}, polyominoes(2), [](auto) { throw std::range_error("stop"); }),
      std::range_error);
}

TEST_CASE("find_tiling is prompt on wide boards where tilings abound") {
  const auto finds = [](const grid<bool>& board, const piece_list& pieces) {
    const auto tiling = find_tiling(board, pieces, {.memory = 1 << 25, .steps = 100'000'000});
    return tiling && is_tiling(board, *tiling, pieces);
  };
  support::random_source random(6);
  const auto dominoes = polyominoes(2);
  CHECK(finds(grid<bool>(40, 40, true), dominoes));
  CHECK(finds(grid<bool>(301, 300, true), dominoes));
  CHECK(finds(puzzles::planted_board(random, {100, 100}, dominoes, 100'000), dominoes));
  CHECK(finds(puzzles::planted_board(random, {40, 40}, polyominoes(4), 100'000), polyominoes(4)));
  grid<bool> deficient(128, 128, true);
  deficient(20, 33) = false;
  CHECK(finds(deficient, piece("#./##", turning::rotate)));
  CHECK(finds(grid<bool>(6, 10, true), polyominoes(5, {.at_most = 1})));

  CHECK(finds(grid<bool>(40, 40, true), {dominoes[0], square(1, {.at_most = 5})}));
  CHECK(finds(grid<bool>(40, 40, true), {dominoes[0], square(2, {.at_least = 100})}));

  grid<bool> mutilated(40, 40, true);
  mutilated(0, 0) = mutilated(39, 39) = false;
  CHECK_FALSE(find_tiling(mutilated, dominoes, {.steps = 100'000}));
}

TEST_CASE("find_tiling tells on any wide board whether two-cell pieces tile it") {
  auto random = support::seeded(7);
  int tiled = 0;
  for (int round = 0; round < 120; ++round) {
    std::vector<piece> pieces{piece("##", turning::rotate, {.value = -1})};
    if (round % 3 == 0) pieces.emplace_back("..#/#..", turning::none);
    const shape size{random.between(13, 50), random.between(13, 50)};
    grid<bool> board = puzzles::planted_board(random, size, pieces, 2000);
    // Blocking cells in pairs of both colours leaves nothing that area or colours could tell.
    const bool was_tiled = round % 2 == 0;
    for (int pair = 0; !was_tiled && pair < 10; ++pair) {
      const cell one{random.between(0, size.rows - 9), random.between(0, size.cols - 9)};
      bool& other = board(one.row + 8, one.col + 7);
      if (other && board(one.row, one.col)) other = board(one.row, one.col) = false;
    }
    CAPTURE(round, board);
    const auto tiling = find_tiling(board, pieces, {.steps = 20'000'000});
    REQUIRE((tiling ? is_tiling(board, *tiling, pieces) : !was_tiled));
    tiled += tiling ? 1 : 0;
  }
  CHECK(tiled < 115);
}

TEST_CASE("find_tiling is prompt on large rectangles whose tilings are rigid") {
  const auto finds = [](shape size, const piece& kind) {
    grid<bool> board(size.rows + 3, size.cols + 1, false);
    for (index_t row = 0; row < size.rows; ++row) std::fill_n(&board(row + 2, 1), size.cols, true);
    const auto tiling = find_tiling(board, kind, {.steps = 100'000'000});
    return tiling && is_tiling(board, *tiling, kind);
  };
  CHECK(finds({100, 60}, piece("###/.#.", turning::rotate)));
  CHECK(finds({40, 41}, piece("###/#..", turning::rotate_and_flip)));
  CHECK(finds({41, 40}, piece("###/#..", turning::rotate_and_flip)));
  CHECK(finds({40, 50}, piece("####/.#..", turning::rotate_and_flip)));
}
