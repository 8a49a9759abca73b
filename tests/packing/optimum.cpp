#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cstdint>
#include <gridalg/grid.hpp>
#include <gridalg/tiling/max_packing.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>
#include "packing/naive.hpp"
#include "support/vector_paths.hpp"

using namespace gridalg;
using naive::chip;

namespace {

const piece domino("##", turning::rotate);
constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();

void expect_optimum(const grid<bool>& board, const std::vector<piece>& pieces,
                    std::optional<std::int64_t> best) {
  if (!best) {
    EXPECT(support::throws<no_solution>([&] { return max_packing(board, pieces); }));
    return;
  }
  const packing found = max_packing(board, pieces);
  naive::expect_valid(found, board, pieces);
  EXPECT(found.value == *best);
  EXPECT(found.optimal);
}

void require_optimum(const grid<bool>& board, const std::vector<piece>& pieces,
                     std::optional<std::int64_t> best) {
  INFO(naive::describe(pieces));
  CAPTURE(board);
  REQUIRE_NOTHROW(expect_optimum(board, pieces, best));
}

/// `solve` is a naive way to the best value.
template <class Solve>
void check_optimum(const grid<bool>& given, const std::vector<piece>& pieces, Solve solve) {
  INFO(naive::describe(pieces));
  support::check_on(
      given, [&](const grid<bool>& board) { expect_optimum(board, pieces, solve(board, pieces)); });
}

grid<bool> full(index_t rows, index_t cols) { return grid<bool>(rows, cols, true); }

}  // namespace

TEST_CASE("every board of up to 3x4 is packed as well as by backtracking") {
  const std::vector<std::vector<piece>> sets{
      {chip},
      {domino},
      {piece("#./##", turning::rotate, {.value = 2}), piece("#.#", turning::none)}};
  for (const shape size : {shape{1, 6}, shape{4, 2}, shape{3, 4}}) {
    for (int pattern = 0; pattern < 1 << size.rows * size.cols; ++pattern) {
      grid<bool> board(size);
      int bit = 0;
      for (bool& free : board) free = (pattern >> bit++ & 1) != 0;
      for (const auto& pieces : sets) check_optimum(board, pieces, naive::backtrack<>);
    }
  }
}

TEST_CASE("random pieces, values and supplies are packed as well as by backtracking") {
  auto random = support::seeded(1);
  for (int trial = 0; trial < 4000; ++trial) {
    const index_t rows = random.between(1, 6);
    const auto board = random.mask({rows, random.between(1, 14 / rows)}, 0.85);
    const auto pieces = naive::random_pieces(random, trial % 3 != 0, naive::options_in(trial));
    check_optimum(board, pieces, naive::backtrack<>);
  }
}

TEST_CASE("boards wide enough to need prices are packed as well as by a plain table", "[slow]") {
  auto random = support::seeded(2);
  for (int trial = 0; trial < 160; ++trial) {
    const bool limited = trial % 2 == 0;
    const auto board = random.mask({random.between(6, 12), limited ? 5 : 7}, 0.88);
    const auto pieces = naive::random_pieces(random, limited, naive::options_in(trial));
    check_optimum(board, pieces, naive::tabulate);
  }
}

TEST_CASE("chips on boards that outgrow the first beam are packed as well as by a plain table",
          "[slow]") {
  auto random = support::seeded(3);
  for (int trial = 0; trial < 12; ++trial) {
    const auto board = random.mask({30, 13}, 0.97);
    const std::vector<piece> pieces{trial % 2 == 0 ? chip : piece("###/###", turning::rotate)};
    check_optimum(board, pieces, naive::tabulate);
  }
}

TEST_CASE("values too large to price exactly still give the optimum") {
  auto random = support::seeded(4);
  for (int trial = 0; trial < 12; ++trial) {
    const auto board = random.mask({9, 7}, 0.92);
    const std::int64_t base = std::int64_t{1} << random.between(24, 54);
    const std::vector<piece> pieces{piece("#./##", turning::rotate, {.value = 3 * base + 1}),
                                    piece("##/##", turning::none, {.value = 4 * base + 3})};
    check_optimum(board, pieces, naive::tabulate);
  }
}

TEST_CASE("a wide room on a long corridor is not taken for a narrow board") {
  grid<bool> board(15, 9015, false);
  for (index_t row = 0; row < board.rows(); ++row) {
    for (index_t col = 0; col < (row < 2 ? board.cols() : 15); ++col) board(row, col) = true;
  }
  require_optimum(board, {piece("#./##", turning::rotate)}, (15 * 15 + 2 * 9000) / 3);
}

TEST_CASE("a board and its transpose have the same optimum") {
  support::random_source random(5);
  for (int trial = 0; trial < 10; ++trial) {
    const auto board = random.mask({random.between(35, 45), random.between(40, 70)}, 0.93);
    require_optimum(board, {chip}, max_packing(transposed(board), chip).value);
  }
}

TEST_CASE("pieces of two cells are matched as well as by a plain table") {
  const std::string outline = GENERATE("##", "#.#", "#./.#", "#../..#");
  const bool with_dominoes = GENERATE(false, true);  // which, with some, make odd cycles
  auto random = support::seeded(6);
  for (int trial = 0; trial < 6; ++trial) {
    const auto board = random.mask({12, 5}, 0.8);
    std::vector<piece> pieces{piece(outline, turning::rotate)};
    if (with_dominoes) pieces.push_back(domino);
    check_optimum(board, pieces, naive::tabulate);
  }
}

TEST_CASE("pieces of one or two cells and any values are matched as well as by a plain table") {
  const std::vector<std::string> outlines{"##", "#/#", "##", "#/#", "#", "#", "#..#", "#.#"};
  auto random = support::seeded(10);
  for (int trial = 0; trial < 300; ++trial) {
    const auto board = random.mask({random.between(1, 12), random.between(1, 6)}, 0.85);
    const std::int64_t dearest = trial % 2 == 0 ? 6 : 1'000'000'000'000;
    std::vector<piece> pieces;
    for (const std::string& outline : outlines) {
      const std::int64_t value =
          random.between<std::int64_t>(0, outline == "#" ? dearest / 2 : dearest);
      const auto options = puzzles::varied({.value = value}, random, naive::options_in(trial));
      if (random.chance(0.4)) pieces.emplace_back(outline, turning::none, options);
    }
    check_optimum(board, pieces, naive::tabulate);
  }
}

TEST_CASE("dominoes keep to their supply on a board too wide to sweep") {
  const auto board = support::random_source(7).mask({120, 120}, 0.9);
  const index_t most = max_packing(board, domino).value;
  require_optimum(board, {piece("##", turning::rotate, {.at_most = most - 1})}, most - 1);
  require_optimum(board, {piece("##", turning::rotate, {.at_least = most, .at_most = most + 1})},
                  most);
  require_optimum(board, {piece("##", turning::rotate, {.at_least = most + 1})}, {});
  require_optimum(board, {piece("##", turning::rotate, {.value = -2, .at_least = 90})}, -180);
}

TEST_CASE("every vector width gives the same placements") {
  const auto board = support::random_source(8).mask({13, 21}, 0.95);
  const std::vector<piece> pieces{piece("###/###", turning::rotate, {.value = 5}),
                                  piece("#./##", turning::rotate, {.value = 3, .at_most = 4})};
  const packing first = max_packing(board, pieces, {.steps = 1'000'000});
  support::on_each_vector_path([&] {
    const packing again = max_packing(board, pieces, {.steps = 1'000'000});
    REQUIRE(again.placements == first.placements);
    REQUIRE(again.upper_bound == first.upper_bound);
  });
}

TEST_CASE("a chessboard less two opposite corners holds 30 dominoes") {
  grid<bool> board = full(8, 8);
  board(0, 0) = board(7, 7) = false;
  require_optimum(board, {domino}, 30);
}

TEST_CASE("with no free cell, no piece or no piece that fits, the packing is empty") {
  require_optimum(grid<bool>(4, 4, false), {chip}, 0);
  require_optimum(full(0, 5), {chip}, 0);
  require_optimum(full(5, 0), {chip}, 0);
  require_optimum(full(4, 4), {}, 0);
  require_optimum(full(1, 9), {chip}, 0);
  require_optimum(full(1, 9), {piece("##/##", turning::none, {.at_least = 1})}, {});
  CHECK(max_packing(shape{0, std::numeric_limits<index_t>::max()}, chip).optimal);
  CHECK_THROWS_AS(max_packing(shape{-1, 4}, chip), std::invalid_argument);
}

TEST_CASE("a full 100x100 board holds 2500 chips, proven") {
  require_optimum(full(100, 100), {chip}, 2500);
  CHECK(max_packing(shape{101, 99}, {chip}).value == 50 * 49);
}

TEST_CASE("a piece that may not turn is not transposed with the board") {
  const piece flat("##", turning::none);
  require_optimum(full(2, 101), {flat}, 100);
  require_optimum(full(101, 2), {flat}, 101);
}

TEST_CASE("the twelve pentominoes, once each, fill 6x10 and fit on 12x12", "[slow]") {
  require_optimum(full(6, 10), polyominoes(5, {.at_most = 1}), 12);
  require_optimum(full(12, 12), polyominoes(5, {.at_least = 1, .at_most = 1}), 12);
}

TEST_CASE("pieces that hold hundreds of cells open are packed too") {
  for (const index_t side : {9, 14, 20}) {
    require_optimum(full(3 * side - 1, 3 * side - 1),
                    {puzzles::square(side, {.allowed = [](auto /*cells*/) { return true; }})}, 4);
  }
}

TEST_CASE("a value throws only if it does not fit") {
  const piece dearest("##/##", turning::none, {.value = largest});
  require_optimum(full(3, 3), {dearest}, largest);
  CHECK_THROWS_AS(max_packing(shape{2, 4}, dearest), std::overflow_error);

  const std::vector<piece> unlike{piece("##/##", turning::none, {.value = largest - 5}),
                                  piece("#", turning::none)};
  require_optimum(full(3, 3), unlike, largest);
  CHECK_THROWS_AS(max_packing(shape{2, 5}, unlike), std::overflow_error);

  const piece_options worst{.value = -largest, .at_least = 1};
  require_optimum(full(3, 3), {piece("##/##", turning::none, worst)}, -largest);
  require_optimum(full(2, 4), {piece("##/##", turning::none, worst), dearest}, 0);
}

TEST_CASE("gains and losses that pass 64 bits may cancel") {
  const piece dearest("##/##", turning::none, {.value = largest});
  const auto worst = [](index_t copies) {
    return piece("#", turning::none, {.value = -largest, .at_least = copies});
  };
  require_optimum(full(2, 10), {dearest, worst(4)}, 0);
  require_optimum(full(2, 10), {dearest, worst(3)}, largest);
  CHECK_THROWS_AS(max_packing(shape{2, 10}, {dearest, worst(2)}), std::overflow_error);
  CHECK_THROWS_AS(max_packing(shape{2, 10}, {dearest, worst(6)}), std::overflow_error);
}

TEST_CASE(
    "a total that passes 64 bits only on the way, or in a packing that fails, is no overflow") {
  require_optimum(full(3, 4),
                  {piece("##", turning::none, {.value = largest / 2}),
                   piece("###/###/###", turning::none, {.at_least = 1})},
                  1);
  // The values above 0 have no common divisor, and five chips pass 2^65.
  require_optimum(full(2, 13),
                  {piece("##/##", turning::none, {.value = largest}), piece("#", turning::none),
                   piece("#", turning::none, {.value = -largest, .at_least = 5})},
                  1);
}

TEST_CASE("values of any size and sign give the optimum, or overflow just if it does not fit",
          "[slow]") {
  using detail::int128;
  auto random = support::seeded(11);
  int fitting = 0;
  for (int trial = 0; trial < 400; ++trial) {
    std::vector<piece> pieces;
    for (const char* outline : {"##", "#./##", "#", "##/##"}) {
      const auto value = random.between<std::int64_t>(1, largest);
      const piece_options loss{.value = -value, .at_least = random.between(1, 3)};
      const auto either = [=](std::span<const cell> cells) {
        return puzzles::scramble(cells, 1) % 2 == 0 ? value / 2 : -value - 1;
      };
      if (trial % 2 == 1 && random.chance(0.5)) {
        pieces.emplace_back(outline, turning::rotate,
                            piece_options{.at_least = random.between(0, 2), .value_at = either});
      } else if (random.chance(0.7))
        pieces.emplace_back(outline, turning::rotate,
                            random.chance(0.5) ? loss : piece_options{.value = value});
    }
    INFO(naive::describe(pieces));
    support::check_on(random.mask({3, random.between(2, 4)}, 0.9), [&](const grid<bool>& board) {
      const std::optional<int128> best = naive::backtrack<int128>(board, pieces);
      if (best && !best->fits<std::int64_t>()) {
        EXPECT(support::throws<std::overflow_error>([&] { return max_packing(board, pieces); }));
        return;
      }
      fitting += best ? 1 : 0;
      expect_optimum(board, pieces,
                     best ? std::optional(static_cast<std::int64_t>(*best)) : std::nullopt);
    });
  }
  CHECK(fitting > 30);
}

TEST_CASE("least supplies that cannot fit are refused") {
  const index_t most = std::numeric_limits<index_t>::max();
  require_optimum(full(50, 50), {piece("##/##", turning::none, {.at_least = most})}, {});
  require_optimum(full(51, 51), {piece("##/##", turning::none, {.at_least = 626})}, {});
}

TEST_CASE("1000x1000 with 15% defects is proven", "[slow]") {
  const auto board = support::random_source(9).mask({1000, 1000}, 0.85);
  const packing found = max_packing(board, chip);
  naive::expect_valid(found, board, {chip});
  CHECK(found.optimal);
}

TEST_CASE("long strips are packed without recursion", "[slow]") {
  CHECK(max_packing(shape{1, 1'000'001}, domino).value == 500'000);
  CHECK(max_packing(shape{60'000, 2}, piece("#./##", turning::rotate)).value == 40'000);
}
