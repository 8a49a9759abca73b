// The two row kernels that build a summed-area table.
#pragma once

#include <algorithm>
#include <concepts>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/simd/scan.hpp>
#include <gridalg/detail/simd/stream.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail {

template <class Entry, class T>
concept sums_in_lanes = std::unsigned_integral<Entry> && std::integral<T>;

/// Shorter rows are summed sooner than a vector kernel is called.
inline constexpr index_t shortest_vector_row = 16;

/// sums[c] += cells[c]
template <class Entry, class T>
void add_row(const T* cells, index_t count, Entry* sums) {
  if constexpr (sums_in_lanes<Entry, T>) {
    simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
      simd::for_each_run<simd::lanes<Entry, Bytes>>(count, [&]<int N>(index_t c) GRIDALG_KERNEL {
        simd::store(sums + c, simd::load<N>(sums + c) + simd::load_as<Entry, N>(cells + c));
      });
    });
  } else {
    for (index_t c = 0; c < count; ++c) sums[c] = sums[c] + static_cast<Entry>(cells[c]);
  }
}

/// below[c] = above[c] + cells[0] + ... + cells[c]. The two may be one row. If `streamed` is not
/// null it gets a copy that goes round the cache, and must start on a cache line.
template <class Entry, class T>
GRIDALG_INLINE void add_running_sums(const T* cells, index_t count, const Entry* above,
                                     Entry* below, Entry* streamed = nullptr) {
  index_t done = 0;
  Entry running{};
  if constexpr (sums_in_lanes<Entry, T>) {
    if (count >= shortest_vector_row) {
      done = count - count % simd::lanes<Entry, simd::widest>;
      running = simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
        constexpr int lanes = simd::lanes<Entry, Bytes>;
        simd::vec<Entry, lanes> before;
        for (index_t c = 0; c < done; c += lanes) {
          const auto within = simd::prefix_sums(simd::load_as<Entry, lanes>(cells + c));
          const auto sums = simd::load<lanes>(above + c) + within + before;
          before = before + simd::broadcast_last(within);
          simd::store(below + c, sums);
          if (streamed != nullptr) simd::stream(streamed + c, sums);
        }
        return before[0];
      });
    }
  }
  for (index_t c = done; c < count; ++c) {
    running = static_cast<Entry>(running + static_cast<Entry>(cells[c]));
    below[c] = static_cast<Entry>(above[c] + running);
  }
  if (streamed != nullptr) std::copy(below + done, below + count, streamed + done);
}

}  // namespace gridalg::detail
