// How float_columns cuts a window's height.
#pragma once

#include <algorithm>
#include <cmath>
#include <gridalg/detail/sums/windows/plan.hpp>

namespace gridalg::detail::windows {

/// Up to this height, adding all of a window's rows is cheaper than keeping partial totals.
inline constexpr int most_direct_rows = 5;

/// Whether each window's rows are added up anew, as they are few or the last window had few of
/// them.
inline bool adds_anew(const window_axis& rows) {
  constexpr index_t longest_block = 32;  // a longer chain would round more than partial totals do
  return !rows.has_repeats() && (rows.width <= most_direct_rows ||
                                 (rows.step >= rows.width && rows.width <= longest_block));
}

struct row_blocks {
  index_t tails = 0;      // that a window holds, its own among them; 0 if it adds_anew
  index_t outputs = 0;    // in a block
  index_t head_rows = 0;  // of a block's first window

  explicit row_blocks(const window_axis& rows) {
    if (adds_anew(rows)) return;
    const index_t above = rows.width - 1;
    tails = above < 16 ? 1 : static_cast<index_t>(std::sqrt(above / 4));
    outputs = (std::max)(above / tails, index_t{1});
    head_rows = above - (tails - 1) * outputs;
  }
};

}  // namespace gridalg::detail::windows
