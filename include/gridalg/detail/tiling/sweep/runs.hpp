// The two inner loops of the sweep: a move makes a sorted run of states, and two runs merge.
// Both write from `out` on, and return how many states they wrote.
#pragma once

#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/tiling/sweep/mask.hpp>
#include <gridalg/detail/tiling/sweep/move_list.hpp>
#include <gridalg/detail/tiling/sweep/states.hpp>

namespace gridalg::detail::tiling::sweep {

/// Makes a move from each of the states that it applies to.
struct apply_move {
  template <class Width, class Semiring>
  GRIDALG_INLINE std::size_t operator()(Width width, Semiring& semiring, const move& made, run open,
                                        word* out) const {
    using weight = typename Semiring::weight;
    const std::size_t offset = weight_offset<weight>(width.words());
    const std::size_t stride = state_words<weight>(width.words());
    const auto [tested, expected, added, last_word] = made.held(width);
    const auto factor = semiring.factor_of(made.tag);
    const word* const end = open.first + open.size * stride;
    word* to = out;
    for (word* from = open.first; from != end && from[0] <= last_word; from += stride) {
      if (!width.matches(from, tested, expected)) continue;
      width.add(from, added, to);
      to += semiring.extend(put_weight(to + offset, weight_at<weight>(from + offset)), factor)
                ? stride
                : 0;
    }
    return static_cast<std::size_t>(to - out) / stride;
  }
};

/// Adds the weights of equal masks, and shifts each mask's `frontier` as it writes it.
/// Branches beat selects here, since neighbouring masks mostly come from the same run.
template <class Width, class Semiring>
GRIDALG_INLINE std::size_t merge_runs(Width width, Semiring& semiring, run first, run second,
                                      const word* frontier, word* out) {
  using weight = typename Semiring::weight;
  const std::size_t offset = weight_offset<weight>(width.words());
  const std::size_t stride = state_words<weight>(width.words());
  const auto shifted = width.held(frontier);
  word* a = first.first;
  word* b = second.first;
  const word* const a_end = a + first.size * stride;
  const word* const b_end = b + second.size * stride;
  word* to = out;
  const auto take = [&](word*& from) -> weight& {
    width.shift(from, shifted, to);
    weight& taken = put_weight(to + offset, weight_at<weight>(from + offset));
    to += stride;
    from += stride;
    return taken;
  };
  for (bool both_left = a != a_end && b != b_end; both_left;) {
    const std::size_t i = width.deciding_word(a, b);
    if (a[i] < b[i]) {
      take(a);
      both_left = a != a_end;
    } else if (b[i] < a[i]) {
      take(b);
      both_left = b != b_end;
    } else {
      semiring.merge(take(a), weight_at<weight>(b + offset));
      b += stride;
      both_left = a != a_end && b != b_end;
    }
  }
  word* rest = a != a_end ? a : b;
  for (const word* const end = a != a_end ? a_end : b_end; rest != end;) take(rest);
  return static_cast<std::size_t>(to - out) / stride;
}

}  // namespace gridalg::detail::tiling::sweep
