// The (min, +) semiring on the pieces' values, which keeps the moves that reach the minimum.
#pragma once

#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/sweep/back_pointers.hpp>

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
    return {tag == untagged ? 0 : task.value_of(tag), tag};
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

}  // namespace gridalg::detail::tiling::sweep
