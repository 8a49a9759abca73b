// The two inner loops of the sweep: a move makes a sorted run of states, and two runs merge.
// Both write from `out` on, and return where they stopped.
#pragma once

#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <span>
#include <type_traits>

namespace gridalg::detail {

template <class Mask, class Weight>
struct sweep_state {
  Mask mask;
  Weight weight;
};

/// A copy stays in registers, since no store can alias it; but a mask on the heap is not copied.
template <class T>
using local_copy = std::conditional_t<std::is_trivially_copyable_v<T>, const T, const T&>;

/// Makes a move from each of the states that it applies to.
struct apply_move {
  template <class Semiring, class Move, class State>
  State* operator()(Semiring& semiring, const Move& given, std::span<const State> open,
                    State* out) const {
    local_copy<Move> move = given;
    const std::uint64_t last_word = move.last_word();
    for (const State& from : open) {
      if (from.mask.words[0] > last_word) break;
      if (!move.applies_to(from.mask)) continue;
      *out = from;
      out->mask.add(move.added);
      out += semiring.extend(out->weight, move) ? 1 : 0;
    }
    return out;
  }
};

/// Adds the weights of equal masks, and calls `finish` on each mask that it writes.
/// Branches beat selects here, since neighbouring masks mostly come from the same run.
template <class Semiring, class State, class Finish>
GRIDALG_INLINE State* merge_runs(Semiring& semiring, std::span<const State> first,
                                 std::span<const State> second, State* out, Finish finish) {
  const auto emit = [&](const State& next) {
    *out = next;
    finish(out->mask);
    ++out;
  };
  auto a = first.begin();
  auto b = second.begin();
  for (bool both_left = !first.empty() && !second.empty(); both_left;) {
    if (a->mask < b->mask) {
      emit(*a);
      both_left = ++a != first.end();
    } else if (b->mask < a->mask) {
      emit(*b);
      both_left = ++b != second.end();
    } else {
      emit(*a++);
      semiring.merge(out[-1].weight, b++->weight);
      both_left = a != first.end() && b != second.end();
    }
  }
  while (a != first.end()) emit(*a++);
  while (b != second.end()) emit(*b++);
  return out;
}

}  // namespace gridalg::detail
