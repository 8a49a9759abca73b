// The passes that lead from the totals of a row's columns to the taps of its windows.
//
// A narrow window's taps are its columns. A wider one is a few equal runs of columns and a few
// single ones: 15 is five runs of 3, and 51 is three runs of 17. A run is a window too, so an
// earlier pass writes those in the same way. Taps lie whole pixels apart, and so channels stay
// apart at no cost. This only ever adds, but it takes a pass for each factor of about five.
#pragma once

#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/sums/windows/plan.hpp>
#include <gridalg/detail/sums/windows/taps.hpp>

namespace gridalg::detail::windows {

/// Beyond this many taps, one more pass is cheaper.
inline constexpr index_t most_direct_taps = 7;

/// How many runs a window is cut into: from 3 to 6, and so that it leaves the fewest columns over.
constexpr index_t runs_in(index_t width) {
  index_t best = 5;
  for (const index_t runs : {4, 6, 3}) {
    if (width % runs < width % best) best = runs;
  }
  return best;
}

/// Where the first window's columns lie, and the row that the passes write.
struct ladder_rows {
  index_t columns;
  index_t runs;
};

struct run_ladder {
  struct pass {
    tap_list taps;
    index_t count;
  };

  buffer<pass> passes;
  tap_list windows;

  /// With a `block_run`, the one pass writes runs of that many columns, and the windows take them
  /// from that row once they have been joined.
  GRIDALG_SHARED run_ladder(const window_plan& plan, ladder_rows rows, index_t block_run) {
    index_t width = plan.cols.width;
    if (block_run > 0) {
      const index_t joined = width / block_run * block_run;
      passes = buffer<pass>(1);
      passes[0].count = plan.row_length() + joined * plan.channels;
      add_columns(passes[0].taps, plan, rows, 0, block_run);
      windows.add(rows.runs, joined);
      add_columns(windows, plan, rows, joined, width);
      return;
    }
    index_t left = 0;
    for (index_t run = width; run > most_direct_taps; run /= runs_in(run)) ++left;
    passes = buffer<pass>(left);
    tap_list* taps = &windows;
    for (index_t count = plan.row_length(); left-- > 0;) {
      const index_t run = width / runs_in(width);
      const index_t in_runs = run * runs_in(width);
      for (index_t first = 0; first < in_runs; first += run) {
        taps->add(rows.runs + first * plan.channels, run);
      }
      add_columns(*taps, plan, rows, in_runs, width);
      count += (in_runs - run) * plan.channels;
      passes[left].count = count;
      taps = &passes[left].taps;
      width = run;
    }
    add_columns(*taps, plan, rows, 0, width);
  }

 private:
  static void add_columns(tap_list& taps, const window_plan& plan, ladder_rows rows, index_t begin,
                          index_t end) {
    for (; begin < end; ++begin) taps.add(rows.columns + begin * plan.channels, 1);
  }
};

}  // namespace gridalg::detail::windows
