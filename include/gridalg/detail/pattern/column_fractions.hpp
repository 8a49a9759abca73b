// As column_costs, for costs with fractions, which cannot be subtracted without losing accuracy.
//
// Down, the rows form blocks as tall as the window, and a column's sum is a suffix of one block
// plus a prefix of the next. Across, each pass doubles the width. Neither order depends on where a
// tile begins, so threads change no bit.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <gridalg/detail/pattern/scratch.hpp>
#include <gridalg/detail/pattern/tiles.hpp>
#include <gridalg/detail/pattern/weighed_run.hpp>
#include <gridalg/detail/simd/scan.hpp>

namespace gridalg::detail::patterns {

/// Whether a block for each phase stays in the cache, and the passes across are few.
inline bool suits_fractions(shape window, index_t tile_cols, index_t phases) {
  constexpr index_t most_cells = 1 << 19;
  constexpr index_t widest = 255;
  return window.cols <= widest && window.rows <= most_cells / tile_cols / phases;
}

template <class Real>
class column_fractions {
  static constexpr index_t padding = simd::lanes<Real, simd::avx2>;

 public:
  /// With no rows in yet.
  GRIDALG_SHARED column_fractions(const tile& part, index_t strip)
      : cols_(part.area.cols),
        window_(part.window),
        row_stride_((cols_ + padding - 1) / padding * padding),
        stride_(strip * cols_ + window_.cols + 2 * padding),
        memory_(part.phases * phase_size() + 2 * stride_),
        columns_(memory_.data() + part.phases * phase_size()) {
    std::fill(memory_.data(), columns_ + 2 * stride_, Real{});
  }

  /// Moves the tile's i-th phase down, over the grid's rows from `first_row` on.
  GRIDALG_SHARED void move_down(index_t i, index_t first_row, index_t rows,
                                const weighed_run<Real>& in) {
    // The prefix; the block, whose rows are suffixes of the last until they are replaced; zeros.
    Real* const prefix = memory_.data() + i * phase_size();
    simd::dispatch<simd::avx2>([=, cols = cols_, height = window_.rows, stride = row_stride_,
                                columns = columns_]<int Bytes>() GRIDALG_KERNEL {
      constexpr int lanes = simd::lanes<Real, Bytes>;
      Real* const block = prefix + stride;
      const auto add_row = [&](index_t slot, index_t col, index_t at, auto& sums) GRIDALG_KERNEL {
        const auto costs = in.template costs<lanes>(at + col);
        sums = sums + costs;
        simd::store(block + slot * stride + col, costs);
        simd::store(columns + at + col,
                    sums + simd::load<lanes>(block + (slot + 1) * stride + col));
      };
      for (index_t row = 0, slot = first_row % height; row < rows; slot = 0) {
        const index_t run = (std::min)(rows - row, height - slot);  // the rows in this block
        const Real* const before = slot == 0 ? block + height * stride : prefix;
        for (index_t col = 0; run == 1 && col < cols; col += lanes) {
          auto sums = simd::load<lanes>(before + col);
          add_row(slot, col, row * cols, sums);
          simd::store(prefix + col, sums);
        }
        // From the right, since the last lanes of a row spill over the start of the next.
        for (index_t col = (cols - 1) / lanes * lanes; run > 1 && col >= 0; col -= lanes) {
          auto sums = simd::load<lanes>(before + col);
          for (index_t k = 0; k < run; ++k) add_row(slot + k, col, (row + k) * cols, sums);
          simd::store(prefix + col, sums);
        }
        row += run;
        if (slot + run == height) make_suffixes<lanes>(block, height, stride);
      }
    });
  }

  /// Sums the windows that end on these rows of the last move, and returns the least.
  GRIDALG_SHARED Real sum_windows(index_t first_row, index_t rows) {
    const Real* const columns = columns_ + first_row * cols_;
    return simd::dispatch<simd::avx2>([=, cols = cols_, width = window_.cols,
                                       sums = columns_ + stride_]<int Bytes>() GRIDALG_KERNEL {
      constexpr int lanes = simd::lanes<Real, Bytes>;
      const index_t count = rows * cols;
      const Real* halves = columns;
      for (int bit = 30 - std::countl_zero(static_cast<std::uint32_t>(width)); bit >= 0; --bit) {
        const index_t half = width >> (bit + 1);
        const auto doubled = [&](index_t at) GRIDALG_KERNEL {
          return simd::load<lanes>(halves + at) + simd::load<lanes>(halves + at + half);
        };
        index_t at = 0;
        for (; (width >> bit & 1) == 0 && at < count; at += lanes)
          simd::store(sums + at, doubled(at));
        for (; at < count; at += lanes) {
          simd::store(sums + at, doubled(at) + simd::load<lanes>(columns + at + 2 * half));
        }
        halves = sums;
      }
      if (width == 1) std::copy_n(columns, count, sums);
      // Windows that would wrap round the end of a row become infinite, and so do those past all.
      const auto infinite = simd::broadcast<lanes>(plus_infinity);
      for (index_t end = cols; end <= count; end += cols) {
        for (index_t at = end - width + 1; at < end; ++at) sums[at] = plus_infinity;
      }
      simd::store(sums + count, infinite);
      simd::store(sums + count + lanes, infinite);
      auto least = infinite;
      auto other = infinite;
      for (index_t at = 0; at < count; at += 2 * lanes) {
        least = simd::smaller(least, simd::load<lanes>(sums + at));
        other = simd::smaller(other, simd::load<lanes>(sums + at + lanes));
      }
      return simd::smallest_lane(simd::smaller(least, other));
    });
  }

  /// Those of sum_windows, with rows as far apart as the tile is wide.
  [[nodiscard]] const Real* sums() const { return columns_ + stride_; }

 private:
  /// Adds to each row all those below it. A few rows at a time wait less for their own stores.
  template <int N>
  GRIDALG_INLINE static void make_suffixes(Real* block, index_t height, index_t stride) {
    constexpr index_t together = 8;
    for (index_t done = height - 1; done > 1; done -= together) {
      const index_t last = (std::max)(done - together, index_t{1});
      for (index_t col = 0; col < stride; col += N) {
        auto sums = simd::load<N>(block + done * stride + col);
        for (index_t row = done - 1; row >= last; --row) {
          sums = sums + simd::load<N>(block + row * stride + col);
          simd::store(block + row * stride + col, sums);
        }
      }
    }
  }

  [[nodiscard]] index_t phase_size() const { return (window_.rows + 2) * row_stride_; }

  index_t cols_;
  shape window_;
  index_t row_stride_;
  index_t stride_;
  scratch<Real> memory_;  // each phase's prefix and block; the columns after each row; the sums
  Real* columns_;
};

}  // namespace gridalg::detail::patterns
