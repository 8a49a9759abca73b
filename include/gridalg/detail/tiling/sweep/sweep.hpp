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
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/sweep/mask.hpp>
#include <gridalg/detail/tiling/sweep/runs.hpp>
#include <span>
#include <utility>

namespace gridalg::detail {

/// Move may be derived from sweep_move, to carry more for the semiring.
template <class Mask, class Semiring, class Move = sweep_move<Mask>>
class sweep {
 public:
  using weight_type = typename Semiring::weight;
  using state = sweep_state<Mask, weight_type>;

  /// Allocates nothing. Both arguments must outlive the sweep.
  sweep(Semiring& semiring, budget& work) : semiring_(semiring), work_(work), run_ends_(work) {}
  sweep(const sweep&) = delete;
  sweep& operator=(const sweep&) = delete;
  ~sweep() { work_.release(states_.bytes + runs_.bytes + spare_.bytes); }

  /// Begins anew from one state, and keeps the memory. The first `frontier_bits` of a mask stand
  /// for cells; any after them stay in place, as the counters of supplies do. With none, bit 0
  /// must stay clear: no state waits, nothing shifts, and the moves give the bits their meaning.
  void start(const Mask& mask, index_t frontier_bits, const weight_type& weight) {
    frontier_ = mask.first_bits(frontier_bits);
    *make_room(states_, 1) = {mask, weight};
    size_ = 1;
  }

  [[nodiscard]] std::span<state> states() {
    return {states_.items.data(), static_cast<std::size_t>(size_)};
  }

  /// Drops the states for which `keep`, called once for each in order, is false.
  template <class Keep>
  void retain(Keep keep) {
    state* out = states_.items.data();
    for (const state& held : states()) {
      if (keep(held)) *out++ = held;
    }
    size_ = out - states_.items.data();
  }

  /// Takes one cell. Another `apply` may leave out states that lead nowhere.
  template <class Apply = apply_move>
  void advance(std::span<const Move> moves, const Apply& apply = {}) {
    const run all = states();
    const auto is_open = [](const state& held) { return held.mask.get(0) == 0; };
    const run open(all.begin(), std::partition_point(all.begin(), all.end(), is_open));
    work_.status.states = all.size();
    work_.spend(moves.size() + 1);

    index_t moved = 0;
    run_ends_.clear();
    for (const Move& move : moves) {
      state* const first = make_room(runs_, moved + std::ssize(open), moved) + moved;
      state* out = first;
      for (std::size_t done = 0; done < open.size(); done += slice) {
        const run part = open.subspan(done, (std::min)(slice, open.size() - done));
        work_.spend(part.size());
        out = apply(semiring_, move, part, out);
      }
      if (out != first) run_ends_.push_back(moved += out - first);
    }
    while (run_ends_.size() > 1) moved = merge_runs_in_pairs();

    if (frontier_.words[0] == 0) {
      size_ = moved;
      std::swap(states_, runs_);
    } else {
      merge_with_waiting(runs_.part(0, moved), all.subspan(open.size()));
    }
    semiring_.collect(states());
  }

 private:
  using run = std::span<const state>;

  /// The most states of a run that are worked through between two looks at the limits.
  static constexpr std::size_t slice = 1 << 15;

  struct storage {
    buffer<state> items;
    std::size_t bytes = 0;

    [[nodiscard]] run part(index_t begin, index_t end) const {
      return {items.data() + begin, items.data() + end};
    }
  };

  /// Halves the number of runs, and returns the number of states in them.
  index_t merge_runs_in_pairs() {
    state* const first = make_room(spare_, run_ends_.back());
    state* out = first;
    index_t begin = 0;
    const std::size_t runs = run_ends_.size();
    for (std::size_t i = 0; i < runs; i += 2) {
      const index_t middle = run_ends_[i];
      const index_t end = run_ends_[(std::min)(i + 1, runs - 1)];
      out = merge(runs_.part(begin, middle), runs_.part(middle, end), out, [](Mask&) {});
      run_ends_[i / 2] = out - first;
      begin = end;
    }
    run_ends_.resize((runs + 1) / 2);
    std::swap(runs_, spare_);
    return out - first;
  }

  void merge_with_waiting(run moved, run waiting) {
    local_copy<Mask> frontier = frontier_;
    state* first = make_room(spare_, std::ssize(moved) + std::ssize(waiting));
    size_ = merge(moved, waiting, first, [&](Mask& mask) { mask.shift(frontier); }) - first;
    std::swap(states_, spare_);
  }

  template <class Finish>
  GRIDALG_INLINE state* merge(run a, run b, state* out, Finish finish) {
    while (!a.empty() || !b.empty()) {
      run a_part = a;
      run b_part = b;
      if (a.size() + b.size() > slice) [[unlikely]] {
        cut_to_slice(a_part, b_part);
        cut_to_slice(b_part, a_part);
      }
      work_.spend(a_part.size() + b_part.size());
      out = detail::merge_runs(semiring_, a_part, b_part, out, finish);
      a = a.subspan(a_part.size());
      b = b.subspan(b_part.size());
    }
    return out;
  }

  /// Cuts both runs before the same mask.
  static void cut_to_slice(run& longer, run& other) {
    if (longer.size() <= slice) return;
    const auto is_before = [&](const state& held) { return held.mask < longer[slice].mask; };
    other = {other.begin(), std::partition_point(other.begin(), other.end(), is_before)};
    longer = longer.first(slice);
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
