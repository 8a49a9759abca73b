// The (min, +) semiring on the pieces' values, and the tiling that reaches the minimum.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/sweep/back_pointers.hpp>
#include <gridalg/detail/tiling/sweep/tiling_sweep.hpp>
#include <gridalg/tiling/placement.hpp>
#include <optional>
#include <span>
#include <vector>

namespace gridalg::detail::tiling::sweep {

struct least_cost {
  struct weight {
    int128 cost;
    back_pointers::path path;
  };

  struct factor {
    int128 cost;
    index_t tag;
  };

  const problem& task;
  back_pointers paths{task.work};

  static weight one() { return {0, 0}; }

  [[nodiscard]] factor factor_of(index_t tag) const {
    return {tag == untagged ? 0 : task.pieces[task.orientation_in(tag).piece].value(), tag};
  }

  bool extend(weight& so_far, const factor& move) {
    so_far = {so_far.cost + move.cost, paths.extended(so_far.path, move.tag)};
    return true;
  }

  static void merge(weight& best, const weight& other) {
    if (other.cost < best.cost) best = other;
  }

  void collect(const weighted_run<weight>& states) { paths.collect(states); }
};

/// Then all tilings cost the same.
inline bool values_follow_areas(std::span<const piece> pieces) {
  return std::all_of(pieces.begin(), pieces.end(), [&](const piece& kind) {
    return int128(kind.value()) * pieces[0].area() == int128(pieces[0].value()) * kind.area();
  });
}

// A template, so that only programs that call it compile the sweep for it.
template <class Semiring = least_cost>
std::optional<std::vector<placement>> cheapest_by_sweep(const problem& task) {
  Semiring costs{task};
  const auto best = sweep::sum_over_tilings(task, costs);
  if (!best) return std::nullopt;
  std::size_t count = 0;
  costs.paths.trace(best->path, [&](index_t /*tag*/) { ++count; });
  std::vector<placement> placed = task.room_for_placements(count);
  costs.paths.trace(best->path, [&](index_t tag) { placed.push_back(task.placement_of(tag)); });
  std::reverse(placed.begin(), placed.end());
  return placed;
}

}  // namespace gridalg::detail::tiling::sweep
