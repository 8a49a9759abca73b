// Exact window sums along a row, in constant time each.
//
// The next window differs from the last by the column that enters less the one that leaves, so the
// window sums are the prefix sums of those differences. Integers wrap in unsigned lanes, and are
// exact as long as the true sums fit them.
#pragma once

#include <gridalg/detail/simd/scan.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::windows {

/// Writes the sums of `count` windows, of which the ith is `width` columns from column i on. It
/// reads one column before the first, and both rows need a vector to spare after them.
template <class Lane>
void scan_windows(const Lane* columns, index_t width, index_t count, Lane* sums) {
#if !GRIDALG_GNU  // no compiler vectorises a running sum
  Lane sum = 0;
  for (index_t i = 0; i < width; ++i) sum = static_cast<Lane>(sum + columns[i - 1]);
  for (index_t i = 0; i < count; ++i)
    sums[i] = sum = static_cast<Lane>(sum + (columns[i + width - 1] - columns[i - 1]));
#else
  simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<Lane, Bytes>;
    const auto before = [=](index_t i)
                            GRIDALG_KERNEL { return simd::load<lanes>(columns + i - 1); };
    auto carried = simd::first_lanes(before(width / lanes * lanes), width % lanes);
    for (index_t i = 0; i + lanes <= width; i += lanes) carried = carried + before(i);
    carried = simd::scan(carried).total;
    for (index_t i = 0; i < count; i += lanes) {
      const auto [changes, total] = simd::scan(before(i + width) - before(i));
      simd::store(sums + i, carried + changes);
      carried = carried + total;
    }
  });
#endif
}

/// The same for `count` samples of pixels, with a running sum in a lane for each channel. Lanes
/// past the last channel hold those of the next pixel.
template <class Lane>
void slide_pixels(const Lane* columns, index_t width, index_t channels, index_t count, Lane* sums) {
  constexpr int lanes = simd::lanes<Lane, simd::baseline>;
  const index_t reach = (width - 1) * channels;
  for (index_t first = 0; first < channels; first += lanes) {
    simd::vec<Lane, lanes> sum;
    for (index_t i = first; i < reach + first; i += channels)
      sum = sum + simd::load<lanes>(columns + i);
    GRIDALG_UNROLL
    for (index_t i = first; i < count; i += channels) {
      const auto entering = simd::load<lanes>(columns + i + reach);
      simd::store(sums + i, sum + entering);
      sum = sum + (entering - simd::load<lanes>(columns + i));
    }
  }
}

}  // namespace gridalg::detail::windows
