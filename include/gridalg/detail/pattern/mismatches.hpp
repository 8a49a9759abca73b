// Compares rows of a grid with a pattern.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/pattern/tiled_motif.hpp>
#include <gridalg/detail/simd/vec.hpp>
#include <gridalg/pattern/pattern.hpp>
#include <optional>
#include <type_traits>

namespace gridalg::detail::patterns {

/// Marks the cells that differ from a pattern.
template <class Cell, class Wanted>
class marker {
 public:
  marker(const pattern<Wanted>& wanted, index_t cols) : cols_(cols) {
    if (colours_are_cells(wanted)) {
      if constexpr (may_be_cells) as_cells_.emplace(wanted, cols);
    } else if constexpr (!same_type) {
      as_given_.emplace(wanted, cols);
    }
  }

  /// Sets marks to 1 for those of the `count` cells from `first` on that differ, and else to 0.
  void operator()(const Cell* cells, cell first, index_t count, cell phase,
                  std::uint8_t* marks) const {
    const auto compare = [=](index_t done, const auto* wanted, index_t length) {
      const auto differs = [wanted, found = cells + done](index_t i) {
        return !patterns::same_colour(found[i], wanted[i]);
      };
      if constexpr (std::is_scalar_v<Cell>) {
        detail::fill_run(marks + done, length, differs);
      } else {
        for (index_t i = 0; i < length; ++i) marks[done + i] = differs(i);
      }
    };
    if (as_cells_) {
      if constexpr (may_be_cells) as_cells_->for_each_run(first, count, phase, compare);
    } else if constexpr (!same_type) {
      as_given_->for_each_run(first, count, phase, compare);
    }
  }

  /// A whole row of the pattern, where cells can be compared with it as bytes; and else null.
  [[nodiscard]] const std::uint8_t* wanted_bytes(index_t row, cell phase) const {
    if (!both_integers || sizeof(Cell) != 1 || !as_cells_ || as_cells_->run() < cols_)
      return nullptr;
    return reinterpret_cast<const std::uint8_t*>(as_cells_->at({row, 0}, phase));
  }

 private:
  static constexpr bool same_type = std::is_same_v<Cell, Wanted>;
  static constexpr bool both_integers = std::is_integral_v<Cell> && std::is_integral_v<Wanted>;
  static constexpr bool may_be_cells = same_type || both_integers;

  static bool colours_are_cells(const pattern<Wanted>& wanted) {
    if constexpr (both_integers && !same_type) {
      for (const Wanted colour : wanted.motif()) {
        if (!same_colour(static_cast<Cell>(colour), colour)) return false;
      }
    }
    return may_be_cells;
  }

  index_t cols_;
  // checkerboard(0, 255) is a pattern of int, but an 8-bit image should be compared in bytes.
  std::optional<tiled_motif<Cell>> as_cells_;
  std::optional<tiled_motif<Wanted>> as_given_;
};

inline void clear_ignored(std::uint8_t* marks, index_t count, const bool* ignored) {
  constexpr int lanes = simd::baseline;
  const auto one = simd::broadcast<lanes>(std::uint8_t{1});
  index_t i = 0;
  for (; i + lanes <= count; i += lanes) {
    simd::store(marks + i, simd::load<lanes>(marks + i) & (one - simd::load<lanes>(ignored + i)));
  }
  for (; i < count; ++i) marks[i] = ignored[i] ? 0 : marks[i];
}

/// A grid beside a pattern, where each cell that differs costs 1. Both must outlive it.
template <class Cell, class Wanted>
struct mismatches {
  using value_type = bool;
  using prepared_motif = marker<Cell, Wanted>;

  row_source<Cell> cells;
  const pattern<Wanted>& wanted;
  phase_set phases;
  const row_source<bool>* ignored = nullptr;

  template <class Grid>
  mismatches(const Grid& given, const pattern<Wanted>& repeated)
      : cells(given), wanted(repeated), phases(pattern_internals::symmetry(repeated).phases) {
    require_ieee_arithmetic<Cell>();
  }

  [[nodiscard]] shape size() const { return cells.size(); }

  /// The costs of `count` cells from `first` on.
  void write(const prepared_motif& mark, cell phase, cell first, index_t count, bool* to) const {
    auto* marks = reinterpret_cast<std::uint8_t*>(to);
    buffer<Cell> scratch = cells.scratch(count);
    mark(cells.read(first, count, scratch.data()), first, count, phase, marks);
    if (ignored == nullptr) return;
    buffer<bool> mask = ignored->scratch(count);
    clear_ignored(marks, count, ignored->read(first, count, mask.data()));
  }
};

template <class Grid, class Wanted>
mismatches(const Grid&, const pattern<Wanted>&) -> mismatches<cell_t<Grid>, Wanted>;

}  // namespace gridalg::detail::patterns
