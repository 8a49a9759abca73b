// A pattern's rows in memory, to be compared with a grid's.
#pragma once

#include <algorithm>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/pattern/pattern.hpp>

namespace gridalg::detail::patterns {

/// The motif's rows, each repeated far enough that any phase is a pointer into it.
template <class T>
class tiled_motif {
 public:
  template <class Wanted>
  GRIDALG_SHARED tiled_motif(const pattern<Wanted>& wanted, index_t cols)
      : period_(wanted.period()),
        run_((std::min)(
            cols, ceil_div(most_cells / period_.rows + least_run, period_.cols) * period_.cols)),
        stride_(run_ + period_.cols),
        cells_(repeated_rows(wanted.motif())) {}

  /// How many cells follow at().
  [[nodiscard]] index_t run() const { return run_; }

  [[nodiscard]] const T* at(cell first, cell phase) const {
    const index_t col = first.col + phase.col;
    return cells_.data() + (first.row + phase.row) % period_.rows * stride_ +
           (col < period_.cols ? col : col % period_.cols);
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
  [[nodiscard]] buffer<T> repeated_rows(const grid<Wanted>& motif) const {
    cell from;
    index_t left_in_row = stride_;
    return buffer<T>::generate(period_.rows * stride_, [&] {
      if (left_in_row-- == 0) {
        from = {from.row + 1, 0};
        left_in_row = stride_ - 1;
      }
      if (from.col == period_.cols) from.col = 0;
      return static_cast<T>(motif(from.row, from.col++));
    });
  }

  shape period_;
  index_t run_;
  index_t stride_;
  buffer<T> cells_;
};

}  // namespace gridalg::detail::patterns
