// The window with the fewest mismatches on a narrow grid, a strip of rows at a time.
//
// What each cell adds as its row enters is first summed across the window's width, in bytes, with
// the strip as one long run. Then each place across has a lane, which runs down the strip. A lane
// keeps its count above its row's number, so one comparison finds the first row with the least.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <gridalg/detail/pattern/keep_cheaper.hpp>
#include <gridalg/detail/pattern/mismatches.hpp>
#include <gridalg/detail/pattern/scratch.hpp>
#include <gridalg/detail/pattern/tiles.hpp>
#include <gridalg/detail/simd/convert.hpp>

namespace gridalg::detail::patterns {

/// The counts of a narrow tile's windows, in each of its phases.
class narrow_counts {
 public:
  GRIDALG_SHARED narrow_counts(const tile& part, index_t strip)
      : part_(part),
        stride_(strip * part.area.cols + narrow_cols + simd::avx2),
        bytes_(2 * stride_),
        counts_(part.phases * part.places_across()) {
    std::fill_n(bytes_.data(), 2 * stride_, std::uint8_t{0});
    std::fill_n(counts_.data(), part.phases * part.places_across(), 0);
  }

  /// Where to put the marks of the strips that enter and leave, before move_down.
  std::uint8_t* entering() { return bytes_.data(); }
  std::uint8_t* leaving() { return bytes_.data() + stride_; }

  /// Moves the tile's i-th phase, and lowers `best` to the windows on the way.
  template <class Key = std::int32_t>
  GRIDALG_SHARED void move_down(index_t i, cell phase, step_down step, window_cost<>& best) {
    Key lasts[narrow_cols];
    Key leasts[narrow_cols];
    run_down(step, lasts, leasts);
    const index_t places = part_.places_across();
    index_t* const counts = counts_.data() + i * places;
    // The window is not full before the last row that fills it.
    const Key* const keys = step.filling ? lasts : leasts;
    index_t least = highest<index_t>;
    index_t first = 0;  // its row and column as one number
    for (index_t col = 0; col < places; ++col) {
      const index_t cost = counts[col] + (keys[col] >> row_bits);
      const index_t place = (keys[col] & ((1 << row_bits) - 1)) * narrow_cols + col;
      first = cost < least + (place < first ? 1 : 0) ? place : first;
      least = (std::min)(least, cost);
      counts[col] += lasts[col] >> row_bits;
    }
    if (step.top + step.rows <= part_.area.row) return;
    const auto [rows, cols] = part_.window;
    keep_cheaper(best,
                 {{step.top + first / narrow_cols, first % narrow_cols, rows, cols}, least, phase});
  }

 private:
  static constexpr int row_bits = 12;
  static_assert(strip_cells <= 1 << row_bits && narrow_cols <= highest<std::int8_t>);

  /// Gives each place's last and least key, whose counts start from 0 above the strip.
  template <class Key>
  void run_down(step_down step, Key* lasts, Key* leasts) {
    const auto kernel = [=, changes = entering(), sums = leaving(), cols = part_.area.cols,
                         width = part_.window.cols]<int Bytes>() GRIDALG_KERNEL {
      sum_across<Bytes>(changes, sums, step.rows * cols, width, step.filling);
      constexpr int lanes = simd::lanes<Key, Bytes>;
      const auto next_row = simd::broadcast<lanes>(Key{1});
      for (index_t col = 0; col + width <= cols; col += lanes) {
        auto key = simd::broadcast<lanes>(Key{-1});
        auto least = simd::broadcast<lanes>(highest<Key>);
        const auto* gains = reinterpret_cast<const std::int8_t*>(sums) + col;
        for (index_t row = 0; row < step.rows; ++row) {
          key = key + (simd::load_as<Key, lanes>(gains + row * cols) << row_bits | next_row);
          least = simd::smaller(least, key);
        }
        simd::store(lasts + col, key);
        simd::store(leasts + col, least);
      }
    };
    simd::dispatch<simd::avx2>(kernel);
  }

  /// Takes the marks that enter in `changes` and those that leave in `sums`. Leaves in sums[i] the
  /// change of the `width` cells from i on. Each pass doubles the width, and may add one more.
  template <int Bytes>
  GRIDALG_INLINE static void sum_across(std::uint8_t* changes, std::uint8_t* sums, index_t count,
                                        index_t width, bool filling) {
    const auto all_if = [](bool wanted) GRIDALG_KERNEL {
      return simd::broadcast<Bytes>(static_cast<std::uint8_t>(wanted ? 0xff : 0));
    };
    const auto leaves = all_if(!filling);
    for (index_t i = 0; i < count; i += Bytes) {
      const auto change = simd::load<Bytes>(changes + i) - (simd::load<Bytes>(sums + i) & leaves);
      simd::store(changes + i, change);
      simd::store(sums + i, change);
    }
    for (int bit = 30 - std::countl_zero(static_cast<std::uint32_t>(width)); bit >= 0; --bit) {
      const index_t half = width >> (bit + 1);
      const auto odd = all_if((width >> bit & 1) != 0);
      for (index_t i = 0; i < count; i += Bytes) {
        simd::store(sums + i, simd::load<Bytes>(sums + i) + simd::load<Bytes>(sums + i + half) +
                                  (simd::load<Bytes>(changes + i + 2 * half) & odd));
      }
    }
  }

  tile part_;
  index_t stride_;
  scratch<std::uint8_t> bytes_;
  scratch<index_t> counts_;
};

/// Lowers `best` to the windows of a tile that is as wide as its grid.
template <class Cell, class Wanted>
GRIDALG_SHARED void search_narrow(const mismatches<Cell, Wanted>& problem,
                                  const marker<Cell, Wanted>& mark, const tile& part,
                                  window_cost<>& best) {
  narrow_counts counts(part, mark.strip());
  compared_strip entering(problem, mark, part.area);
  compared_strip leaving(problem, mark, part.area);
  patterns::slide_down(part, mark.strip(), entering, leaving, [&](step_down step) {
    for (index_t i = 0; i < part.phases; ++i) {
      const cell phase = problem.phases[part.first_phase + i];
      entering.mark(phase, counts.entering());
      if (!step.filling) leaving.mark(phase, counts.leaving());
      counts.move_down(i, phase, step, best);
    }
    return best.where.rows == 0 || best.cost > 0 || best.where.row >= step.top + step.rows;
  });
}

}  // namespace gridalg::detail::patterns
