// Random puzzles, and plain backtracking to solve them.
#pragma once

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <gridalg/grid.hpp>
#include <gridalg/tiling/cells.hpp>
#include <gridalg/tiling/labels.hpp>
#include <gridalg/tiling/piece.hpp>
#include <gridalg/tiling/rectangle.hpp>
#include <span>
#include <string>
#include <utility>
#include <vector>
#include "support/property.hpp"

namespace puzzles {

using namespace gridalg;

/// For each cell in row order: its piece, and the first cell of the copy that covers it.
using picture = std::vector<std::pair<index_t, index_t>>;
inline constexpr std::pair<index_t, index_t> bare{-1, -1};

inline grid<bool> board_of(const std::vector<std::string>& text) {
  return grid<bool>(transformed(text, [](char mark) { return mark == '.'; }));
}

inline piece square(index_t side, const piece_options& options = {}) {
  return rectangle({side, side}, turning::none, options);
}

inline picture picture_of(shape size, std::span<const placement> tiling, const piece_list& pieces) {
  picture drawn(static_cast<std::size_t>(size.rows * size.cols), bare);
  for (const placement& placed : tiling) {
    const std::vector<cell> covered = cells(placed, pieces);
    for (const cell part : covered) {
      drawn.at(static_cast<std::size_t>(part.row * size.cols + part.col)) = {
          placed.piece, covered[0].row * size.cols + covered[0].col};
    }
  }
  return drawn;
}

inline bool is_allowed(const placement& placed, const piece_list& pieces) {
  const auto& allowed = pieces[static_cast<std::size_t>(placed.piece)].options().allowed;
  return !allowed || allowed(cells(placed, pieces));
}

inline std::int64_t value_of(const placement& placed, const piece_list& pieces) {
  const piece_options& options = pieces[static_cast<std::size_t>(placed.piece)].options();
  return options.value_at ? options.value_at(cells(placed, pieces)) : options.value;
}

inline bool keeps_to_supplies(std::span<const placement> tiling, const piece_list& pieces) {
  for (index_t number = 0; const piece& kind : pieces) {
    const auto used = std::count_if(tiling.begin(), tiling.end(), [&](const placement& placed) {
      return placed.piece == number;
    });
    if (used < kind.at_least() || used > kind.at_most()) return false;
    ++number;
  }
  return true;
}

inline bool is_tiling(const grid<bool>& board, std::span<const placement> tiling,
                      const piece_list& pieces) {
  const grid<int> numbers = labels(shape_of(board), tiling, pieces);
  return keeps_to_supplies(tiling, pieces) &&
         std::all_of(tiling.begin(), tiling.end(),
                     [&](const placement& placed) { return is_allowed(placed, pieces); }) &&
         grid<bool>(transformed(numbers, [](int number) { return number >= 0; })) == board;
}

/// Covers the first open cell in every way.
inline void backtrack(grid<bool>& open, const piece_list& pieces, std::vector<placement>& placed,
                      std::vector<std::vector<placement>>& tilings) {
  const index_t first = std::find(open.begin(), open.end(), true) - open.begin();
  if (first == open.rows() * open.cols()) {
    if (keeps_to_supplies(placed, pieces)) tilings.push_back(placed);
    return;
  }
  for (index_t number = 0; const piece& kind : pieces) {
    for (const orientation& lying : kind.orientations()) {
      const cell origin{first / open.cols(), first % open.cols() - lying.cells[0].col};
      const auto at = [&](cell part) -> bool& {
        return open(origin.row + part.row, origin.col + part.col);
      };
      if (origin.col < 0 || origin.col + lying.size.cols > open.cols() ||
          origin.row + lying.size.rows > open.rows() ||
          !std::all_of(lying.cells.begin(), lying.cells.end(), at) ||
          !is_allowed({number, origin, lying.quarter_turns, lying.flipped}, pieces)) {
        continue;
      }
      for (const cell part : lying.cells) at(part) = false;
      placed.push_back({number, origin, lying.quarter_turns, lying.flipped});
      backtrack(open, pieces, placed, tilings);
      placed.pop_back();
      for (const cell part : lying.cells) at(part) = true;
    }
    ++number;
  }
}

inline std::vector<std::vector<placement>> all_tilings(grid<bool> board, const piece_list& pieces) {
  std::vector<placement> placed;
  std::vector<std::vector<placement>> tilings;
  backtrack(board, pieces, placed, tilings);
  return tilings;
}

/// The cells of pieces dropped at random, which therefore have a tiling, supplies aside.
inline grid<bool> planted_board(support::random_source& random, shape size,
                                const piece_list& pieces, index_t drops) {
  grid<bool> board(size, false);
  for (index_t drop = 0; drop < drops; ++drop) {
    const auto turns = pieces[random.between<std::size_t>(0, pieces.size() - 1)].orientations();
    const orientation& lying = turns[random.between<std::size_t>(0, turns.size() - 1)];
    if (lying.size.rows > size.rows || lying.size.cols > size.cols) continue;
    const cell origin{random.between(0, size.rows - lying.size.rows),
                      random.between(0, size.cols - lying.size.cols)};
    const auto at = [&](cell part) -> bool& {
      return board(origin.row + part.row, origin.col + part.col);
    };
    if (std::any_of(lying.cells.begin(), lying.cells.end(), at)) continue;
    for (const cell part : lying.cells) at(part) = true;
  }
  return board;
}

/// Which of the options that depend on a placement a random puzzle may have.
struct by_place {
  bool allowed = false;
  bool value_at = false;
};

/// A number below 2^16 that depends on each cell and on their order.
inline std::int64_t scramble(std::span<const cell> cells, std::uint64_t key) {
  for (const auto [row, col] : cells)
    key = (key ^ key >> 29 ^ static_cast<std::uint64_t>(row * 1009 + col)) * 0x9e37'79b9'7f4a'7c15U;
  return static_cast<std::int64_t>(key >> 48);
}

/// Gives most pieces the options that are asked for. Draws nothing from `random` for the others.
inline piece_options varied(piece_options options, support::random_source& random, by_place vary) {
  if (vary.allowed && random.chance(0.7)) {
    const auto key = random.between<std::uint64_t>(1, 1'000'000);
    const std::int64_t one_in = random.between<std::int64_t>(2, 12);
    options.allowed = [=](std::span<const cell> cells) {
      return scramble(cells, key) % one_in != 0;
    };
  }
  if (vary.value_at && random.chance(0.7)) {
    const auto key = random.between<std::uint64_t>(1, 1'000'000);
    const std::int64_t least = random.between<std::int64_t>(-4, 3);
    const std::int64_t spread = random.between<std::int64_t>(1, 9);
    options.value_at = [=](std::span<const cell> cells) {
      return least + scramble(cells, key) % spread;
    };
  }
  return options;
}

struct puzzle {
  grid<bool> board;
  std::vector<piece> pieces;
  std::string text;  // of the pieces, for a failure to show

  void add(const std::string& outline, turning turns, const piece_options& options) {
    pieces.emplace_back(outline, turns, options);
    text += detail::concat(outline, " turning ", static_cast<int>(turns), " value ", options.value,
                           " supply ", options.at_least, " to ", options.at_most,
                           options.allowed ? " with .allowed" : "",
                           options.value_at ? " with .value_at" : "", "; ");
  }
};

inline puzzle random_puzzle(support::random_source& random, by_place vary = {}) {
  const std::vector<std::string> outlines{"#",           "##",      "#/#",     "#.#",     ".#/#.",
                                          "###",         "#./##",   ".#/##",   "##/##",   "###/.#.",
                                          "###/#..",     ".##/##.", "##.#",    "..#/##.", "#.#/###",
                                          ".#./###/.#.", "####",    "##/../##"};
  puzzle made;
  // Every other puzzle has larger pieces only, which leave pockets.
  const std::size_t first = random.chance(0.5) ? 0 : 5;
  for (index_t kinds = random.between(1, 4); kinds > 0; --kinds) {
    piece_options options{.value = random.between<std::int64_t>(-4, 9)};
    if (random.chance(0.2)) options.at_least = random.between(1, 3);
    if (random.chance(0.25)) options.at_most = options.at_least + random.between(0, 3);
    options = varied(options, random, vary);
    made.add(outlines[random.between<std::size_t>(first, outlines.size() - 1)],
             static_cast<turning>(std::min<index_t>(random.between(0, 3), 2)), options);
  }
  const index_t rows = random.between(1, 7);
  const shape size{rows, random.between(1, std::min<index_t>(9, (first == 0 ? 12 : 32) / rows))};
  made.board = random.chance(0.6) ? planted_board(random, size, made.pieces, 60)
                                  : random.mask(size, random.chance(0.5) ? 1 : 0.9);
  return made;
}

/// A few cells in the corners of a wide board, and a piece whose parts lie far apart, so that
/// the mask needs about `rows * rows` bits.
inline puzzle wide_puzzle(support::random_source& random, index_t rows, by_place vary = {}) {
  puzzle made;
  const auto gap = static_cast<std::size_t>(rows - 3);
  std::string outline = '#' + std::string(gap, '.');
  for (std::size_t row = 1; row < gap; ++row) outline += '/' + std::string(gap + 1, '.');
  made.add(outline + '/' + std::string(gap, '.') + '#', turning::rotate,
           varied({.value = 5, .at_least = 1}, random, vary));
  made.add("##", turning::rotate, varied({.value = 3}, random, vary));
  made.add("#", turning::none, {.value = 2, .at_most = random.between(1, 5)});
  made.board = planted_board(random, {rows, rows}, made.pieces[0], 4);
  for (const cell corner : {cell{0, 0}, {0, 1}, {rows - 1, rows - 2}, {rows - 1, rows - 1}}) {
    made.board(corner.row, corner.col) = true;
  }
  return made;
}

/// Pieces scattered over a board about as wide as a word, where the test for pockets sees little.
inline puzzle scattered_puzzle(support::random_source& random, by_place vary = {}) {
  puzzle made;
  made.add("###", turning::rotate, varied({.value = 2}, random, {.value_at = vary.value_at}));
  made.add("#./##", turning::rotate, varied({}, random, vary));
  const index_t side = random.between(20, 66);
  made.board = planted_board(random, {side, side}, made.pieces, side / 2);
  return made;
}

/// The places where a piece that may be used lies on free cells only, and is allowed to.
inline index_t count_placements(const grid<bool>& board, const piece_list& pieces) {
  index_t count = 0;
  for (const piece& kind : pieces) {
    for (const orientation& lying : kind.orientations()) {
      for (index_t row = 0; kind.at_most() > 0 && row + lying.size.rows <= board.rows(); ++row) {
        for (index_t col = 0; col + lying.size.cols <= board.cols(); ++col) {
          const auto is_free = [&](cell part) { return board(row + part.row, col + part.col); };
          if (std::all_of(lying.cells.begin(), lying.cells.end(), is_free) &&
              is_allowed({0, {row, col}, lying.quarter_turns, lying.flipped}, kind))
            ++count;
        }
      }
    }
  }
  return count;
}

/// Checks property(board, pieces, all its tilings) on many puzzles.
template <class Property>
void for_random_puzzles(std::uint32_t stream, int count, Property property, by_place vary = {}) {
  auto random = support::seeded(stream);
  int solvable = 0;
  for (int round = 0; round < count; ++round) {
    const puzzle made = round % 10 == 0   ? wide_puzzle(random, random.between(8, 24), vary)
                        : round % 50 == 1 ? scattered_puzzle(random, vary)
                                          : random_puzzle(random, vary);
    CAPTURE(round, made.text);
    support::check_on(made.board, [&](const grid<bool>& board) {
      const auto tilings = all_tilings(board, made.pieces);
      property(board, made.pieces, tilings);
      solvable += tilings.size() > 1 ? 1 : 0;
    });
  }
  CHECK(solvable > count / (vary.allowed ? 10 : 6));
}

}  // namespace puzzles
