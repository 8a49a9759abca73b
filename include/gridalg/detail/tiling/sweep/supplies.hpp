// Least and most supplies, as counters in the mask after the frontier's bits.
//
// A counter starts so far below a power of two that its top bit comes on just when it is full. A
// move tests that bit as it tests a cell, and adds 1 to the counter as it adds its cells. A piece
// with a least supply but no most fills its counter at the least, and then goes uncounted.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/sweep/mask.hpp>
#include <gridalg/tiling/piece.hpp>

namespace gridalg::detail {

class supplies {
 public:
  supplies(index_t frontier_bits, budget& work) : bits_(frontier_bits), counters_(work) {}

  /// The pieces' own supplies. A most supply that `area` cells cannot use up takes no counter.
  supplies(piece_list pieces, index_t area, index_t frontier_bits, budget& work)
      : supplies(frontier_bits, work) {
    for (index_t number = 0; const piece& kind : pieces) {
      const bool runs_out = kind.at_most() < area / kind.area();
      add(number++, kind.at_least(), runs_out ? kind.at_most() : highest<index_t>);
    }
  }

  /// Pieces come in ascending order. An at_most of highest<index_t> never runs out.
  void add(index_t piece, index_t at_least, index_t at_most) {
    const bool runs_out = at_most != highest<index_t>;
    if (!runs_out && at_least <= 0) return;
    const auto full = static_cast<std::uint64_t>(runs_out ? at_most : at_least);
    const int digits = full == 0 ? 1 : 65 - std::countl_zero(full - 1);
    if (bits_ % word_bits + digits > word_bits) bits_ += word_bits - bits_ % word_bits;
    bits_ += digits;
    const std::uint64_t start = (std::uint64_t{1} << (digits - 1)) - full;
    counters_.push_back({piece, at_least, bits_ - 1, start, digits, runs_out});
  }

  /// Of the frontier and the counters together.
  [[nodiscard]] index_t bits() const { return bits_; }
  [[nodiscard]] bool unlimited() const { return counters_.empty(); }

  /// The mask before the first move.
  template <class Mask>
  [[nodiscard]] Mask first_mask(Mask zero) const {
    for (const counter& count : counters_) zero.set(count.last_bit, count.start);
    return zero;
  }

  /// Appends the one or two moves that place a piece as `move` does and keep to its supply.
  template <class Moves, class Move>
  void append(Moves& moves, Move move, index_t piece) const {
    if (const counter* count = counter_of(piece)) {
      const index_t full_bit = count->last_bit - count->digits + 1;
      move.tested.set(full_bit);
      if (!count->runs_out) {
        moves.push_back(move);
        moves.back().expected.set(full_bit);
      }
      move.added.set(count->last_bit);
    }
    moves.push_back(move);
  }

  /// Whether every least supply is used.
  template <class Mask>
  [[nodiscard]] bool met(const Mask& mask) const {
    return std::all_of(counters_.begin(), counters_.end(), [&](const counter& count) {
      return static_cast<index_t>(mask.get(count.last_bit, count.digits) - count.start) >=
             count.at_least;
    });
  }

 private:
  struct counter {
    index_t piece;
    index_t at_least;
    index_t last_bit;
    std::uint64_t start;
    int digits;
    bool runs_out;
  };

  [[nodiscard]] const counter* counter_of(index_t piece) const {
    const auto found =
        std::partition_point(counters_.begin(), counters_.end(),
                             [&](const counter& count) { return count.piece < piece; });
    return found != counters_.end() && found->piece == piece ? &*found : nullptr;
  }

  index_t bits_;
  metered_vector<counter> counters_;
};

}  // namespace gridalg::detail
