// Quick proofs that a board, or a state of the sweep, has no tiling.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/tiling/model/layout.hpp>
#include <gridalg/detail/tiling/sweep/mask.hpp>
#include <gridalg/detail/tiling/sweep/runs.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/tiling/piece.hpp>
#include <numeric>
#include <span>
#include <utility>

namespace gridalg::detail {

/// Whether the supplies cannot add up to this many cells: the least are too many, the most too few,
/// or the areas have a divisor that the rest lacks.
inline bool area_rules_out(index_t area, piece_list pieces) {
  for (const piece& kind : pieces) {
    if (kind.at_least() > area / kind.area()) return true;
    area -= kind.at_least() * kind.area();
  }
  index_t divisor = 0;
  index_t unsupplied = area;
  for (const piece& kind : pieces) {
    const index_t spare = (std::min)(kind.at_most() - kind.at_least(), area / kind.area());
    if (spare > 0) divisor = std::gcd(divisor, kind.area());
    unsupplied -= (std::min)(unsupplied, spare * kind.area());
  }
  return unsupplied > 0 || (divisor > 0 && area % divisor != 0);
}

/// Whether each piece covers as many black as white cells of a chessboard, and the board does not.
inline bool colours_rule_out(const layout& board) {
  const auto colour = [](cell where) { return (where.row + where.col) % 2 == 0 ? 1 : -1; };
  for (const layout::footprint& print : board.footprints()) {
    index_t excess = 0;
    for (const index_t offset : print.offsets)
      excess += colour(board.position_of(print.first_col + offset));
    if (excess != 0) return false;
  }
  index_t excess = 0;
  for (index_t step = 0, row = 0; step < board.steps(); ++row) {
    for (index_t col = 0; col < board.width(); ++col)
      excess += board.is_free(step++) ? colour({row, col}) : 0;
  }
  return excess != 0;
}

/// Finds, among the next 64 cells, one that is uncovered and walled in on all four sides. That
/// halves the states of tetrominoes and pentominoes.
class pocket_test {
 public:
  /// The test at one step.
  struct window {
    std::uint64_t free;
    std::uint64_t frontier;
    std::uint64_t row_starts;
    index_t width;

    /// Whether the mask, right after a move, leaves no such cell.
    template <class Mask>
    [[nodiscard]] bool passes(const Mask& mask) const {
      const std::uint64_t open = free & ~(mask.words[0] & frontier);
      const std::uint64_t beside = (open >> 1 & ~row_starts) | (open & ~row_starts) << 1;
      const std::uint64_t walled_in = open & ~(beside | open >> width | open << width);
      return walled_in >> width == 0;  // the last row of the window cannot see below it
    }
  };

  explicit pocket_test(const layout& board)
      : board_(board), frontier_(bit_mask<1>{}.first_bits(board.reach()).words[0]) {
    const auto prints = board.footprints();
    applies_ =
        board.width() < word_bits && !prints.empty() &&
        std::all_of(prints.begin(), prints.end(), [&](const auto& print) { return suits(print); });
    for (index_t bit = 0; applies_ && bit < word_bits; bit += board.width())
      row_starts_ |= top_bit >> bit;
  }

  /// False if some piece could fill such a cell, or if the test would not pay.
  [[nodiscard]] bool applies() const { return applies_; }

  [[nodiscard]] window at(index_t step, index_t col) const {
    const index_t to_next_row = col == 0 ? 0 : board_.width() - col;
    return {board_.free_ahead(step), frontier_, row_starts_ >> to_next_row, board_.width()};
  }

 private:
  [[nodiscard]] bool suits(const layout::footprint& print) const {
    const auto& offsets = print.offsets;
    const auto has = [&](index_t offset) {
      return std::binary_search(offsets.begin(), offsets.end(), offset);
    };
    const index_t width = board_.width();
    return offsets.size() > 2 && std::all_of(offsets.begin(), offsets.end(), [&](index_t offset) {
             const index_t col = (print.first_col + offset) % width;
             return has(offset - width) || has(offset + width) || (col > 0 && has(offset - 1)) ||
                    (col + 1 < width && has(offset + 1));
           });
  }

  const layout& board_;
  std::uint64_t frontier_;
  std::uint64_t row_starts_ = 0;
  bool applies_ = false;
};

/// As apply_move, but drops the states with a pocket. Pieces large enough to leave pockets fit too
/// irregularly for branches, so each of the two passes writes every state and keeps some.
struct apply_move_without_pockets {
  pocket_test::window pockets;

  template <class Semiring, class Move, class State>
  State* operator()(Semiring& semiring, const Move& given, std::span<const State> open,
                    State* out) const {
    local_copy<Move> move = given;
    const std::uint64_t last_word = move.last_word();
    State* end = out;
    for (const State& from : open) {
      if (from.mask.words[0] > last_word) break;
      const bool applies = move.applies_to(from.mask);
      *end = from;
      end += applies ? 1 : 0;
    }
    const pocket_test::window test = pockets;
    for (State& next : std::span(out, end)) {
      auto mask = std::move(next.mask);
      mask.add(move.added);
      const bool passes = test.passes(mask);
      *out = {std::move(mask), next.weight};
      out += passes && semiring.extend(out->weight, move) ? 1 : 0;
    }
    return out;
  }
};

}  // namespace gridalg::detail
