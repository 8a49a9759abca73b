// A motif repeated over the plane.
#pragma once

#include <concepts>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/pattern/internals.hpp>
#include <gridalg/detail/pattern/symmetry.hpp>
#include <gridalg/grid/grid.hpp>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <vector>

namespace gridalg {

/// A pattern's phase is the cell of its motif that lies on the grid's cell (0, 0).
/// Immutable, and cheap to copy.
template <std::copy_constructible T>
class pattern {
 public:
  /// Copies the motif and finds its symmetry.
  /// @throws std::invalid_argument if the motif is empty or ragged.
  template <grid_argument Grid>
  explicit pattern(const Grid& motif) : motif_(std::make_shared<grid<T>>(motif)) {
    detail::require_ieee_arithmetic<T>();
    if (motif_->empty()) {
      detail::fail<std::invalid_argument>("the ", shape_of(*motif_), " motif is empty");
    }
    symmetry_ = detail::patterns::symmetry_of(*motif_);
  }

  pattern(std::initializer_list<std::initializer_list<T>> rows) : pattern(grid<T>(rows)) {}

  // Moving copies, so that no pattern is ever left without a motif.
  pattern(const pattern&) = default;
  pattern& operator=(const pattern&) = default;

  /// As it was given.
  [[nodiscard]] const grid<T>& motif() const { return *motif_; }

  /// The size of the smallest motif that gives this pattern.
  [[nodiscard]] shape period() const { return symmetry_.period; }

  /// In row order, each phase whose pattern differs from those before it.
  [[nodiscard]] std::vector<cell> phases() const {
    std::vector<cell> found;
    found.reserve(static_cast<std::size_t>(symmetry_.phases.size()));
    for (index_t i = 0; i < symmetry_.phases.size(); ++i) found.push_back(symmetry_.phases[i]);
    return found;
  }

  /// What the pattern wants at any place in the plane.
  /// @throws std::out_of_range if the phase is not a cell of the motif.
  [[nodiscard]] const T& at(cell where, cell phase = {}) const {
    detail::patterns::require_phase(shape_of(*motif_), phase);
    const auto [rows, cols] = period();
    return (*motif_)((detail::floor_mod(where.row, rows) + phase.row) % rows,
                     (detail::floor_mod(where.col, cols) + phase.col) % cols);
  }

 private:
  friend detail::patterns::pattern_internals;

  std::shared_ptr<const grid<T>> motif_;
  detail::patterns::symmetry symmetry_;
};

template <grid_argument Grid>
pattern(const Grid&) -> pattern<cell_t<Grid>>;

/// A grid whose cells can be compared with those of a pattern<Wanted>.
template <class Grid, class Wanted>
concept comparable_grid =
    grid_argument<Grid> &&
    detail::or_else(
        requires(const cell_t<Grid>& value, const Wanted& wanted) { value == wanted; },
        "gridalg: the grid's cells and the motif's cannot be compared with ==");

}  // namespace gridalg
