// Compares rows of a grid with a pattern.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/pattern/pattern.hpp>
#include <optional>
#include <type_traits>

namespace gridalg::detail {

/// The motif's rows, each repeated far enough that any phase is a pointer into it.
template <class T>
class tiled_motif {
 public:
  template <class Wanted>
  tiled_motif(const pattern<Wanted>& wanted, index_t cols)
      : period_(wanted.period()),
        run_((std::min)(cols,
                        ceil_div(most_cells / period_.rows + 256, period_.cols) * period_.cols)),
        stride_(run_ + period_.cols),
        cells_(buffer<T>::generate(period_.rows * stride_,
                                   [&, next = cell{}, col = index_t{}]() mutable {
                                     if (next.col++ == stride_) {
                                       next = {next.row + 1, 1};
                                       col = 0;
                                     }
                                     if (col == period_.cols) col = 0;
                                     return static_cast<T>(wanted.motif()(next.row, col++));
                                   })) {}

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
  static constexpr index_t most_cells = 1 << 20;

  shape period_;
  index_t run_;
  index_t stride_;
  buffer<T> cells_;
};

template <class Cell, class Wanted>
class marker {
 public:
  marker(const pattern<Wanted>& wanted, index_t cols) : cols_(cols) {
    if constexpr (both_integers) {
      const auto is_a_cell = [](Wanted value) {
        return same_colour(static_cast<Cell>(value), value);
      };
      if (std::all_of(wanted.motif().begin(), wanted.motif().end(), is_a_cell))
        as_cells_.emplace(wanted, cols);
    }
    if (!as_cells_) as_given_.emplace(wanted, cols);
  }

  /// Sets marks to 1 for those of the `count` cells from `first` on that differ, and else to 0.
  void operator()(const Cell* cells, cell first, index_t count, cell phase,
                  std::uint8_t* marks) const {
    const auto compare = [=](index_t done, const auto* wanted, index_t length) {
      const auto differs = [wanted, found = cells + done](index_t i) {
        return !detail::same_colour(found[i], wanted[i]);
      };
      if constexpr (std::is_scalar_v<Cell>) {
        detail::fill_run(marks + done, length, differs);
      } else {
        for (index_t i = 0; i < length; ++i) marks[done + i] = differs(i);
      }
    };
    if constexpr (both_integers) {
      if (as_cells_) return as_cells_->for_each_run(first, count, phase, compare);
    }
    as_given_->for_each_run(first, count, phase, compare);
  }

  /// A whole row of the pattern, where cells can be compared with it as bytes; and else null.
  [[nodiscard]] const std::uint8_t* wanted_bytes(index_t row, cell phase) const {
    if (sizeof(Cell) != 1 || !as_cells_ || as_cells_->run() < cols_) return nullptr;
    return reinterpret_cast<const std::uint8_t*>(as_cells_->at({row, 0}, phase));
  }

 private:
  static constexpr bool both_integers = std::is_integral_v<Cell> && std::is_integral_v<Wanted>;

  index_t cols_;
  // checkerboard(0, 255) is a pattern of int, but an 8-bit image should be compared in bytes.
  std::optional<tiled_motif<Cell>> as_cells_;
  std::optional<tiled_motif<Wanted>> as_given_;
};

inline void clear_ignored(std::uint8_t* marks, index_t count, const bool* ignored) {
  fill_run(marks, count, [marks, skip = reinterpret_cast<const std::uint8_t*>(ignored)](index_t i) {
    return static_cast<std::uint8_t>(marks[i] & ~skip[i]);
  });
}

}  // namespace gridalg::detail
