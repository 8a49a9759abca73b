#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <cstdint>
#include <gridalg/tiling/cheapest_tiling.hpp>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/find_tiling.hpp>
#include <gridalg/tiling/for_each_tiling.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <gridalg/tiling/tiling_sampler.hpp>
#include <map>
#include <random>
#include <span>
#include <vector>
#include "support/vector_paths.hpp"
#include "tiling/puzzles.hpp"

using namespace gridalg;
using puzzles::is_tiling;
using puzzles::picture;
using puzzles::picture_of;
using puzzles::square;
namespace model = detail::tiling;

namespace {

std::int64_t value_of(std::span<const placement> tiling, const piece_list& pieces) {
  std::int64_t total = 0;
  for (const placement& placed : tiling) total += puzzles::value_of(placed, pieces);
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
double chi_squared_deviation(const grid<bool>& board, const piece_list& pieces, Draw draw) {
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

/// Runs check(task, the ends of its flips) if dominoes tile the board and it has no holes.
template <class Check>
void with_flips(const grid<bool>& board, Check check) {
  const limits none;
  detail::budget work(none);
  const auto dominoes = polyominoes(2);
  const auto task = model::tiling_problem(model::read_board(board, work), dominoes, work);
  if (!model::only_dominoes(task) || model::sample::has_holes(task)) return;
  const auto pairs = model::search::largest_pairing(task);
  if (!pairs || 2 * pairs->size() != task.area()) return;
  model::sample::coupled_flips ends(task, *pairs);
  check(task, ends);
}

}  // namespace

TEST_CASE("the cheapest tiling is the cheapest, and one is drawn, just where there is one") {
  puzzles::for_random_puzzles(
      5, 1500,
      [&](const grid<bool>& board, const piece_list& pieces, const auto& tilings) {
        const auto cheapest = cheapest_tiling(board, pieces);
        EXPECT(cheapest.has_value() == !tilings.empty());
        if (tilings.empty()) {
          EXPECT(support::throws<no_solution>([&] { return tiling_sampler(board, pieces); }));
          return;
        }
        EXPECT(is_tiling(board, *cheapest, pieces));
        EXPECT(is_tiling(board, tiling_sampler(board, pieces)(std::mt19937(1)), pieces));
        std::int64_t least = value_of(tilings[0], pieces);
        for (const auto& tiling : tilings) least = std::min(least, value_of(tiling, pieces));
        EXPECT(value_of(*cheapest, pieces) == least);
      },
      {.allowed = true, .value_at = true});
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
  for (index_t side = 1; side <= 11; ++side) squares.push_back(square(side));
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
  model::sample::choice_graph<2> graph;
  REQUIRE(
      record_tilings(graph, model::tiling_problem(model::read_board(board, work), pieces, work)));
  std::mt19937 engine(3);
  model::sample::random_bits random(engine);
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

TEST_CASE("coupled flips are uniform, however short their blocks") {
  const auto dominoes = polyominoes(2);
  int checked = 0;
  for (const grid<bool>& board :
       {grid<bool>(4, 4, true), grid<bool>(3, 6, true),
        puzzles::board_of({"##..##", "#....#", "......", "......", "#....#", "##..##"}),
        puzzles::board_of({"#####..", "#...#..", "#....##", "##...##"})}) {
    with_flips(board, [&](const model::problem& task, model::sample::coupled_flips& ends) {
      if (checked++ % 2 != 0) ends.choose_block(task.work);
      die engine;
      model::sample::random_bits random(engine);
      std::mt19937_64 quick(5);
      const auto draw = [&] {
        return ends.sample([&] { return checked == 4 ? random.take_word() : quick(); });
      };
      CHECK(chi_squared_deviation(board, dominoes, draw) < 4);
    });
  }
  CHECK(checked == 4);
}

TEST_CASE(
    "flips are used only where they reach every tiling, and the sweep's size is not overrated") {
  auto random = support::seeded(40);
  const auto dominoes = polyominoes(2);
  int checked = 0;
  for (int round = 0; round < 400; ++round) {
    const shape size{random.between(2, 9), random.between(2, 9)};
    const grid<bool> drawn = round % 8 == 0 ? grid<bool>(size, true)
                                            : puzzles::planted_board(random, size, dominoes, 200);
    support::check_on(drawn, [&](const grid<bool>& board) {
      with_flips(board, [&](const model::problem& task, model::sample::coupled_flips& ends) {
        EXPECT((ends.lowest == ends.highest) == (count_tilings(board, dominoes) == 1));
        std::mt19937_64 engine(1);
        ends.choose_block(task.work);
        EXPECT(is_tiling(board, ends.sample([&] { return engine(); }), dominoes));

        model::sample::choice_graph<> graph;
        EXPECT(record_tilings(graph, task));
        EXPECT(!sweep_lays_over(task, ends, graph.root));
        if (round % 8 == 0) EXPECT(sweep_lays_over(task, ends, graph.root / 5.0));
        ++checked;
      });
    });
  }
  CHECK(checked > 80);
  with_flips(puzzles::board_of({"...", ".#.", "..."}),
             [](const auto&, const auto&) { FAIL("a ring has a hole"); });
}

TEST_CASE("dominoes are drawn on large boards without holes, in little memory") {
  const auto dominoes = polyominoes(2);
  const limits soon{.steps = 3'000'000};
  support::on_each_vector_path([&] {
    const grid<bool> board(31, 40, true);
    const auto tiling = tiling_sampler(board, dominoes, soon)(std::mt19937(2024));
    CHECK(is_tiling(board, tiling, dominoes));
    std::string turns;
    for (const placement& placed : std::span(tiling).first(28))
      turns += placed.quarter_turns == 0 ? 'a' : 'b';
    CHECK(turns == "aabbbbbabbbabaaaaabbaabbbbab");
  });
  // Here the sweep is tried first.
  const grid<bool> narrow(100, 12, true);
  CHECK(is_tiling(narrow,
                  tiling_sampler(narrow, dominoes, {.memory = 1 << 20})(std::minstd_rand(1)),
                  dominoes));

  grid<bool> stuck(40, 40, true);
  stuck(0, 1) = stuck(1, 0) = stuck(39, 39) = stuck(38, 38) = false;
  CHECK_THROWS_AS(tiling_sampler(stuck, dominoes, soon), no_solution);
}
