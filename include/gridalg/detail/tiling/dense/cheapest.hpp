// The cheapest tiling by the dense form.
//
// The lanes hold only costs. The way back is found half a row at a time: the state after it tells
// which lane it came along, and the sorted sweep of that one lane tells the moves. That needs the
// states before each half row, so the first pass keeps some, and works out the others again.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/simd/vec.hpp>
#include <gridalg/detail/tiling/dense/dense_sweep.hpp>
#include <gridalg/detail/tiling/sweep/least_cost.hpp>
#include <gridalg/detail/tiling/sweep/tiling_sweep.hpp>
#include <gridalg/tiling/placement.hpp>
#include <optional>
#include <vector>

namespace gridalg::detail::tiling::dense {

template <class Cost>
struct cost_lanes {
  using weight = Cost;
  static constexpr bool has_costs = true;
  /// No part of a tiling may cost more, either way. A state that cannot be reached starts at four
  /// times this, and so never passes for one that can, nor overflows.
  static constexpr Cost most_total = highest<Cost> / 8;

  static Cost zero() { return 4 * most_total; }
  static Cost one() { return 0; }
  static bool is_zero(Cost cost) { return cost > most_total; }

  static std::optional<std::int64_t> read(const char* weight) {
    Cost cost = 0;
    std::memcpy(&cost, weight, sizeof cost);
    return is_zero(cost) ? std::nullopt : std::optional<std::int64_t>(cost);
  }

  template <int Bytes>
  GRIDALG_INLINE void merge(Cost* to, const std::int64_t* costs, const Cost* first,
                            const auto*... others) const {
    constexpr int n = simd::lanes<Cost, Bytes>;
    const simd::vec<Cost, n> added[]{simd::broadcast<n>(static_cast<Cost>(costs[0])),
                                     simd::broadcast<n>(static_cast<Cost>(costs[1]))};
    GRIDALG_UNROLL
    for (std::size_t i = 0; i < tile_side; i += n) {
      auto least = simd::load<n>(first + i);
      const auto* cost = added;
      ((least = simd::smaller(least, simd::load<n>(others + i) + *cost++)), ...);
      simd::store(to + i, least);
    }
  }
};

/// Semiring is least_cost, so that only programs that call this compile the sweep for it.
template <class Semiring>
class cheapest_search {
 public:
  template <class Cost>
  cheapest_search(const problem& task, const sweep::tiling_moves& moves,
                  const cost_lanes<Cost>& lanes)
      : task_(task),
        moves_(moves),
        rows_(task, task.rows(), moves, lanes),
        read_(&lanes.read),
        costs_{task},
        lane_(costs_, task.work),
        fitting_(task.work),
        useful_(task.work),
        kept_(task.work),
        starts_(task.work),
        spare_(task.work),
        start_costs_(task.work) {}

  /// Returns false if the sweep gives up. Else `tags` are those of the tiling from its last piece
  /// to its first, and stay empty if there is none.
  GRIDALG_SHARED bool run(metered_vector<index_t>& tags) {
    const index_t halves = 2 * task_.rows();
    const auto stride = static_cast<index_t>(std::sqrt(static_cast<double>(halves)));
    kept_.push_back({0, rows_.first_states()});
    if (!go_on_to(halves, stride)) return false;

    std::optional<std::int64_t> least;
    word mask = 0;
    rows_.for_each_state(kept_.back().states, 0, [&](word last, const char* weight) {
      const std::optional<std::int64_t> cost = read_(weight);
      if (!cost || !moves_.is_complete(task_, last) || (least && *least <= *cost)) return;
      least = cost;
      mask = last;
    });
    for (index_t half = halves; least && half-- > 0;) {
      rows_.release(kept_.back().states);
      kept_.pop_back();
      if (!go_on_to(half, 1)) return false;
      mask = trace_half(half, mask, tags);
    }
    return true;
  }

 private:
  struct checkpoint {
    index_t half;
    matrices states;
  };

  /// Until the last checkpoint is before this half row, keeping one for every `stride`.
  bool go_on_to(index_t end, index_t stride) {
    for (index_t half = kept_.back().half; half < end; ++half) {
      if (stride > 1)
        task_.work.status.fraction = static_cast<double>(half) / static_cast<double>(2 * end);
      const bool keeps = half % stride == 0;
      if (keeps) kept_.push_back(kept_.back());
      kept_.back().half = half + 1;
      if (!rows_.advance(kept_.back().states, half / 2, static_cast<std::size_t>(half % 2), keeps))
        return false;
    }
    return true;
  }

  /// From the state after a half row to the one before.
  word trace_half(index_t number, word after, metered_vector<index_t>& tags) {
    const half_row& half = rows_.half(static_cast<std::size_t>(number % 2));
    starts_.clear();
    start_costs_.clear();
    rows_.for_each_state(kept_.back().states, after >> half.cells & half.far_bits,
                         [&](word mask, const char* weight) {
                           const std::optional<std::int64_t> cost = read_(weight);
                           if (!cost) return;
                           starts_.push_back({mask, static_cast<std::uint32_t>(starts_.size()), 0});
                           start_costs_.push_back(*cost);
                         });
    sort_by_key(starts_, spare_);
    costs_.paths.clear();
    lane_.restart(1, task_.reach());
    for (index_t i = 0; const keyed& start : starts_)
      lane_.add_state(&start.key, {start_costs_[start.first], costs_.paths.extended(0, i++)});
    for (index_t i = 0; i < half.cells; ++i) {
      moves_.list_at(task_, {number / 2, half.first_col + i}, fitting_);
      useful_.restart(1);
      for (std::size_t move = 0; move < fitting_.size(); ++move) {
        const word sticking_out = (*fitting_[move].added & leading_bits(task_.reach()))
                                  << (half.cells - i);
        if ((sticking_out & ~after) == 0) useful_.add(fitting_, move, fitting_[move].tag);
      }
      lane_.advance(useful_, sweep::apply_move_without_pockets{});
    }

    const auto ends = lane_.states();
    costs_.paths.trace(ends.weight(ends.count_below(&after, 1)).path,
                       [&](index_t tag) { tags.push_back(tag); });
    const word before = starts_.data()[tags.back()].key;
    tags.pop_back();
    return before;
  }

  const problem& task_;
  const sweep::tiling_moves& moves_;
  dense_sweep rows_;
  std::optional<std::int64_t> (*read_)(const char*);
  Semiring costs_;
  sweep::profile_sweep<Semiring> lane_;
  sweep::move_list fitting_;
  sweep::move_list useful_;  // those that cover nothing which the state after leaves open
  metered_vector<checkpoint> kept_;
  metered_vector<keyed> starts_;
  metered_vector<keyed> spare_;
  metered_vector<std::int64_t> start_costs_;
};

/// The greatest magnitude of a candidate's value.
GRIDALG_SHARED inline std::uint64_t greatest_value(const problem& task) {
  std::uint64_t greatest = 0;
  const auto take = [&](std::int64_t value) {
    greatest = (std::max)(greatest, value < 0 ? 0 - static_cast<std::uint64_t>(value)
                                              : static_cast<std::uint64_t>(value));
  };
  for (const oriented_piece& lying : task.orientations) {
    if (lying.value_plane < 0) {
      take(task.value_of(lying, 0));
    } else {
      task.for_each_position(lying,
                             [&](index_t position) { take(task.value_of(lying, position)); });
    }
  }
  return greatest;
}

/// By the sorted form, or the dense one if the states grow many and the values fit its lanes.
template <class Semiring = sweep::least_cost>
std::optional<std::vector<placement>> cheapest_by_sweep(const problem& task) {
  metered_vector<index_t> tags(task.work);
  const auto hand_over = [&](const sweep::tiling_moves& moves) {
    const std::uint64_t greatest = greatest_value(task);
    const auto fits = [&](std::uint64_t total) {
      return greatest <= total / static_cast<std::uint64_t>(task.area());
    };
    const auto search_in = [&](const auto& lanes) {
      return cheapest_search<Semiring>(task, moves, lanes).run(tags);
    };
    const bool is_done =
        greatest <= recorder::most_cost && fits(cost_lanes<std::int64_t>::most_total) &&
        dense::try_dense_form(task, moves, [&] {
          return fits(cost_lanes<std::int32_t>::most_total) ? search_in(cost_lanes<std::int32_t>{})
                                                            : search_in(cost_lanes<std::int64_t>{});
        });
    if (!is_done) tags.clear();
    return is_done;
  };
  Semiring costs{task};
  if (const auto best = sweep::sum_over_tilings(task, costs, crowd_for(task), hand_over)) {
    costs.paths.trace(best->path, [&](index_t tag) { tags.push_back(tag); });
  } else if (tags.empty()) {
    return std::nullopt;
  }
  std::vector<placement> placed = task.room_for_placements(tags.size());
  for (; !tags.empty(); tags.pop_back()) placed.push_back(task.placement_of(tags.back()));
  return placed;
}

/// Then all tilings cost the same.
inline bool values_follow_areas(std::span<const piece> pieces) {
  return !has_value_at(pieces) && std::all_of(pieces.begin(), pieces.end(), [&](const piece& kind) {
    return int128(kind.value()) * pieces[0].area() == int128(pieces[0].value()) * kind.area();
  });
}

}  // namespace gridalg::detail::tiling::dense
