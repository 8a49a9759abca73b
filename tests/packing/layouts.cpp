// The layouts that max_packing starts from, its shortcuts for large pieces, and the two calls that
// are built beside it.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <gridalg/tiling/best_lattice.hpp>
#include <gridalg/tiling/find_packing.hpp>
#include <gridalg/tiling/max_packing.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <gridalg/tiling/rectangle.hpp>
#include <map>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>
#include "packing/naive.hpp"

using namespace gridalg;

namespace {

bool is_free(const grid<bool>& board, const rect& box) {
  if (box.row + box.rows > board.rows() || box.col + box.cols > board.cols()) return false;
  for (index_t row = box.row; row < box.row + box.rows; ++row) {
    for (index_t col = box.col; col < box.col + box.cols; ++col) {
      if (!board(row, col)) return false;
    }
  }
  return true;
}

std::vector<rect> naive_lattice(const grid<bool>& board, shape die) {
  std::vector<rect> best;
  for (index_t phase = 0; phase < die.rows * die.cols; ++phase) {
    std::vector<rect> dies;
    for (index_t row = phase / die.cols; row < board.rows(); row += die.rows) {
      for (index_t col = phase % die.cols; col < board.cols(); col += die.cols) {
        if (const rect box{row, col, die.rows, die.cols}; is_free(board, box)) dies.push_back(box);
      }
    }
    if (dies.size() > best.size()) best = dies;
  }
  return best;
}

std::int64_t naive_shifted_rows(const grid<bool>& board, shape die) {
  std::map<index_t, std::int64_t> from;
  for (index_t row = board.rows(); row-- > 0;) {
    std::int64_t count = 0;
    for (index_t col = 0; col < board.cols(); ++col) {
      if (!is_free(board, {row, col, die.rows, die.cols})) continue;
      ++count;
      col += die.cols - 1;
    }
    from[row] = std::max(from[row + 1], count + from[row + die.rows]);
  }
  return from[0];
}

/// An .allowed that allows all turns off the shortcuts.
std::vector<piece> pieces_of(const std::vector<grid<bool>>& masks, turning turns,
                             std::vector<piece_options> options, bool without_shortcuts) {
  std::vector<piece> pieces;
  for (std::size_t i = 0; i < masks.size(); ++i) {
    if (without_shortcuts) options[i].allowed = [](std::span<const cell>) { return true; };
    pieces.emplace_back(masks[i], turns, options[i]);
  }
  return pieces;
}

void require_same_without_shortcuts(const grid<bool>& board, const std::vector<grid<bool>>& masks,
                                    turning turns, const std::vector<piece_options>& options) {
  const auto pieces = pieces_of(masks, turns, options, false);
  INFO(naive::describe(pieces));
  CAPTURE(board);
  const packing quick = max_packing(board, pieces, {.steps = 1'000'000});
  const packing slow =
      max_packing(board, pieces_of(masks, turns, options, true), {.steps = 1'000'000});
  naive::expect_valid(quick, board, pieces);
  REQUIRE(quick.upper_bound >= slow.value);
  REQUIRE(quick.value <= slow.upper_bound);
}

grid<bool> enlarged(const grid<bool>& cells, shape factor, cell margin = {}) {
  grid<bool> large(cells.rows() * factor.rows + margin.row, cells.cols() * factor.cols + margin.col,
                   false);
  for (index_t row = margin.row; row < large.rows(); ++row) {
    for (index_t col = margin.col; col < large.cols(); ++col)
      large(row, col) = cells((row - margin.row) / factor.rows, (col - margin.col) / factor.cols);
  }
  return large;
}

void require_proven(const grid<bool>& board, const std::vector<piece>& pieces, std::int64_t best,
                    std::uint64_t steps) {
  INFO(naive::describe(pieces).substr(0, 200));
  const packing found = max_packing(board, pieces, {.steps = steps});
  naive::expect_valid(found, board, pieces);
  CHECK(found.value == best);
  CHECK(found.optimal);
}

void expect_found_if_possible(const grid<bool>& board, const std::vector<piece>& pieces) {
  const auto found = find_packing(board, pieces);
  EXPECT(found.has_value() == naive::backtrack(board, pieces).has_value());
  if (!found) return;
  packing whole{*found, 0, 0, true};
  for (const placement& placed : *found)
    whole.upper_bound = whole.value += puzzles::value_of(placed, pieces);
  naive::expect_valid(whole, board, pieces);
  index_t owed = 0;
  for (const piece& kind : pieces) owed += kind.at_least();
  EXPECT(std::ssize(*found) == owed);
}

}  // namespace

TEST_CASE("with no steps, a packing is no worse than shifted rows or columns") {
  auto random = support::seeded(1);
  for (int trial = 0; trial < 200; ++trial) {
    const shape die{random.between(1, 7), random.between(1, 7)};
    const std::vector pieces{rectangle(die, trial % 2 == 0 ? turning::none : turning::rotate)};
    const auto given = random.mask({random.between(1, 90), random.between(1, 90)}, 0.99);
    CAPTURE(die);
    support::check_on(given, [&](const grid<bool>& board) {
      const packing found = max_packing(board, pieces, {.steps = 0});
      naive::expect_valid(found, board, pieces);
      EXPECT(found.value >= naive_shifted_rows(board, die));
      EXPECT(found.value >=
             naive_shifted_rows(grid<bool>(transposed(board)), {die.cols, die.rows}));
    });
  }
}

TEST_CASE("with no steps, the layouts and the bound by area bracket what backtracking finds") {
  auto random = support::seeded(2);
  for (int trial = 0; trial < 2000; ++trial) {
    const index_t rows = random.between(1, 6);
    const auto given = random.mask({rows, random.between(1, 14 / rows)}, 0.9);
    const auto pieces = naive::random_pieces(random, trial % 2 == 0, naive::options_in(trial));
    INFO(naive::describe(pieces));
    support::check_on(given, [&](const grid<bool>& board) {
      const auto best = naive::backtrack(board, pieces);
      try {
        const packing found = max_packing(board, pieces, {.steps = 0});
        naive::expect_valid(found, board, pieces);
        EXPECT(found.upper_bound >= best.value());
      } catch (const no_solution&) {
        EXPECT(!best);
      } catch (const limit_exceeded&) {
        EXPECT(!naive::within_supplies(naive::counts(pieces.size()), pieces));
      }
    });
  }
}

TEST_CASE("dies on round wafers are at least as many as in shifted rows, with no steps") {
  for (const auto& [across, die] : {std::pair{294, shape{10, 7}}, std::pair{588, shape{21, 15}}}) {
    const auto board = support::disc(across);
    const std::vector pieces{rectangle(die, turning::none)};
    const packing found = max_packing(board, pieces, {.steps = 0});
    naive::expect_valid(found, board, pieces);
    CHECK(found.value >= naive_shifted_rows(board, die));
    CHECK(found.value >= (across == 294 ? 915 : 811));
  }
}

TEST_CASE("a packing that meets a simple bound is proven at once") {
  const auto full = [](index_t rows, index_t cols) { return grid<bool>(rows, cols, true); };
  require_proven(full(40, 40), {piece("###/.#.", turning::rotate)}, 400, 1'000'000);
  require_proven(full(64, 64), {piece("#./##", turning::rotate)}, 1365, 1'000'000);
  require_proven(support::disc(200), {piece("#./##", turning::rotate)}, 31428 / 3, 30'000'000);
  require_proven(full(30, 30), {rectangle({1, 4}, turning::rotate)}, 224, 100'000);
  require_proven(full(114, 120), {rectangle({18, 24}, turning::rotate)}, 31, 100'000);
  require_proven(full(610, 610), {rectangle({20, 30}, turning::rotate)}, 620, 1'000'000);
  require_proven(full(86, 82), {rectangle({15, 11}, turning::rotate)}, 42, 10'000'000);
  require_proven(support::disc(294), {rectangle({10, 7}, turning::none, {.at_most = 900})}, 900, 0);
  const packing vast = max_packing(shape{3000, 3000}, puzzles::square(2), {.steps = 0});
  CHECK((vast.optimal && vast.value == 2'250'000 && vast.placements.size() == 2'250'000));
}

TEST_CASE("rectangles on narrow boards are packed as well as by a plain table", "[slow]") {
  auto random = support::seeded(3);
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<piece> pieces;
    for (index_t count = random.between(1, 2); count > 0; --count) {
      piece_options options{.value = random.between<std::int64_t>(1, 4)};
      if (random.chance(0.2)) options.at_most = random.between(1, 4);
      pieces.push_back(rectangle({random.between(3, 6), random.between(2, 6)},
                                 static_cast<turning>(trial % 2), options));
    }
    INFO(naive::describe(pieces));
    const shape size{random.between(6, 30), random.between(6, 9)};
    support::check_on(random.mask(size, trial % 3 == 0 ? 0.99 : 1), [&](const grid<bool>& board) {
      const packing found = max_packing(board, pieces);
      naive::expect_valid(found, board, pieces);
      EXPECT(found.value == naive::tabulate(board, pieces).value());
    });
  }
}

TEST_CASE("large rectangles get true bounds from their offsets and colourings", "[slow]") {
  auto random = support::seeded(4);
  for (int trial = 0; trial < 60; ++trial) {
    std::vector<grid<bool>> masks;
    std::vector<piece_options> options;
    for (index_t count = trial % 3 == 0 ? 2 : 1; count > 0; --count) {
      masks.emplace_back(random.between(3, 9), random.between(3, 9), true);
      options.push_back({.value = random.between<std::int64_t>(1, 3)});
    }
    const shape size{random.between(10, 24), random.between(10, 24)};
    require_same_without_shortcuts(random.mask(size, trial % 2 == 0 ? 1 : 0.995), masks,
                                   turning::rotate, options);
  }
}

TEST_CASE("a common factor of the board and the pieces changes no value") {
  auto random = support::seeded(5);
  for (int trial = 0; trial < 100; ++trial) {
    const shape factor{random.between(2, 4), trial % 2 == 0 ? 4 : 3};
    const auto turns = static_cast<turning>(random.between(0, 2));
    std::vector<grid<bool>> masks;
    std::vector<piece_options> options;
    for (index_t count = random.between(1, 2); count > 0; --count) {
      grid<bool> mask = random.mask({2, random.between(2, 3)}, 0.8);
      mask(0, 0) = true;
      masks.push_back(enlarged(mask, factor));
      options.push_back(
          {.value = random.between<std::int64_t>(1, 3), .at_most = random.between(1, 9)});
    }
    grid<bool> board =
        enlarged(random.mask({6, 5}, 0.9), factor, {random.between(0, 3), random.between(0, 3)});
    // A flaw in the last row keeps the factor of the rows, and one elsewhere mostly spoils it.
    if (trial % 3 == 1) std::fill_n(&board(board.rows() - 1, 0), board.cols(), false);
    if (trial % 3 == 2) board(random.between(0, 11), random.between(0, 14)) = false;
    require_same_without_shortcuts(board, masks, turns, options);
  }
}

TEST_CASE("a few panels take the sunniest places of a large roof") {
  const auto sun = [](std::span<const cell> cells) { return cells[0].row / 2 + cells[0].col / 3; };
  const piece panel = rectangle({2, 3}, turning::none, {.at_most = 3, .value_at = sun});
  CHECK(max_packing(shape{200, 300}, panel, {.steps = 0}).value == 198 + 197 + 197);
}

TEST_CASE("a placement is asked about once, at any limit") {
  for (const std::uint64_t steps : {0U, 1000U, 10'000'000U}) {
    std::map<std::pair<index_t, index_t>, int> asked;
    int most = 0;
    const auto count = [&](std::span<const cell> cells) {
      most = std::max(
          most, ++asked[{cells[0].row * 100 + cells[0].col, cells[2].row * 100 + cells[2].col}]);
      return true;
    };
    const piece bar = rectangle({1, 3}, turning::rotate, {.allowed = count});
    CHECK(max_packing(shape{60, 62}, bar, {.steps = steps}).value == 1240);
    CHECK(most == 1);
  }
}

TEST_CASE("find_packing finds a packing just where backtracking does") {
  auto random = support::seeded(6);
  for (int trial = 0; trial < 1500; ++trial) {
    const index_t rows = random.between(1, 5);
    const auto given = random.mask({rows, random.between(8, 14) / rows}, 0.9);
    const auto pieces = naive::random_pieces(random, true, naive::options_in(trial));
    INFO(naive::describe(pieces));
    support::check_on(given,
                      [&](const grid<bool>& board) { expect_found_if_possible(board, pieces); });
  }
}

TEST_CASE("find_packing finds as many as max_packing, and no more") {
  const auto board = support::random_source(7).mask({40, 40}, 0.93);
  const index_t most = max_packing(board, puzzles::square(2)).value;
  CHECK(find_packing(board, puzzles::square(2, {.at_least = most})));
  CHECK(!find_packing(board, puzzles::square(2, {.at_least = most + 1})));
  CHECK(find_packing(board, puzzles::square(2)) == std::vector<placement>{});
  CHECK(!find_packing(shape{3, 3}, puzzles::square(4, {.at_least = 1})));
}

TEST_CASE("30 assorted rectangles that fill three quarters of 128x128 fit at once") {
  auto random = support::random_source(8);
  const grid<bool> board(128, 128, true);
  for (int trial = 0; trial < 20;) {
    std::vector<piece> owed;
    std::vector<piece> offered;
    index_t area = 0;
    while (owed.size() < 30) {
      const shape size{random.between(4, 36), random.between(4, 36)};
      owed.push_back(rectangle(size, static_cast<turning>(trial % 2), {.at_least = 1}));
      offered.push_back(rectangle(size, static_cast<turning>(trial % 2), {.at_most = 1}));
      area += size.rows * size.cols;
    }
    if (100 * area < 74 * 128 * 128 || 100 * area > 85 * 128 * 128) continue;
    CHECK(find_packing(board, owed, {.steps = 2'000'000}).value().size() == 30);
    require_proven(board, offered, 30, 2'000'000);
    ++trial;
  }
}

TEST_CASE("best_lattice is the best of all lattices") {
  auto random = support::seeded(9);
  for (int trial = 0; trial < 400; ++trial) {
    const shape die{random.between(1, 6),
                    trial % 10 == 0 ? random.between(60, 70) : random.between(1, 6)};
    const auto given = random.mask({random.between(0, 16), random.between(0, 200)},
                                   1 - 0.3 / static_cast<double>(die.rows * die.cols));
    CAPTURE(die);
    support::check_on(given, [&](const grid<bool>& board) {
      EXPECT(best_lattice(board, die) == naive_lattice(board, die));
    });
  }
}

TEST_CASE("a lattice holds one die where max_packing staggers two") {
  const auto board = puzzles::board_of({"..##", "....", "##.."});
  CHECK(best_lattice(board, {2, 2}) == std::vector{rect{0, 0, 2, 2}});
  CHECK(max_packing(board, puzzles::square(2)).value == 2);
  CHECK(best_lattice({7, 64}, {2, 1}).size() == 3 * 64);
  CHECK_THROWS_AS(best_lattice(board, {0, 2}), std::invalid_argument);
  CHECK_THROWS_AS(best_lattice({1000, 1000}, {1, 1}, {.memory = 1'000'000}), limit_exceeded);
}
