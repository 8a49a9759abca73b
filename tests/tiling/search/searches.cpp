#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstddef>
#include <cstdint>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/find_tiling.hpp>
#include <gridalg/tiling/for_each_tiling.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <gridalg/tiling/rectangle.hpp>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>
#include "tiling/puzzles.hpp"

using namespace gridalg;
using puzzles::is_tiling;
using puzzles::picture;
using puzzles::picture_of;
using puzzles::square;

namespace {

namespace model = detail::tiling;
namespace search = model::search;

/// Runs one search by itself, in short turns. Whatever it answers must be right.
template <class Search>
search::search_outcome check_alone(const grid<bool>& board, const piece_list& pieces,
                                   bool has_tiling, std::uint64_t steps) {
  const limits none;
  detail::budget work(none);
  const model::problem task = model::tiling_problem(model::read_board(board, work), pieces, work);
  if (model::plainly_has_no_tiling(task)) return search::search_outcome::exhausted;
  Search alone(task);
  auto outcome = search::search_outcome::paused;
  for (std::uint64_t turn = 100; turn < steps && outcome == search::search_outcome::paused;
       turn *= 2)
    outcome = alone.resume(work.spent() + turn);
  if constexpr (requires { alone.tiling(); }) {
    if (outcome == search::search_outcome::found) EXPECT(is_tiling(board, alone.tiling(), pieces));
  }
  if (outcome == search::search_outcome::exhausted) EXPECT(!has_tiling);
  return outcome;
}

grid<bool> full(index_t rows, index_t cols) { return {rows, cols, true}; }

grid<bool> walled(index_t rows, index_t cols, index_t wall_row) {
  grid<bool> board = full(rows, cols);
  std::fill_n(&board(wall_row, 0), cols, false);
  return board;
}

bool finds(const grid<bool>& board, const piece_list& pieces, std::uint64_t steps = 100'000'000) {
  const auto tiling = find_tiling(board, pieces, {.memory = 1 << 25, .steps = steps});
  return tiling && is_tiling(board, *tiling, pieces);
}

bool rules_out(const grid<bool>& board, const piece_list& pieces, std::uint64_t steps = 1'000'000) {
  return !find_tiling(board, pieces, {.steps = steps});
}

const piece tee("###/.#.", turning::rotate);
const piece corner("#./##", turning::rotate);
const piece domino("##", turning::rotate);

}  // namespace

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

// On such small boards the depth-first search would answer before the others had a turn.
TEST_CASE("each search of find_tiling is right by itself") {
  using model::problem;
  using enum search::search_outcome;
  const auto agree = [](const grid<bool>& board, const piece_list& pieces, const auto& tilings) {
    const bool any = !tilings.empty();
    check_alone<search::colouring_proof<problem>>(board, pieces, any, 50'000);
    check_alone<search::repair_search<problem>>(board, pieces, any, 5'000);
    check_alone<search::room_search<model::find::every_search<problem>>>(board, pieces, any,
                                                                         1 << 20);
    // These two come to an end, which on a small board is soon.
    const bool is_small = board.rows() * board.cols() <= 32;
    const std::uint64_t steps = is_small ? 1 << 30 : 1 << 20;
    const auto packed = check_alone<model::find::full_packing>(board, pieces, any, steps);
    const auto covered =
        check_alone<search::exact_cover_search<problem>>(board, pieces, any, steps);
    EXPECT((!is_small || (packed != paused && covered != paused)));
  };
  puzzles::for_random_puzzles(9, 2000, agree);
  puzzles::for_random_puzzles(10, 2000, agree, {.allowed = true});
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
  const auto finds_inset = [](shape size, const piece& kind) {
    grid<bool> board(size.rows + 3, size.cols + 1, false);
    for (index_t row = 0; row < size.rows; ++row) std::fill_n(&board(row + 2, 1), size.cols, true);
    const auto tiling = find_tiling(board, kind, {.steps = 100'000'000});
    return tiling && is_tiling(board, *tiling, kind);
  };
  CHECK(finds_inset({100, 60}, piece("###/.#.", turning::rotate)));
  CHECK(finds_inset({40, 41}, piece("###/#..", turning::rotate_and_flip)));
  CHECK(finds_inset({41, 40}, piece("###/#..", turning::rotate_and_flip)));
  CHECK(finds_inset({40, 50}, piece("####/.#..", turning::rotate_and_flip)));
}

TEST_CASE("find_tiling keeps to supplies on wide boards") {
  CHECK(finds(full(64, 64), {corner, square(1, {.at_most = 1})}, 1'000'000));
  CHECK(finds(full(63, 63), {square(1, {.at_most = 1}), corner}, 1'000'000));
  CHECK(finds(full(200, 200), {corner, square(1, {.at_least = 4, .at_most = 4})}, 10'000'000));
  CHECK(finds(full(40, 40), {square(2, {.at_most = 5}), tee}, 1'000'000));
  CHECK(finds(full(20, 20), polyominoes(4, {.at_most = 20})));
}

TEST_CASE("find_tiling puts an exact stock back on the patch that it came from") {
  support::random_source random(11);
  for (int round = 0; round < 6; ++round) {
    std::vector<piece> kinds = polyominoes(4);
    for (const piece& other : polyominoes(round % 2 == 0 ? 3 : 5)) kinds.push_back(other);
    // Each piece goes to the first place in row order that has room for it.
    grid<bool> patch(30, 15, false);
    std::vector<index_t> copies(kinds.size());
    for (int laid = 0; laid < 40; ++laid) {
      const auto number = random.between<std::size_t>(0, kinds.size() - 1);
      const auto ways = kinds[number].orientations();
      const orientation& lying = ways[random.between<std::size_t>(0, ways.size() - 1)];
      const index_t places = patch.cols() - lying.size.cols + 1;
      index_t place = 0;
      const auto at = [&](cell part) -> bool& {
        return patch.at(place / places + part.row, place % places + part.col);
      };
      while (std::any_of(lying.cells.begin(), lying.cells.end(), at)) ++place;
      for (const cell part : lying.cells) at(part) = true;
      ++copies[number];
    }
    for (std::size_t i = 0; i < kinds.size(); ++i)
      kinds[i] = kinds[i].with({.at_least = round < 3 ? copies[i] : 0, .at_most = copies[i]});
    CAPTURE(round, patch);
    CHECK(finds(patch, kinds, 200'000'000));
  }
}

TEST_CASE("find_tiling takes the rooms of a board one by one") {
  CHECK(rules_out(walled(21, 15, 10), polyominoes(4)));
  CHECK(rules_out(walled(21, 15, 10), polyominoes(4, {.at_least = 1, .at_most = 30})));
  CHECK(rules_out(walled(61, 30, 30), tee));
  CHECK(finds(walled(81, 40, 40), tee, 1'000'000));

  const auto keeps_to_one_side = [](std::span<const cell> cells) {
    return (cells.front().row < 10) == (cells.back().row < 10);
  };
  CHECK(rules_out(full(20, 15), polyominoes(4, {.allowed = keeps_to_one_side})));
}

TEST_CASE("pieces that are already placed do not slow find_tiling") {
  const auto placed_at = [](index_t side, std::vector<cell> corners, index_t copies) {
    const auto is_listed = [corners = std::move(corners)](std::span<const cell> cells) {
      return std::find(corners.begin(), corners.end(), cells[0]) != corners.end();
    };
    return square(side, {.at_least = copies, .at_most = copies, .allowed = is_listed});
  };
  CHECK(finds(full(200, 200), {corner, placed_at(4, {{70, 70}}, 1)}, 20'000'000));
  CHECK(finds(full(200, 200), {corner, placed_at(1, {{70, 70}, {90, 30}}, 1)}, 20'000'000));
  CHECK(finds(full(60, 60), {domino, placed_at(1, {{20, 20}, {40, 41}}, 2)}, 2'000'000));
  CHECK(rules_out(full(60, 60), {domino, placed_at(1, {{20, 20}, {40, 40}}, 2)}, 2'000'000));
  CHECK(rules_out(full(60, 60), {domino, placed_at(2, {{40, 40}, {41, 41}}, 2)}, 2'000'000));
  CHECK(rules_out(full(60, 60), {corner, placed_at(3, {{57, 54}, {54, 57}}, 2)}, 2'000'000));
}

TEST_CASE("find_tiling says none at once where a colouring does") {
  CHECK(rules_out(full(30, 30), rectangle({1, 4}, turning::rotate)));
  CHECK(rules_out(full(25, 26), rectangle({1, 10}, turning::rotate)));
  CHECK(rules_out(full(90, 90), rectangle({3, 4}, turning::rotate)));
  CHECK(rules_out(full(31, 31), {square(2), square(3)}));
  CHECK(rules_out(full(30, 30), tee));
  CHECK(rules_out(full(30, 30), piece("###/#..", turning::rotate_and_flip)));
  CHECK(rules_out(full(14, 15), polyominoes(6, {.at_most = 1})));
  CHECK(rules_out(full(14, 15), polyominoes(6, {.at_least = 1, .at_most = 1})));
  CHECK(rules_out(full(14, 50), polyominoes(4, {.at_most = 35})));
  grid<bool> notched = full(40, 40);
  notched(0, 1) = false;
  CHECK(rules_out(notched, rectangle({1, 3}, turning::rotate)));
}

TEST_CASE("a colouring rules out just the rectangles that bars cannot tile") {
  for (index_t length = 3; length <= 6; ++length) {
    const piece bar = rectangle({1, length}, turning::rotate);
    for (index_t rows = 6; rows <= 14; ++rows) {
      for (index_t cols = 6; cols <= rows; ++cols) {
        const bool any = rows % length == 0 || cols % length == 0;  // de Bruijn's theorem
        const auto outcome = check_alone<search::colouring_proof<model::problem>>(
            full(rows, cols), bar, any, 100'000);
        CHECK((any || outcome == search::search_outcome::exhausted));
      }
    }
  }
}

TEST_CASE("find_tiling says none where the linear relaxation does") {
  // Six holes of one colour call for six single cells.
  grid<bool> board = full(24, 24);
  for (index_t hole = 0; hole < 6; ++hole) board(2 * hole + 3, 2 * hole + 7) = false;
  CHECK(rules_out(board, {domino, square(1, {.at_most = 5})}, 10'000'000));
  CHECK(finds(board, {domino, square(1, {.at_most = 6})}));

  // Each half lacks three cells of one colour, and the door between them is two cells wide.
  board = walled(21, 20, 10);
  board(10, 9) = board(10, 10) = true;
  for (const index_t col : {3, 9, 15}) board(5, col) = board(16, col) = false;
  CHECK(rules_out(board, {domino, rectangle({1, 4}, turning::rotate)}, 10'000'000));
}

TEST_CASE("find_tiling solves a large puzzle of clues") {
  // Shikaku: one cell of each rectangle gives its area.
  constexpr index_t side = 40;
  constexpr index_t longest = 6;
  support::random_source random(13);
  grid<index_t> clues(side, side, 0);
  for (std::vector<rect> open{{0, 0, side, side}}; !open.empty();) {
    const auto [row, col, rows, cols] = open.back();
    open.pop_back();
    if (std::max(rows, cols) <= longest) {
      clues(row + random.between(0, rows - 1), col + random.between(0, cols - 1)) = rows * cols;
    } else if (const index_t cut = random.between(1, std::max(rows, cols) - 1); rows > cols) {
      open.insert(open.end(), {{row, col, cut, cols}, {row + cut, col, rows - cut, cols}});
    } else {
      open.insert(open.end(), {{row, col, rows, cut}, {row, col + cut, rows, cols - cut}});
    }
  }
  const auto holds_its_clue = [&](std::span<const cell> cells) {
    index_t count = 0;
    for (const auto [row, col] : cells) {
      if (clues(row, col) != 0) count += clues(row, col) == std::ssize(cells) ? 1 : 2;
    }
    return count == 1;
  };
  std::vector<piece> boxes;
  for (index_t rows = 1; rows <= longest; ++rows) {
    for (index_t cols = rows; cols <= longest; ++cols)
      boxes.push_back(rectangle({rows, cols}, turning::rotate, {.allowed = holds_its_clue}));
  }
  CHECK(finds(full(side, side), boxes, 20'000'000));
}

TEST_CASE("a search that joins late stops at a limit, and leaves a small memory to the others") {
  const auto puzzle = polyominoes(6, {.at_most = 2});
  const auto cause = [&](const limits& bounds) -> std::optional<limit> {
    try {
      static_cast<void>(find_tiling({20, 21}, puzzle, bounds));
    } catch (const limit_exceeded& stop) {
      return stop.which();
    }
    return std::nullopt;
  };
  CHECK(cause({.steps = 3'000'000}).value_or(limit::steps) == limit::steps);
  CHECK(cause({.memory = 1 << 20, .steps = 3'000'000}).value_or(limit::steps) == limit::steps);
}

TEST_CASE("find_tiling reads a tiling by dominoes off the matching") {
  auto random = support::seeded(12);
  const grid<bool> board = puzzles::planted_board(random, {200, 200}, domino, 400'000);
  CHECK(finds(board, domino, 5'000'000));
  const piece standing("#/#", turning::none, {.at_most = 3});
  CHECK(finds(walled(41, 40, 20), {standing, piece("##", turning::none)}));
}
