// Least and most supplies, as counters in the mask after the frontier's bits.
//
// A counter starts so far below a power of two that its top bit comes on just when it is full. A
// move tests that bit as it tests a cell, and adds 1 to the counter as it adds its cells. A piece
// with a least supply but no most fills its counter at the least, and then goes uncounted.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/inventory.hpp>
#include <gridalg/detail/tiling/sweep/mask.hpp>
#include <gridalg/detail/tiling/sweep/move_list.hpp>

namespace gridalg::detail::tiling::sweep {

class supply_counters {
 public:
  /// A move may take up to `at_once` copies, a power of two. It may then pass a most supply, which
  /// only are_met tells.
  GRIDALG_SHARED supply_counters(const inventory& stock, index_t frontier_bits, word at_once = 1)
      : bits_(frontier_bits), counters_(stock.work()) {
    for (const supply allowed : stock)
      counters_.push_back(allowed.limited() ? counter_for(allowed, at_once) : counter{});
  }

  /// Of the frontier and the counters together.
  [[nodiscard]] std::size_t words() const { return words_for(bits_); }

  /// Makes a clear mask the one before the first move.
  void start(word* mask) const {
    for (const counter& count : counters_) set_bits(mask, count.last_bit, count.start);
  }

  /// Has the last move, which places this piece, keep to its supply. That may take a second move.
  void count_last(move_list& moves, std::size_t piece, word copies = 1) const {
    if (!counters_.empty() && counters_[piece].digits > 0)
      count_last(moves, counters_[piece], copies);
  }

  /// Of a piece that has a most supply.
  [[nodiscard]] word copies(const word* mask, std::size_t piece) const {
    return counters_[piece].copies_in(mask);
  }

  [[nodiscard]] bool are_met(const word* mask) const {
    for (const counter& count : counters_) {
      if (count.digits == 0) continue;
      const word used = count.copies_in(mask);
      if (used < count.least || used > count.most) return false;
    }
    return true;
  }

 private:
  struct counter {
    word least = 0;
    word most = 0;
    index_t last_bit = 0;
    word start = 0;
    int digits = 0;  ///< none for a piece that is not limited

    [[nodiscard]] word copies_in(const word* mask) const {
      return get_bits(mask, last_bit, digits) - start;
    }
  };

  counter counter_for(supply allowed, word at_once) {
    const bool runs_out = allowed.most != supply::endless;
    const auto full = static_cast<word>(runs_out ? allowed.most : allowed.least);
    const int digits = 65 - std::countl_zero((std::max)(full, at_once) - 1);
    if (bits_ % word_bits + digits > word_bits) bits_ += word_bits - bits_ % word_bits;
    bits_ += digits;
    return {static_cast<word>(allowed.least), static_cast<word>(allowed.most), bits_ - 1,
            (word{1} << (digits - 1)) - full, digits};
  }

  GRIDALG_SHARED static void count_last(move_list& moves, const counter& count, word copies) {
    const index_t full_bit = count.last_bit - count.digits + 1;
    set_bits(moves.back().tested, full_bit);
    if (count.most == supply::endless) {
      moves.add(moves, moves.size() - 1, moves.back().tag);
      set_bits(moves.edit(moves.size() - 2).expected, full_bit);
    }
    set_bits(moves.back().added, count.last_bit, copies);
  }

  index_t bits_;
  metered_vector<counter> counters_;  ///< one for each piece, or none
};

}  // namespace gridalg::detail::tiling::sweep
