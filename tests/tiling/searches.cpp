#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <cstdint>
#include <gridalg/tiling/find_tiling.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <gridalg/tiling/tiling_sampler.hpp>
#include <map>
#include <random>
#include <span>
#include <stdexcept>
#include <vector>
#include "tiling/puzzles.hpp"

using namespace gridalg;
using puzzles::is_tiling;
using puzzles::picture;
using puzzles::picture_of;
using puzzles::square;

namespace {

std::int64_t value_of(std::span<const placement> tiling, piece_list pieces) {
  std::int64_t total = 0;
  for (const placement& placed : tiling)
    total += pieces[static_cast<std::size_t>(placed.piece)].value();
  return total;
}

/// An engine whose range is no power of two.
struct die {
  std::mt19937 source;
  static constexpr unsigned min() { return 1; }
  static constexpr unsigned max() { return 6; }
  unsigned operator()() { return static_cast<unsigned>(source() % 6 + 1); }
};

/// Pearson's statistic for 200 draws of each tiling, in standard deviations from its mean.
template <class Draw>
double chi_squared_deviation(const grid<bool>& board, piece_list pieces, Draw draw) {
  constexpr std::size_t expected = 200;
  std::map<picture, double> drawn;
  for (const auto& tiling : puzzles::all_tilings(board, pieces))
    drawn[picture_of(shape_of(board), tiling, pieces)] = 0;
  for (std::size_t i = 0; i < expected * drawn.size(); ++i)
    ++drawn.at(picture_of(shape_of(board), draw(), pieces));
  double statistic = 0;
  for (const auto& [tiling, times] : drawn)
    statistic += (times - expected) * (times - expected) / expected;
  const auto freedom = static_cast<double>(drawn.size() - 1);
  return std::abs(statistic - freedom) / std::sqrt(2 * freedom);
}

}  // namespace

TEST_CASE("for_each_tiling visits just the tilings that backtracking finds, once each") {
  puzzles::for_random_puzzles(4, 1200, [](const puzzles::puzzle& made, const auto& tilings) {
    const shape size = shape_of(made.board);
    std::map<picture, int> expected;
    for (const auto& tiling : tilings) expected[picture_of(size, tiling, made.pieces)] = 1;
    std::map<picture, int> visited;
    REQUIRE(for_each_tiling(made.board, made.pieces, [&](std::span<const placement> tiling) {
      ++visited[picture_of(size, tiling, made.pieces)];
    }));
    REQUIRE(expected.size() == tilings.size());
    REQUIRE((visited == expected));
  });
}

TEST_CASE(
    "a tiling is found, the cheapest is the cheapest and one is drawn, just where there is one") {
  std::mt19937 engine(1);
  puzzles::for_random_puzzles(5, 1000, [&](const puzzles::puzzle& made, const auto& tilings) {
    const auto any = find_tiling(made.board, made.pieces);
    const auto cheapest = cheapest_tiling(made.board, made.pieces);
    REQUIRE(any.has_value() == !tilings.empty());
    REQUIRE(cheapest.has_value() == !tilings.empty());
    if (tilings.empty()) {
      REQUIRE_THROWS_AS(tiling_sampler(made.board, made.pieces), std::invalid_argument);
      return;
    }
    REQUIRE(is_tiling(made.board, *any, made.pieces));
    REQUIRE(is_tiling(made.board, *cheapest, made.pieces));
    REQUIRE(is_tiling(made.board, tiling_sampler(made.board, made.pieces)(engine), made.pieces));
    std::int64_t least = value_of(tilings[0], made.pieces);
    for (const auto& tiling : tilings) least = std::min(least, value_of(tiling, made.pieces));
    REQUIRE(value_of(*cheapest, made.pieces) == least);
  });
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
  const auto finds = [](const grid<bool>& board, piece_list pieces) {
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
  support::random_source random(7);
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
  CHECK(tiled < 105);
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

TEST_CASE("searches go deeper than a stack could") {
  const shape strip{1, 400'000};
  const std::vector<piece> pieces{square(1, {.value = 2}),
                                  piece("##", turning::none, {.value = 3})};
  CHECK_FALSE(for_each_tiling(strip, pieces, [](auto) { return false; }));
  CHECK(cheapest_tiling(strip, pieces)->size() == 200'000);
  CHECK(tiling_sampler(strip, pieces)(std::mt19937(1)).size() > 200'000);
}

TEST_CASE("the fewest squares that tile 11x13 are 6") {
  std::vector<piece> squares;
  for (std::size_t side = 1; side <= 11; ++side) squares.push_back(square(side));
  const auto fewest = cheapest_tiling({11, 13}, squares);
  CHECK(fewest->size() == 6);
  CHECK(is_tiling(grid<bool>(11, 13, true), *fewest, squares));
}

TEST_CASE("cheapest_tiling is exact past 64 bits, and forgets the paths that it has left") {
  constexpr auto most = detail::highest<std::int64_t>;
  CHECK(cheapest_tiling({4, 4}, {square(1, {.value = most / 3}), square(2, {.value = most})})
            ->size() == 4);
  CHECK(cheapest_tiling({4, 4}, {square(1, {.value = -most / 3}), square(2, {.value = -most})})
            ->size() == 16);

  const std::vector<piece> pieces{square(1, {.value = 2}), square(2, {.value = 7})};
  const auto tiling = cheapest_tiling({201, 11}, pieces, {.memory = 1 << 20});
  CHECK(is_tiling(grid<bool>(201, 11, true), *tiling, pieces));
  CHECK(value_of(*tiling, pieces) == 500 * 7 + 211 * 2);
}

TEST_CASE("a board with no free cell has the empty tiling") {
  const grid<bool> blocked(3, 3, false);
  const auto dominoes = polyominoes(2);
  int visited = 0;
  CHECK(for_each_tiling(blocked, dominoes,
                        [&](auto tiling) { visited += tiling.empty() ? 1 : 100; }));
  CHECK(visited == 1);
  CHECK(find_tiling(blocked, dominoes)->empty());
  CHECK(cheapest_tiling({0, 5}, {square(1), square(2)})->empty());
  CHECK(tiling_sampler(blocked, {})(std::mt19937(1)).empty());
}

TEST_CASE("the sampler is uniform, with any engine") {
  const grid<bool> board = puzzles::board_of({"....", ".#..", "....", "...."});
  const std::vector<piece> pieces{piece("##", turning::rotate),
                                  piece("#./##", turning::rotate, {.at_most = 3})};
  const tiling_sampler sampler(board, pieces);
  std::mt19937_64 wide(1);
  die odd_range;
  CHECK(chi_squared_deviation(board, pieces, [&] { return sampler(wide); }) < 4);
  CHECK(chi_squared_deviation(board, pieces, [&] { return sampler(odd_range); }) < 4);
}

TEST_CASE("rounding its bounds does not bias the sampler, however coarse they are") {
  const grid<bool> board(3, 4, true);
  const std::vector<piece> pieces{piece("##", turning::rotate), square(1, {.at_most = 2}),
                                  square(2)};
  const limits none;
  detail::budget work(none);
  detail::choice_graph<2> graph;
  detail::record_tilings(graph, board, pieces, work);
  std::mt19937 engine(3);
  detail::random_bits random(engine);
  CHECK(chi_squared_deviation(board, pieces, [&] { return graph.sample(random); }) < 4);
}

TEST_CASE("the sampler is right where the count is far past 64 bits") {
  // Of the tilings of a long 2 x n strip, a share of 1 / phi begins with one domino across it.
  const shape strip{300, 2};
  const auto dominoes = polyominoes(2);
  const tiling_sampler sampler(strip, dominoes);
  std::mt19937 engine(4);
  int across = 0;
  for (int draw = 0; draw < 4000; ++draw)
    across += cells(sampler(engine).front(), dominoes)[1].row == 0 ? 1 : 0;
  CHECK(std::abs(across - 4000 * 0.618034) < 4 * std::sqrt(4000 * 0.618 * 0.382));
}

TEST_CASE("a seed gives the same tiling on every platform") {
  const auto dominoes = polyominoes(2);
  std::string turns;
  for (const placement& placed : tiling_sampler({14, 4}, dominoes)(std::mt19937(2024))) {
    turns += placed.quarter_turns == 0 ? 'a' : 'b';
  }
  CHECK(turns == "aaaababbbbbaaaaaaabbabbabbaa");
}

TEST_CASE("searches stop at their limits") {
  const std::vector<piece> unequal{square(2), piece("###/.#.", turning::rotate, {.value = 2})};
  const piece tee("###/.#.", turning::rotate);
  for (const limits& bounds : {limits{.memory = 1 << 19}, limits{.steps = 100'000}}) {
    CHECK_THROWS_AS(find_tiling({30, 30}, tee, bounds), limit_exceeded);
    CHECK_THROWS_AS(for_each_tiling({30, 30}, tee, [](auto) {}, bounds), limit_exceeded);
    CHECK_THROWS_AS(cheapest_tiling({60, 60}, unequal, bounds), limit_exceeded);
    CHECK_THROWS_AS(tiling_sampler({14, 14}, polyominoes(2), bounds), limit_exceeded);
  }
}
