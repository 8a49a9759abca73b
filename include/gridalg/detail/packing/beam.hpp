// One pass of the sweep over a part, which keeps only so many states.
//
// Each open cell holds one bit of the mask, and hands it on when it is taken. A state that is
// dropped for room can still lead to no more than the total price less its loss, so every pass
// gives a bound, and one that drops nothing of promise is a proof.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/packing/audits.hpp>
#include <gridalg/detail/packing/overlaps.hpp>
#include <gridalg/detail/packing/prices.hpp>
#include <gridalg/detail/packing/puzzle.hpp>
#include <gridalg/detail/tiling/sweep/least_cost.hpp>
#include <gridalg/detail/tiling/sweep/supplies.hpp>
#include <gridalg/detail/tiling/sweep/sweep.hpp>
#include <optional>
#include <span>

namespace gridalg::detail::pack {

/// The (max, +) semiring on values. The loss rides along as the cost, for its cutoff and its trail.
struct most_value : least_cost<> {
  using least_cost::least_cost;

  struct weight : least_cost::weight {
    worth value;
    std::int64_t penalty;
    std::uint64_t parities;
  };

  template <class Move>
  bool extend(weight& path, const Move& move) {
    path.value = add(path.value, move.value);
    path.penalty += move.penalty;
    path.parities ^= move.flips;
    return least_cost::extend(path, move);
  }

  static void merge(weight& best, const weight& other) {
    if (other.value > best.value || (other.value == best.value && other.penalty < best.penalty)) {
      best = other;
    }
  }
};

template <class Mask>
class beam {
 public:
  explicit beam(const puzzle& task)
      : task_(task),
        paths_(task.work),
        sweep_(paths_, task.work),
        moves_(task.work),
        bits_(task.work),
        free_bits_(task.work),
        penalties_(task.work) {}

  /// Lowers the part's bound. If it finds a better packing, sets the part's
  /// value and returns the spots. Cells are taken as the graph numbers them; `prices` may be null.
  std::optional<list<id>> run(part& given, const overlaps& graph, const price_list* prices,
                              const supplies& counters, const Mask& zero, std::size_t width) {
    worth to_beat = given.to_beat();
    paths_.cutoff.reset();
    if (prices != nullptr) paths_.cutoff = prices->total - prices->scale.least_above(to_beat);
    sweep_.start(counters.first_mask(zero), 0, {paths_.restart(), 0, 0, 0});
    bits_.assign(graph.cells(), 0);
    free_bits_.clear();
    bits_used_ = 0;
    std::optional<std::int64_t> least_dropped;
    std::span<const audit> due;
    if (prices != nullptr) due = prices->plan.audits;
    for (id cell = 0; cell < graph.cells() && !sweep_.states().empty(); ++cell) {
      make_moves(given, graph, prices, counters, zero, cell);
      sweep_.advance(moves_);
      for (; !due.empty() && due.front().cell == cell; due = due.subspan(1)) settle(due.front());
      if (sweep_.states().size() > width) narrow(width, least_dropped);
    }

    std::optional<list<id>> found;
    for (const auto& [mask, path] : sweep_.states()) {
      if (path.value <= to_beat || !counters.met(mask)) continue;
      given.value = to_beat = path.value;
      found.emplace(task_.work);
      paths_.trace(path, [&](index_t spot) { found->push_back(static_cast<id>(spot)); });
    }
    if (least_dropped) {
      if (prices == nullptr) return found;
      to_beat = (std::max)(to_beat, prices->scale.to_bound(prices->total - *least_dropped));
    }
    given.bound = (std::min)(given.bound, to_beat);
    return found;
  }

 private:
  struct move : sweep_move<Mask> {
    worth value = 0;
    std::int64_t penalty = 0;
    std::uint64_t flips = 0;

    move(const Mask& zero, toll due) : sweep_move<Mask>(zero), penalty(due.penalty) {
      this->tested = this->added = zero;
      this->cost = due.loss;
    }
  };

  /// The sweep keeps bit 0 for itself.
  index_t bit_of(id cell) {
    if (bits_[cell] != 0) return bits_[cell];
    if (free_bits_.empty()) return bits_[cell] = ++bits_used_;
    bits_[cell] = free_bits_.back();
    free_bits_.pop_back();
    return bits_[cell];
  }

  /// Every move leaves the cell's bit clear.
  void make_moves(const part& given, const overlaps& graph, const price_list* prices,
                  const supplies& counters, const Mask& zero, id cell) {
    const index_t bit = bit_of(cell);
    moves_.clear();
    for (const id spot : graph.spots_at[cell]) {
      const auto cells = graph.cells_of[spot];
      if (cells.front() != cell) continue;
      const form& lying = task_.form_of(given.spots[spot]);
      move place(zero, prices == nullptr ? toll{} : prices->placed[spot]);
      place.tested.set(bit);
      for (const id later : cells.subspan(1)) place.cover(bit_of(later));
      place.value = lying.value;
      if (prices != nullptr) place.flips = prices->plan.flips[spot];
      place.tag = given.spots[spot];
      counters.append(moves_, place, lying.piece);
    }
    moves_.push_back({zero, prices == nullptr ? toll{} : prices->bare[cell]}).tested.set(bit);
    move& covered = moves_.push_back({zero, toll{}});
    covered.tested.set(bit);
    covered.expected.set(bit);
    covered.added.set(bit);
    for (std::uint64_t& word : covered.added.words) word = 0 - word;
    free_bits_.push_back(static_cast<id>(bit));
  }

  void settle(const audit& due) {
    task_.work.spend(sweep_.states().size());
    for (auto& [mask, path] : sweep_.states()) {
      const std::int64_t loss = ((path.parities & due.bit) != 0) == due.odd ? 0 : due.price;
      path.cost += loss;
      path.penalty += loss;
      path.parities &= ~due.bit;
    }
  }

  /// Keeps the best three quarters of `width`, so that the next few steps need no narrowing.
  void narrow(std::size_t width, std::optional<std::int64_t>& least_dropped) {
    penalties_.clear();
    for (const auto& state : sweep_.states()) penalties_.push_back(state.weight.penalty);
    task_.work.spend(2 * penalties_.size());
    const auto last = penalties_.begin() + static_cast<index_t>(width / 4 * 3);
    std::nth_element(penalties_.begin(), last, penalties_.end());
    const std::int64_t worst = *last;
    auto ties = std::count(penalties_.begin(), last, worst);
    std::int64_t least = least_dropped.value_or(unbounded);
    sweep_.retain([&](const auto& state) {
      const bool kept =
          state.weight.penalty < worst || (state.weight.penalty == worst && ties-- > 0);
      least = (std::min)(least, kept ? unbounded : state.weight.cost);
      return kept;
    });
    least_dropped = least;
  }

  const puzzle& task_;
  most_value paths_;
  sweep<Mask, most_value, move> sweep_;
  list<move> moves_;
  list<id> bits_;  ///< of each cell; 0 until it opens
  list<id> free_bits_;
  id bits_used_ = 0;
  list<std::int64_t> penalties_;
};

}  // namespace gridalg::detail::pack
