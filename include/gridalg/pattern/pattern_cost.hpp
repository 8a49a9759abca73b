// The cost of repainting any rectangle, after one pass over the grid.
#pragma once

#include <cstdint>
#include <gridalg/detail/pattern/cost_tables.hpp>
#include <gridalg/pattern/cost_type.hpp>
#include <gridalg/pattern/pattern.hpp>
#include <gridalg/pattern/pattern_options.hpp>
#include <gridalg/pattern/window_cost.hpp>
#include <memory>
#include <stdexcept>
#include <type_traits>

namespace gridalg {

/// Keeps no reference to the grid. Immutable, cheap to copy, and safe to read from many threads.
///
/// It holds at most 16 prefix tables. One phase's cost takes O(1) time where the pattern has at
/// most 4 distinct phases, or at most 16 and as many colours; else O(period) where it has at most
/// 16 colours; and else time in proportion to the rectangle.
template <cost_type Cost = std::int64_t>
class pattern_cost {
 public:
  /// Takes O(rows * cols) time for each table.
  /// @throws std::invalid_argument as pattern_options says.
  template <class Wanted, comparable_grid<Wanted> Grid>
  pattern_cost(
      const Grid& cells, const pattern<Wanted>& wanted,
      const pattern_options<cell_t<Grid>, std::type_identity_t<Wanted>, Cost>& options = {})
      : size_(gridalg::shape_of(cells)),
        motif_(shape_of(wanted.motif())),
        symmetry_(detail::patterns::pattern_internals::symmetry(wanted)),
        tables_(detail::patterns::make_cost_tables<Grid, Wanted, Cost>(cells, wanted, options)) {}

  // Moving copies, so that no object is ever left without tables.
  pattern_cost(const pattern_cost&) = default;
  pattern_cost& operator=(const pattern_cost&) = default;

  /// The rectangle's cheapest phase, the first on a tie, with its cost. An empty one costs 0.
  /// @throws std::out_of_range if the rectangle is not inside the grid.
  /// @throws std::overflow_error if the cost does not fit.
  [[nodiscard]] window_cost<Cost> cheapest(const rect& area) const {
    const auto [cost, number] = least(area, 0, tables_->phases.size());
    return {area, cost, tables_->phases[number]};
  }

  /// The cost in the cheapest phase.
  [[nodiscard]] Cost cost(const rect& area) const {
    return least(area, 0, tables_->phases.size()).cost;
  }

  /// The cost in this phase.
  /// @throws std::out_of_range also if the phase is not a cell of the motif.
  /// @throws std::invalid_argument if .phase pinned another pattern.
  [[nodiscard]] Cost cost(const rect& area, cell phase) const {
    detail::patterns::require_phase(motif_, phase);
    const index_t number = symmetry_.number_of(phase) - symmetry_.number_of(tables_->phases[0]);
    if (number < 0 || number >= tables_->phases.size()) {
      detail::fail<std::invalid_argument>("phase ", phase, " was asked for, but .phase is ",
                                          tables_->phases[0]);
    }
    return least(area, number, number + 1).cost;
  }

 private:
  struct numbered_cost {
    Cost cost;
    index_t phase;
  };

  /// Over the phases numbered from `first` up to `end`.
  [[nodiscard]] GRIDALG_INLINE numbered_cost least(const rect& area, index_t first,
                                                   index_t end) const {
    detail::require_inside(size_, area);
    const auto* const counts = tables_->counts;
    if (counts == nullptr) return least_total(area, first, end);
    const auto [count, phase] = detail::patterns::first_least(
        first, end, [&](index_t i) GRIDALG_KERNEL { return counts[i].count(area); });
    return {static_cast<Cost>(count), phase};
  }

  [[nodiscard]] GRIDALG_SHARED numbered_cost least_total(rect area, index_t first,
                                                         index_t end) const {
    if (area.rows == 0 || area.cols == 0) return {0, first};
    const auto [total, phase] = detail::patterns::first_least(
        first, end, [&](index_t i) { return tables_->total(area, i); });
    return {detail::patterns::to_cost(total, area), phase};
  }

  shape size_;
  shape motif_;
  detail::patterns::symmetry symmetry_;
  std::shared_ptr<const detail::patterns::cost_tables<Cost>> tables_;
};

}  // namespace gridalg
