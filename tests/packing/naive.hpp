// What a packing must satisfy, and two plain ways to find the best value.
#pragma once

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <gridalg/tiling/labels.hpp>
#include <gridalg/tiling/max_packing.hpp>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>
#include "packing/disc.hpp"
#include "support/property.hpp"
#include "tiling/puzzles.hpp"

namespace naive {

using gridalg::index_t;
using gridalg::piece;
using board = gridalg::grid<bool>;
using counts = std::vector<index_t>;

inline const piece chip("##/##", gridalg::turning::none);

inline std::string describe(const std::vector<piece>& pieces) {
  std::string text;
  for (const piece& each : pieces) {
    for (const gridalg::cell where : each.orientations().front().cells) text += to_string(where);
    text += gridalg::detail::concat(" in ", each.orientations().size(), " turns, value ",
                                    each.value(), ", ", each.at_least(), " to ", each.at_most(),
                                    each.options().allowed ? ", .allowed" : "",
                                    each.options().value_at ? ", .value_at" : "", "\n");
  }
  return text;
}

inline bool within_supplies(const counts& used, const std::vector<piece>& pieces) {
  return std::equal(used.begin(), used.end(), pieces.begin(), [](index_t count, const piece& each) {
    return each.at_least() <= count && count <= each.at_most();
  });
}

inline void expect_valid(const gridalg::packing& found, board free,
                         const std::vector<piece>& pieces) {
  counts used(pieces.size());
  std::uint64_t value = 0;  // wraps, as a sum may pass 64 bits on the way
  index_t misplaced = 0;
  for (const gridalg::placement& placed : found.placements) {
    const auto index = static_cast<std::size_t>(placed.piece);
    const auto turns = pieces.at(index).orientations();
    misplaced += std::none_of(turns.begin(), turns.end(), [&](const gridalg::orientation& turn) {
      return turn.quarter_turns == placed.quarter_turns && turn.flipped == placed.flipped;
    });
    for (const auto [row, col] : gridalg::cells(placed, pieces)) {
      misplaced += !std::exchange(free.at(row, col), false);
    }
    misplaced += !puzzles::is_allowed(placed, pieces);
    ++used[index];
    value += static_cast<std::uint64_t>(puzzles::value_of(placed, pieces));
  }
  EXPECT(misplaced == 0);
  EXPECT(within_supplies(used, pieces));
  EXPECT(found.value == static_cast<std::int64_t>(value));
  EXPECT(found.upper_bound >= found.value);
  EXPECT(found.optimal == (found.upper_bound == found.value));
}

/// Calls visit(piece, offsets, value) for each way to cover `first` and free cells after it, given
/// as distances in row order.
template <class Visit>
void for_each_way(const board& free, const std::vector<piece>& pieces, index_t first, Visit visit) {
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    for (const gridalg::orientation& turn : pieces[index].orientations()) {
      std::vector<index_t> offsets;
      for (const gridalg::cell part : turn.cells) {
        const index_t row = first / free.cols() + part.row;
        const index_t col = first % free.cols() + part.col - turn.cells.front().col;
        if (row < free.rows() && col >= 0 && col < free.cols() && free(row, col)) {
          offsets.push_back(row * free.cols() + col - first);
        }
      }
      const gridalg::placement placed{
          static_cast<index_t>(index),
          {first / free.cols(), first % free.cols() - turn.cells.front().col},
          turn.quarter_turns,
          turn.flipped};
      if (offsets.size() == turn.cells.size() && puzzles::is_allowed(placed, pieces))
        visit(index, offsets, puzzles::value_of(placed, pieces));
    }
  }
}

/// Tries every packing. Nothing if none has the least supplies.
template <class Value = std::int64_t>
std::optional<Value> backtrack(board free, const std::vector<piece>& pieces) {
  std::optional<Value> best;
  counts used(pieces.size());
  const auto extend = [&](const auto& self, index_t first, Value value) -> void {
    if (first == free.rows() * free.cols()) {
      if (within_supplies(used, pieces)) best = std::max(best.value_or(value), value);
      return;
    }
    self(self, first + 1, value);
    for_each_way(free, pieces, first,
                 [&](std::size_t index, const std::vector<index_t>& offsets, std::int64_t gain) {
                   for (const index_t offset : offsets) free.data()[first + offset] = false;
                   ++used[index];
                   self(self, first + 1, value + gain);
                   --used[index];
                   for (const index_t offset : offsets) free.data()[first + offset] = true;
                 });
  };
  extend(extend, 0, 0);
  return best;
}

/// The same cell by cell, keeping the best value for each set of covered cells ahead and each
/// count of limited pieces. No piece may reach 64 cells ahead.
inline std::optional<std::int64_t> tabulate(const board& free, const std::vector<piece>& pieces) {
  using state = std::pair<std::uint64_t, counts>;
  std::map<state, std::int64_t> table{{{0, counts(pieces.size())}, 0}};
  for (index_t first = 0; first < free.rows() * free.cols(); ++first) {
    std::map<state, std::int64_t> next;
    const auto reach = [&](std::uint64_t covered, const counts& used, std::int64_t value) {
      std::int64_t& best = next.try_emplace({covered >> 1, used}, value).first->second;
      best = std::max(best, value);
    };
    for (const auto& [from, value] : table) reach(from.first, from.second, value);
    for_each_way(free, pieces, first,
                 [&](std::size_t index, const std::vector<index_t>& offsets, std::int64_t gain) {
                   const piece& kind = pieces[index];
                   const bool runs_out = kind.at_most() < free.rows() * free.cols();
                   std::uint64_t mask = 0;
                   for (const index_t offset : offsets) mask |= std::uint64_t{1} << offset;
                   for (const auto& [from, value] : table) {
                     if ((from.first & mask) != 0 || from.second[index] == kind.at_most()) continue;
                     counts used = from.second;
                     if (runs_out || used[index] < kind.at_least()) ++used[index];
                     reach(from.first | mask, used, value + gain);
                   }
                 });
    table = std::move(next);
  }
  std::optional<std::int64_t> best;
  for (const auto& [last, value] : table) {
    if (within_supplies(last.second, pieces)) best = std::max(best.value_or(value), value);
  }
  return best;
}

/// Each of the four mixes of .allowed and .value_at in turn.
inline puzzles::by_place options_in(int trial) { return {trial / 2 % 2 == 1, trial / 4 % 2 == 1}; }

/// One to three pieces, each within a 2x3 box, some in separate parts.
inline std::vector<piece> random_pieces(support::random_source& random, bool limited,
                                        puzzles::by_place vary = {}) {
  std::vector<piece> pieces;
  for (index_t count = random.between(1, 3); count > 0; --count) {
    std::string outline = ".../...";
    for (index_t marks = random.between(2, 6); marks > 0; --marks) {
      outline[random.between<std::size_t>(0, 1) * 4 + random.between<std::size_t>(0, 2)] = '#';
    }
    gridalg::piece_options options{.value = random.between<std::int64_t>(limited ? -2 : 0, 7)};
    if (limited && random.chance(0.4)) options.at_least = random.between(0, 3);
    if (limited && random.chance(0.4)) options.at_most = options.at_least + random.between(0, 3);
    pieces.emplace_back(outline, static_cast<gridalg::turning>(random.between(0, 2)),
                        puzzles::varied(options, random, vary));
  }
  return pieces;
}

}  // namespace naive
