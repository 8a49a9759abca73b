// The sweep in its dense form, half a row at a time: see layout.hpp. It has the moves of the sorted
// form, and for each state spends a fraction of a vector instruction where that spends a branch.
//
// Only run_strip knows the type of a weight. Strips are independent, so threads share them out.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/threads.hpp>
#include <gridalg/detail/tiling/dense/payoff.hpp>
#include <gridalg/detail/tiling/dense/planner.hpp>
#include <gridalg/detail/tiling/dense/run_strip.hpp>
#include <gridalg/detail/tiling/dense/tile_pool.hpp>

namespace gridalg::detail::tiling::dense {

/// The sorted form hands over when it has more states than this. Tests lower it.
inline std::size_t& crowd() {
  static std::size_t states = 256;
  return states;
}

/// Tall pieces, with no small one to fill their gaps, reach few of the masks. The dense form then
/// repays its plans only on a much larger job.
GRIDALG_SHARED inline std::size_t crowd_for(const problem& task) {
  constexpr std::size_t largest_filler = 3;
  constexpr std::size_t if_rigid = 1024;
  bool is_tall = false;
  for (const oriented_piece& lying : task.orientations) {
    if (lying.offsets.size() <= largest_filler) return crowd();
    is_tall = is_tall || lying.size.rows > 2;
  }
  return is_tall ? (std::min)(crowd(), highest<std::size_t> / if_rigid) * if_rigid : crowd();
}

/// Returns what attempt() does, which is whether the dense form did the job; or false if the task
/// does not suit that form, or it lacks the memory. The sorted form may still need less.
template <class Attempt>
bool try_dense_form(const problem& task, const sweep::tiling_moves& moves, const Attempt& attempt) {
#ifdef GRIDALG_SMALL_BUNDLE  // which scripts/bundle.py sets as its last resort
  return false;
#else
  constexpr index_t least_far_cols = 6;  // fewer leave most lanes empty
  if (moves.all.words() > 1) return false;
  const half_row right(task, true);
  return right.far_bits != 0 && task.width() - right.seam_cols >= least_far_cols &&
         detail::unless_out_of_memory(attempt);
#endif
}

struct matrices {
  layout shape;
  metered_vector<char*> tiles;
};

class dense_sweep {
 public:
  /// All arguments must outlive the sweep.
  template <class Lanes>
  dense_sweep(const problem& task, index_t rows, const sweep::tiling_moves& moves,
              const Lanes& lanes)
      : dense_sweep(
            task, rows, moves, Lanes::has_costs, sizeof(typename Lanes::weight),
            [](const char* weight) {
              return Lanes::is_zero(*reinterpret_cast<const typename Lanes::weight*>(weight));
            }) {
    lanes_ = &lanes;
    run_ = &run_strip<Lanes>;
    for (std::size_t i = 0; i <= tile_side; ++i) {
      const typename Lanes::weight weight = i < tile_side ? lanes.zero() : lanes.one();
      constants_.append({reinterpret_cast<const char*>(&weight), size_});
    }
  }

  /// The one state before the first cell.
  GRIDALG_SHARED matrices first_states() {
    matrices first{layout(work_), work_};
    first.shape.groups.push_back({0, 0, 0, 1, 1});
    first.shape.far_parts.resize(tile_side, padding);
    first.shape.local_parts.resize(tile_side, padding);
    first.shape.far_parts[0] = 0;
    first.shape.local_parts[0] = planner_.moves.first_mask[0];
    pool_.provide(first.shape.tiles = 1);
    char* const tile = first.tiles.push_back(pool_.take());
    for (std::size_t row = 0; row < tile_side; ++row) clear_slot(tile + row * tile_side * size_);
    std::memcpy(tile, &constants_[tile_side * size_], size_);
    return first;
  }

  /// Takes the left (0) or right (1) half of a row. The old tiles are used again, unless the caller
  /// keeps a copy of the states. Returns false if the sorted form would be quicker.
  GRIDALG_SHARED bool advance(matrices& states, index_t row, std::size_t side, bool kept = false) {
    const stage* const next = planner_.stage_for(states.shape, row, side);
    if (next == nullptr) return false;
    work_.status.states = next->after.tiles * tile_side * tile_side;
    assign_tiles(*next, states.tiles, kept);
    for (std::size_t i = 0; i < next->programs.size(); ++i)
      run_group(next->before.groups[i], next->programs[i], states.tiles.data());
    states.tiles.swap(next_tiles_);
    states.shape = next->after;
    return side == 0 || payoff_.still_pays(states.tiles, planner_.parts_planned);
  }

  void release(const matrices& states) {
    for (char* const tile : states.tiles) pool_.give_back(tile);
  }

  [[nodiscard]] const half_row& half(std::size_t side) const { return planner_.halves[side]; }

  /// Calls visit(mask, address of its weight) for each state with this far part.
  template <class Visit>
  void for_each_state(const matrices& states, word far_part, Visit visit) const {
    const layout& shape = states.shape;
    const auto place = static_cast<std::size_t>(
        std::find(shape.far_parts.begin(), shape.far_parts.end(), far_part) -
        shape.far_parts.begin());
    for (const layout::group& group : shape.groups) {
      const std::size_t lane = place - group.first_far;
      if (lane >= group.strips * tile_side) continue;
      work_.spend(group.depth * tile_side);
      char* const* const strip = &states.tiles[group.first_tile + lane / tile_side * group.depth];
      for (std::size_t i = 0; i < group.depth * tile_side; ++i) {
        const word local = shape.local_parts[group.first_local + i];
        if (local == padding) continue;
        visit(local | far_part,
              strip[i / tile_side] + (lane % tile_side * tile_side + i % tile_side) * size_);
      }
    }
  }

 private:
  /// About 10 ms between two looks at the limits, and 0.1 ms to repay starting a thread.
  static constexpr std::size_t sums_in_a_turn = 1 << 22;
  static constexpr std::size_t sums_for_a_thread = 1 << 16;

  GRIDALG_SHARED dense_sweep(const problem& task, index_t rows, const sweep::tiling_moves& moves,
                             bool has_costs, std::size_t size, payoff::zero_test is_zero)
      : work_(task.work),
        size_(size),
        payoff_(task, rows, size, is_zero),
        planner_(task, moves, has_costs),
        pool_(tile_side * tile_side * size, work_),
        constants_(work_),
        next_tiles_(work_),
        slots_(work_) {}

  void clear_slot(char* first) const { std::memcpy(first, constants_.data(), tile_side * size_); }

  /// A strip writes over its own tiles, and takes any more from those that were vacant before.
  void assign_tiles(const stage& next, const metered_vector<char*>& tiles, bool kept) {
    std::size_t more = 0;
    for (std::size_t i = 0; i < next.programs.size(); ++i) {
      const layout::group& group = next.before.groups[i];
      const std::size_t written = next.programs[i].targets.size();
      more += group.strips * (written - (std::min)(written, kept ? 0 : group.depth));
    }
    pool_.provide(more);
    next_tiles_.resize(next.after.tiles);
    for (const bool gives_back : {false, true}) {
      char* const* own = tiles.data();
      for (std::size_t i = 0; i < next.programs.size(); ++i) {
        const layout::group& group = next.before.groups[i];
        const metered_vector<std::size_t>& targets = next.programs[i].targets;
        const std::size_t reused = kept ? 0 : group.depth;
        for (std::size_t strip = 0; strip < group.strips; ++strip, own += group.depth) {
          work_.pace(targets.size());
          for (std::size_t k = 0; !gives_back && k < targets.size(); ++k)
            next_tiles_[targets[k] + strip] = k < reused ? own[k] : pool_.take();
          for (std::size_t k = targets.size(); gives_back && k < reused; ++k)
            pool_.give_back(own[k]);
        }
      }
    }
  }

  void run_group(const layout::group& group, const program& steps, char* const* tiles) {
    const std::size_t sums = steps.sums.size() + steps.results.size() + group.depth * tile_side;
    const std::size_t threads = std::clamp<std::size_t>(sums * group.strips / sums_for_a_thread, 1,
                                                        (std::min)(work_.threads(), group.strips));
    const std::size_t room = ceil_div(steps.slot_count, tile_side);
    if (room > slot_room_) slots_.clear();
    slot_room_ = (std::max)(slot_room_, std::bit_ceil(room));
    while (slots_.size() < threads) clear_slot(slots_.push_back(pool_.allocate(slot_room_)));

    const std::size_t turn = (sums_in_a_turn / sums + 1) * threads;
    for (std::size_t first = 0; first < group.strips; first += turn) {
      const std::size_t strips = (std::min)(turn, group.strips - first);
      work_.spend(strips * sums);
      for_each_band(static_cast<index_t>(threads), static_cast<index_t>(strips), [&](band part) {
        for (index_t i = part.begin; i < part.end; ++i) {
          const std::size_t strip = first + static_cast<std::size_t>(i);
          run_(lanes_, {&steps, tiles + group.first_tile + strip * group.depth, group.depth,
                        next_tiles_.data() + strip, slots_.data()[part.index]});
        }
      });
    }
  }

  budget& work_;
  std::size_t size_;  // of a weight
  const void* lanes_ = nullptr;
  void (*run_)(const void*, const strip_job&) = nullptr;
  payoff payoff_;
  planner planner_;
  tile_pool pool_;
  metered_vector<char> constants_;  // a slot of zeros, and then a one
  metered_vector<char*> next_tiles_;
  metered_vector<char*> slots_;  // of each thread
  std::size_t slot_room_ = 0;    // in tiles
};

}  // namespace gridalg::detail::tiling::dense
