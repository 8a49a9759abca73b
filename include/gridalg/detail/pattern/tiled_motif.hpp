// A pattern's cells in memory, to be compared with a grid's strips.
#pragma once

#include <algorithm>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/pattern/scratch.hpp>
#include <gridalg/pattern/pattern.hpp>
#include <type_traits>

namespace gridalg::detail::patterns {

/// What a tiled_motif is laid out for.
struct motif_use {
  index_t first_col;  ///< where strips of many rows begin; a single row may begin anywhere
  index_t cols;
  index_t strip;  ///< the most rows in a strip
  phase_set phases;
};

/// For single rows, the motif's rows are each repeated far enough that any phase is a pointer into
/// it. For longer strips, each column of phases has a plane that is just as wide as they are.
template <class T>
class tiled_motif {
 public:
  template <class Wanted>
  GRIDALG_SHARED tiled_motif(const pattern<Wanted>& wanted, const motif_use& use)
      : period_(wanted.period()), use_(use), run_(use.strip * use.cols), stride_(use.cols) {
    if (use.strip == 1) {
      if (run_ > least_run) {
        const index_t repeats = ceil_div(most_cells / period_.rows + least_run, period_.cols);
        run_ = (std::min)(run_, repeats * period_.cols);
      }
      stride_ = run_ + period_.cols;
    }
    plane_ = (period_.rows + use.strip - 1) * stride_;
    if constexpr (std::is_trivial_v<T>) {
      const index_t size = (use.strip == 1 ? 1 : use.phases.corner.cols) * plane_;
      cells_.reset(size);
      index_t shift = use.strip == 1 ? 0 : use.first_col + use.phases.corner.col;
      for (index_t done = 0; done < size; done += plane_) {
        fill_plane(wanted.motif(), shift++, cells_.data() + done);
      }
    } else {
      cells_ = buffer<T>::generate(plane_, [&, i = index_t{-1}]() mutable {
        ++i;
        return static_cast<T>(wanted.motif()(i / stride_, i % stride_ % period_.cols));
      });
    }
  }

  /// How many cells follow at().
  [[nodiscard]] index_t run() const { return run_; }

  [[nodiscard]] const T* at(cell first, cell phase) const {
    const T* row = cells_.data() + wrapped(first.row + phase.row, period_.rows) * stride_;
    if (use_.strip > 1) return row + (phase.col - use_.phases.corner.col) * plane_;
    return row + wrapped(first.col + phase.col, period_.cols);
  }

  /// Calls visit(done, wanted, length) until the `count` cells from `first` on are covered.
  template <class Visit>
  void for_each_run(cell first, index_t count, cell phase, const Visit& visit) const {
    const T* wanted = at(first, phase);
    for (index_t done = 0; done < count; done += run_)
      visit(done, wanted, (std::min)(run_, count - done));
  }

 private:
  /// A tall motif is repeated over only part of a row, but far enough for a run to repay its call.
  static constexpr index_t most_cells = 1 << 20;
  static constexpr index_t least_run = 256;

  template <class Wanted>
  void fill_plane(const grid<Wanted>& motif, index_t shift, T* plane) const {
    constexpr index_t too_short_to_copy = 16;
    const index_t seed = (std::min)(stride_, period_.cols * too_short_to_copy);
    for (index_t row = 0; row < period_.rows; ++row) {
      T* const to = plane + row * stride_;
      const Wanted* const from = &motif(row, 0);
      for (index_t col = 0, at = wrapped(shift, period_.cols); col < seed; ++col) {
        to[col] = static_cast<T>(from[at]);
        at = at + 1 == period_.cols ? 0 : at + 1;
      }
      repeat(to, seed, stride_);
    }
    repeat(plane, period_.rows * stride_, plane_);
  }

  static void repeat(T* first, index_t filled, index_t length) {
    for (; filled < length; filled *= 2)
      std::copy_n(first, (std::min)(filled, length - filled), first + filled);
  }

  shape period_;
  motif_use use_;
  index_t run_;
  index_t stride_;
  index_t plane_ = 0;
  std::conditional_t<std::is_trivial_v<T>, scratch<T>, buffer<T>> cells_;
};

}  // namespace gridalg::detail::patterns
