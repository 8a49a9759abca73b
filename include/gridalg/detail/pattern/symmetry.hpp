// Which phases of a motif give the same pattern.
//
// The shifts that leave a pattern unchanged form a lattice. If its shortest step along a row is q,
// and the least number of rows that any of its steps goes down is a, then the phases in the
// top-left a x q corner all differ, and each is the first in row order of those that equal it.
#pragma once

#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/pattern/same_colour.hpp>
#include <gridalg/grid/grid.hpp>
#include <stdexcept>

namespace gridalg::detail::patterns {

inline void require_phase(shape motif, cell phase) {
  if (!contains(motif, {phase.row, phase.col, 1, 1})) {
    fail<std::out_of_range>("phase ", phase, " lies outside the ", motif, " motif");
  }
}

/// The remainder of a number that is not negative. Most periods need no division.
inline index_t wrapped(index_t number, index_t period) {
  return (period & (period - 1)) == 0 ? number & (period - 1) : number % period;
}

/// A rectangle of phases, numbered in row order.
struct phase_set {
  rect corner;

  [[nodiscard]] index_t size() const { return corner.rows * corner.cols; }
  cell operator[](index_t i) const {
    if (i < corner.cols) return {corner.row, corner.col + i};
    return {corner.row + i / corner.cols, corner.col + i % corner.cols};
  }
};

inline phase_set only_phase(cell phase) { return {{phase.row, phase.col, 1, 1}}; }

struct symmetry {
  shape period;
  phase_set phases;  // those that differ
  index_t skew;      // going down phases.corner.rows and right this far changes nothing

  /// The number in `phases` of the phase that gives the same pattern.
  [[nodiscard]] index_t number_of(cell phase) const {
    const index_t rows = phases.corner.rows;
    const index_t col = floor_mod(phase.col - phase.row / rows * skew, period.cols);
    return phase.row % rows * period.cols + col;
  }
};

template <class T>
GRIDALG_SHARED symmetry symmetry_of(const grid<T>& motif) {
  // A cell that spoiled one shift tends to spoil the next, so each test starts from it.
  index_t witness = 0;
  const auto unchanged_by = [&](cell shift) {
    const index_t cells = motif.rows() * motif.cols();
    for (index_t tried = 0; tried < cells; ++tried, witness = (witness + 1) % cells) {
      const auto [row, col] = cell{witness / motif.cols(), witness % motif.cols()};
      const T& shifted = motif((row + shift.row) % motif.rows(), (col + shift.col) % motif.cols());
      if (!patterns::same_colour(motif(row, col), shifted)) return false;
    }
    return true;
  };
  const auto least_divisor = [](index_t of, const auto& works) {
    index_t divisor = 1;
    while (divisor < of && (of % divisor != 0 || !works(divisor))) ++divisor;
    return divisor;
  };

  const shape period{
      least_divisor(motif.rows(), [&](index_t down) { return unchanged_by({down, 0}); }),
      least_divisor(motif.cols(), [&](index_t right) { return unchanged_by({0, right}); })};
  index_t skew = 0;
  const index_t rows = least_divisor(period.rows, [&](index_t down) {
    for (skew = period.cols - 1; skew > 0; --skew) {
      if (unchanged_by({down, skew})) return true;
    }
    return false;
  });
  return {period, {{0, 0, rows, period.cols}}, skew};
}

}  // namespace gridalg::detail::patterns
