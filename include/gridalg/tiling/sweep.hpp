// The sweep that every count, optimum and sample runs, over a semiring of the caller's choice.
//
// Cells are taken one at a time. Before each, all earlier cells are covered, and a state says which
// later ones are too: bit i of its mask is the cell i steps ahead. Its weight is the semiring's sum
// over all the ways to get there. A state whose current cell is open must take a move that covers
// it; the others wait.
//
// Invariant: the states are sorted by mask, and no two are equal. A move adds a constant to the
// masks that it applies to, and the step to the next cell drops a bit that all masks have; both
// keep the order. So each move yields a sorted run, and a step is a merge, with no hash table.
//
// A semiring has:
//   weight                       a trivially copyable type
//   bool extend(weight&, move)   multiplies by a move; false drops the state
//   void merge(weight&, other)   adds
//   void collect(states)         called after each step, to free what no weight refers to any more
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/tiling/mask.hpp>
#include <span>
#include <type_traits>
#include <utility>

namespace gridalg::detail {

/// Move may be derived from sweep_move, to carry more for the semiring.
template <class Mask, class Semiring, class Move = sweep_move<Mask>>
class sweep {
 public:
  using weight_type = typename Semiring::weight;
  using move_type = Move;
  struct state {
    Mask mask;
    weight_type weight;
  };

  /// Allocates nothing. Both arguments must outlive the sweep.
  sweep(Semiring& semiring, budget& work) : semiring_(semiring), work_(work), run_ends_(work) {}
  sweep(const sweep&) = delete;
  sweep& operator=(const sweep&) = delete;
  ~sweep() { work_.release(states_.bytes + runs_.bytes + spare_.bytes); }

  /// Begins anew from one state, and keeps the memory. The first `frontier_bits` of a mask stand
  /// for cells; any after them stay in place, as the counters of supplies do. With none, bit 0
  /// must stay clear: no state waits, nothing shifts, and the moves give the bits their meaning.
  void start(const Mask& mask, index_t frontier_bits, const weight_type& weight) {
    frontier_ = mask;
    for (std::uint64_t& word : frontier_.words) {
      word = leading_bits(frontier_bits);
      frontier_bits -= (std::min)(frontier_bits, word_bits);
    }
    *make_room(states_, 1) = {mask, weight};
    size_ = 1;
  }

  [[nodiscard]] std::span<state> states() {
    return {states_.items.data(), static_cast<std::size_t>(size_)};
  }

  /// The states whose current cell is not covered yet.
  [[nodiscard]] std::span<state> open_states() {
    const auto is_open = [](const state& held) { return held.mask.get(0) == 0; };
    return {states().begin(), std::partition_point(states().begin(), states().end(), is_open)};
  }

  /// Drops the states for which `keep`, called once for each in order, is false.
  template <class Keep>
  void retain(Keep keep) {
    state* first = states_.items.data();
    size_ = keep_if(first, first + size_, keep) - first;
  }

  /// Takes one cell. `viable` may rule out masks, as they are right after a move.
  template <class Viable = std::nullptr_t>
  void advance(std::span<const move_type> moves, const Viable& viable = nullptr) {
    const std::span<const state> open = open_states();
    work_.status.states = states().size();
    index_t moved = 0;
    run_ends_.clear();
    for (const move_type& move : moves) {
      work_.spend(open.size() + 1);
      state* first = make_room(runs_, moved + std::ssize(open), moved) + moved;
      state* last = apply(move, open, first, viable);
      moved += last - first;
      if (first != last) run_ends_.push_back(moved);
    }
    while (run_ends_.size() > 1) moved = merge_runs_in_pairs();

    if (frontier_.words[0] == 0) {
      size_ = moved;
      std::swap(states_, runs_);
    } else {
      merge_with_waiting(moved, states().subspan(open.size()));
    }
    semiring_.collect(states());
  }

 private:
  // A copy stays in registers, since no store can alias it; but a mask on the heap is not copied.
  template <class T>
  using local = std::conditional_t<std::is_trivially_copyable_v<T>, T, const T&>;

  struct storage {
    buffer<state> items;
    std::size_t bytes = 0;
  };

  template <class Viable>
  state* apply(const Move& given, std::span<const state> open, state* const first,
               const Viable& viable) {
    const local<Move> move = given;
    // Masks past this one have a bit set that the move needs clear.
    const std::uint64_t last_word = ~move.tested.words[0] | move.expected.words[0];
    state* out = first;
    for (const state& from : open) {
      if (from.mask.words[0] > last_word) break;
      const bool applies = move.applies_to(from.mask);
      if constexpr (std::is_null_pointer_v<Viable>) {
        if (!applies) continue;
        *out = from;
        out->mask.add(move.added);
        out += semiring_.extend(out->weight, move) ? 1 : 0;
      } else {
        *out = from;
        out += applies ? 1 : 0;
      }
    }
    // Pieces that need a test of viability fit too irregularly for branches.
    if constexpr (!std::is_null_pointer_v<Viable>) {
      out = keep_if(first, out, [&, viable](state& next) {
        next.mask.add(move.added);
        return viable(next.mask) && semiring_.extend(next.weight, move);
      });
    }
    return out;
  }

  template <class Keep>
  static state* keep_if(state* first, const state* last, Keep keep) {
    state* out = first;
    for (; first != last; ++first) {
      *out = *first;
      out += keep(*out) ? 1 : 0;
    }
    return out;
  }

  /// Halves the number of runs, and returns the number of states in them.
  index_t merge_runs_in_pairs() {
    const state* from = runs_.items.data();
    state* const first = make_room(spare_, run_ends_.back());
    state* out = first;
    index_t begin = 0;
    const std::size_t runs = run_ends_.size();
    for (std::size_t i = 0; i < runs; i += 2) {
      const index_t middle = run_ends_[i];
      const index_t end = run_ends_[(std::min)(i + 1, runs - 1)];
      out = merge(from + begin, from + middle, from + middle, from + end, out, [](Mask&) {});
      run_ends_[i / 2] = out - first;
      begin = end;
    }
    run_ends_.resize((runs + 1) / 2);
    std::swap(runs_, spare_);
    return out - first;
  }

  void merge_with_waiting(index_t moved, std::span<const state> waiting) {
    const local<Mask> frontier = frontier_;
    const auto shift = [&](Mask& mask) { mask.shift(frontier); };
    const state* run = runs_.items.data();
    state* first = make_room(spare_, moved + std::ssize(waiting));
    size_ = merge(run, run + moved, waiting.data(), waiting.data() + waiting.size(), first, shift) -
            first;
    std::swap(states_, spare_);
  }

  // Branches beat selects here: neighbouring masks mostly come from the same run.
  template <class Finish>
  GRIDALG_INLINE state* merge(const state* a, const state* a_end, const state* b,
                              const state* b_end, state* out, Finish finish) {
    work_.spend(static_cast<std::uint64_t>((a_end - a) + (b_end - b)) + 1);
    const auto emit = [&](const state& next) {
      *out = next;
      finish(out->mask);
      ++out;
    };
    while (a != a_end && b != b_end) {
      if (a->mask < b->mask) {
        emit(*a++);
      } else if (b->mask < a->mask) {
        emit(*b++);
      } else {
        emit(*a++);
        semiring_.merge(out[-1].weight, b++->weight);
      }
    }
    while (a != a_end) emit(*a++);
    while (b != b_end) emit(*b++);
    return out;
  }

  /// Room for `count` states, of which the first `kept` stay as they are.
  state* make_room(storage& held, index_t count, index_t kept = 0) {
    if (count > held.items.size()) [[unlikely]]
      grow(held, count, kept);
    return held.items.data();
  }

  // Doubles, but more gently as the limit comes near.
  GRIDALG_COLD void grow(storage& held, index_t count, index_t kept) {
    if (kept == 0) work_.release(std::exchange(held, {}).bytes);
    const std::size_t state_bytes = sizeof(state) + frontier_.heap_bytes();
    const auto needed = static_cast<std::size_t>(count);
    const std::size_t room =
        needed + (std::min)(needed + 16, work_.bytes_left() / state_bytes / 16);
    work_.reserve(room, state_bytes);
    storage larger{buffer<state>(static_cast<index_t>(room)), room * state_bytes};
    std::move(held.items.data(), held.items.data() + kept, larger.items.data());
    work_.release(std::exchange(held, std::move(larger)).bytes);
  }

  Semiring& semiring_;
  budget& work_;
  Mask frontier_{};
  index_t size_ = 0;
  storage states_;
  storage runs_;
  storage spare_;
  metered_vector<index_t> run_ends_;
};

}  // namespace gridalg::detail
