// How float_columns cuts a window's height.
#pragma once

#include <algorithm>
#include <cmath>
#include <gridalg/detail/sums/windows/plan.hpp>

namespace gridalg::detail::windows {

/// Up to this height, adding all of a window's rows is cheaper than keeping partial totals.
inline constexpr int most_direct_rows = 5;

struct row_blocks {
  index_t tails = 0;      // that a window holds, its own among them; 0 for a low window
  index_t outputs = 0;    // in a block
  index_t head_rows = 0;  // of a block's first window

  explicit row_blocks(const window_axis& rows) {
    if (rows.width <= most_direct_rows && !rows.has_repeats()) return;
    const index_t above = rows.width - 1;
    tails = above < 16 ? 1 : static_cast<index_t>(std::sqrt(above / 4));
    outputs = (std::max)(above / tails, index_t{1});
    head_rows = above - (tails - 1) * outputs;
  }
};

}  // namespace gridalg::detail::windows
