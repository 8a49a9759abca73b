// The totals of long windows along a row, in constant time and by adding alone.
//
// A window is q runs of eight columns, which lie eight apart and so share a lane. With the row cut
// into blocks of q runs, they are one block's suffix plus the next one's prefix (van Herk, and Gil
// and Werman). Blocks are counted from the left of the whole output, so a region is summed in the
// same order.
#pragma once

#include <algorithm>
#include <gridalg/detail/sums/windows/plan.hpp>
#include <gridalg/detail/sums/windows/totals.hpp>

namespace gridalg::detail::windows {

/// The columns in a run: a vector of doubles at its widest.
inline constexpr index_t block_run = 8;

/// Turns the run at each lane into the total of its window's runs. The row needs a vector to spare
/// before it, and two runs after it.
template <class Kind>
void join_blocks(typename Kind::lane* row, index_t stride, const window_plan& plan) {
  const index_t runs = plan.cols.width / block_run;
  const index_t pitch = block_run * plan.channels;
  const index_t first = -(plan.cols.begin % (runs * block_run)) * plan.channels;
  const auto unit = static_cast<double>(plan.rows.window) * block_run;
  simd::dispatch([=, count = plan.row_length()]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = (std::min)(simd::lanes<typename Kind::lane, Bytes>, int{block_run});
    const auto sizes = [=](index_t own, index_t other) GRIDALG_KERNEL {
      return Kind::sizes(static_cast<double>(own), static_cast<double>(other), unit);
    };
    const auto join = [=](index_t begin) GRIDALG_KERNEL {
      const auto place = [=](index_t run) GRIDALG_KERNEL { return begin + run * pitch; };
      const auto at = [=](index_t run) GRIDALG_KERNEL {
        return Kind::template load<lanes>(row + place(run), stride);
      };
      if (place(runs - 1) <= -lanes) return;
      auto suffix = at(runs - 1);
      for (index_t run = runs - 2; run >= 0 && place(run) > -lanes; --run) {
        suffix = Kind::merge(suffix, at(run), sizes(runs - 1 - run, 1));
        Kind::store(row + place(run), stride, suffix);
      }
      auto prefix = at(runs);
      for (index_t run = 1; run < runs && place(run) < count; ++run) {
        if (place(run) > -lanes) {
          Kind::store(row + place(run), stride,
                      Kind::merge(at(run), prefix, sizes(runs - run, run)));
        }
        prefix = Kind::merge(prefix, at(runs + run), sizes(run, 1));
      }
    };
    for (index_t block = first; block < count; block += runs * pitch) {
      for (index_t lane = 0; lane < pitch; lane += lanes) join(block + lane);
    }
  });
}

}  // namespace gridalg::detail::windows
