// The broken-profile DP under every count, cheapest tiling, sample and packing, over a semiring of
// the caller's choice.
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
//   weight                         a trivially copyable type
//   factor_of(tag)                 what the move with this tag multiplies by
//   bool extend(weight&, factor)   multiplies; false drops the state
//   void merge(weight&, other)     adds
//   void collect(states)           called after each step, to free what no weight refers to
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/sweep/mask.hpp>
#include <gridalg/detail/tiling/sweep/move_list.hpp>
#include <gridalg/detail/tiling/sweep/runs.hpp>
#include <gridalg/detail/tiling/sweep/states.hpp>
#include <optional>
#include <span>

namespace gridalg::detail::tiling::sweep {

/// A semiring need have no zero, so an empty sum is none.
template <class Weight>
void add_to(std::optional<Weight>& sum, const Weight& part, auto& semiring) {
  if (sum) {
    semiring.merge(*sum, part);
  } else {
    sum = part;
  }
}

/// A sweep whose masks always have so many Words compiles no code for others.
template <class Semiring, std::size_t Words = any_words>
class profile_sweep {
 public:
  using weight = typename Semiring::weight;

  /// Allocates nothing. Both arguments must outlive the sweep.
  profile_sweep(Semiring& semiring, budget& work)
      : semiring_(semiring),
        work_(work),
        frontiers_(work),
        states_(work),
        runs_(work),
        spare_(work),
        run_ends_(work) {}

  /// Begins anew with no state, and keeps the memory. The first `frontier_bits` of a mask stand
  /// for cells; any after them stay in place, as the counters of supplies do. With none, no state
  /// waits, nothing shifts, and the moves give the bits their meaning.
  GRIDALG_SHARED void restart(std::size_t words, index_t frontier_bits) {
    words_ = words;
    frontiers_.clear();
    frontiers_.resize(2 * words_);
    set_leading_bits(frontiers_.data(), frontier_bits);
    size_ = 0;
  }

  /// The mask must be greater than the others.
  void add_state(const word* mask, const weight& given) {
    const std::size_t stride = state_words<weight>(words_);
    word* const state = states_.make_room((size_ + 1) * stride, size_ * stride) + size_ * stride;
    for (std::size_t i = 0; i < words_; ++i) state[i] = mask[i];
    put_weight(states().weight_place(size_++), given);
  }

  GRIDALG_SHARED void start(std::span<const word> mask, index_t frontier_bits,
                            const weight& first) {
    restart(mask.size(), frontier_bits);
    add_state(mask.data(), first);
  }

  [[nodiscard]] weighted_run<weight> states() const {
    return {{states_.first(), size_, state_words<weight>(words_)}};
  }

  /// Drops the states for whose weights `keep`, called once for each in order, is false.
  template <class Keep>
  void retain(Keep keep) {
    const weighted_run<weight> all = states();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < all.size; ++i) {
      work_.pace(all.stride);
      if (!keep(all.weight(i))) continue;
      if (kept != i) std::memcpy(all.mask(kept), all.mask(i), all.stride * sizeof(word));
      ++kept;
    }
    size_ = kept;
  }

  /// Takes one cell. Another `apply` may leave out states that lead nowhere.
  template <class Apply = apply_move>
  void advance(const move_list& moves, const Apply& apply = {}) {
    with_width<Words>(words_, [&](auto width) { advance_at(width, moves, apply); });
    semiring_.collect(states());
  }

 private:
  /// The most words of a run that are worked through between two looks at the limits.
  static constexpr std::size_t slice_words = 1 << 16;

  static constexpr std::size_t slice_for(std::size_t stride) { return slice_words / stride + 1; }

  template <class Width>
  static run in(const state_buffer& buffer, std::size_t begin, std::size_t end, Width width) {
    return run{buffer.first(), end, state_words<weight>(width.words())}.part(begin, end);
  }

  template <class Width>
  void spend_on(std::size_t states, Width width) {
    work_.spend(states);
    if constexpr (Width::is_long) work_.pace(states * width.words());
  }

  template <class Width, class Apply>
  GRIDALG_SHARED void advance_at(Width width, const move_list& moves, const Apply& apply) {
    const run all = in(states_, 0, size_, width);
    const bool has_frontier = frontiers_[0] != 0;
    const run open = has_frontier ? all.part(0, all.count_below(&top_bit, 1)) : all;
    work_.status.states = all.size;
    work_.spend(moves.size() + 1);
    make_runs(width, moves, open, apply);
    while (run_ends_.size() > 1) merge_runs_in_pairs(width);
    const std::size_t moved = run_ends_.empty() ? 0 : run_ends_.front();
    if (has_frontier) {
      const run waiting = all.part(open.size, all.size);
      word* out = spare_.make_room((moved + waiting.size) * all.stride);
      size_ = merge(width, in(runs_, 0, moved, width), waiting, frontiers_.data(), out);
      states_.swap(spare_);
    } else {
      size_ = moved;
      states_.swap(runs_);
    }
  }

  /// Lays a run for each move end to end.
  template <class Width, class Apply>
  GRIDALG_INLINE void make_runs(Width width, const move_list& moves, const run& open,
                                const Apply& apply) {
    const std::size_t slice = slice_for(open.stride);
    std::size_t moved = 0;
    run_ends_.clear();
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const std::size_t before = moved;
      word* first = runs_.make_room((moved + open.size) * open.stride, moved * open.stride);
      for (std::size_t done = 0; done < open.size; done += slice) {
        const run part = open.part(done, (std::min)(done + slice, open.size));
        spend_on(part.size, width);
        moved += apply(width, semiring_, moves.at(index, width), part, first + moved * open.stride);
      }
      if (moved != before) run_ends_.push_back(moved);
    }
  }

  /// Halves the number of runs.
  template <class Width>
  void merge_runs_in_pairs(Width width) {
    const std::size_t stride = state_words<weight>(width.words());
    const word* no_frontier = frontiers_.data() + width.words();
    word* first = spare_.make_room(run_ends_.back() * stride);
    const std::size_t runs = run_ends_.size();
    for (std::size_t i = 0, begin = 0, merged = 0; i < runs; i += 2) {
      const std::size_t middle = run_ends_[i];
      const std::size_t end = run_ends_[(std::min)(i + 1, runs - 1)];
      merged += merge(width, in(runs_, begin, middle, width), in(runs_, middle, end, width),
                      no_frontier, first + merged * stride);
      run_ends_[i / 2] = merged;
      begin = end;
    }
    run_ends_.truncate((runs + 1) / 2);
    runs_.swap(spare_);
  }

  template <class Width>
  GRIDALG_INLINE std::size_t merge(Width width, const run& a, const run& b, const word* frontier,
                                   word* out) {
    if (a.size + b.size > slice_for(a.stride)) [[unlikely]]
      return merge_in_slices(a, b, frontier, out);
    return merge_slice(width, a.first, a.size, b.first, b.size, frontier, out);
  }

  template <class Width>
  GRIDALG_SHARED std::size_t merge_slice(Width width, word* a, std::size_t a_size, word* b,
                                         std::size_t b_size, const word* frontier, word* out) {
    spend_on(a_size + b_size, width);
    return sweep::merge_runs(width, semiring_, {a, a_size}, {b, b_size}, frontier, out);
  }

  GRIDALG_SHARED std::size_t merge_in_slices(run a, run b, const word* frontier, word* out) {
    std::size_t written = 0;
    while (a.size + b.size > 0) {
      run a_part = a;
      run b_part = b;
      cut_to_slice(a_part, b_part);
      cut_to_slice(b_part, a_part);
      written += with_width<Words>(words_, [&](auto width) {
        return merge_slice(width, a.first, a_part.size, b.first, b_part.size, frontier,
                           out + written * a.stride);
      });
      a = a.part(a_part.size, a.size);
      b = b.part(b_part.size, b.size);
    }
    return written;
  }

  /// Cuts both runs before the same mask.
  void cut_to_slice(run& longer, run& other) const {
    const std::size_t slice = slice_for(longer.stride);
    if (slice >= longer.size) return;
    other.size = other.count_below(longer.mask(slice), words_);
    longer.size = slice;
  }

  Semiring& semiring_;
  budget& work_;
  std::size_t words_ = 1;
  std::size_t size_ = 0;
  metered_vector<word> frontiers_;  ///< the mask of the frontier, and then a clear one
  state_buffer states_;
  state_buffer runs_;
  state_buffer spare_;
  metered_vector<std::size_t> run_ends_;
};

}  // namespace gridalg::detail::tiling::sweep
