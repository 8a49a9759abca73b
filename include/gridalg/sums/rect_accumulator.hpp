// Adds values to many rectangles in constant time each, and then gives every cell's total.
#pragma once

#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/sums/tables/additions.hpp>
#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <gridalg/detail/sums/tables/table_state.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/sums/sum_traits.hpp>

namespace gridalg {

/// A grid of totals that start at 0 and take additions to whole rectangles.
///
/// Integers are exact, and a cell takes 8 bytes; 16 once the values' magnitudes add up to 2^63. A
/// float total is right to a few roundings of the values that were added to that cell, whatever
/// was added elsewhere; a cell mostly takes 16 bytes, and at most 36 with 33 more while totals
/// are worked out.
template <class Value>
class rect_accumulator {
 public:
  using value_type = Value;
  using sum_type = detail::tables::sum_of<Value>;

  /// Of a 0x0 grid.
  rect_accumulator() = default;

  /// @throws std::invalid_argument for a negative size.
  template <class = void>  // so that rect_accumulator({2, 3}) is not ambiguous with a move
  explicit rect_accumulator(shape size) {
    detail::require_ieee_arithmetic<sum_type>();
    detail::checked_area(size);
    state_.rebuild(size, [&](additions& fresh) { fresh = additions(size); });
  }
  rect_accumulator(index_t rows, index_t cols) : rect_accumulator(shape{rows, cols}) {}

  [[nodiscard]] index_t rows() const noexcept { return state_.size.rows; }
  [[nodiscard]] index_t cols() const noexcept { return state_.size.cols; }

  /// Adds the value to each cell of a rectangle, in amortised O(1) time. A throw changes nothing.
  /// @throws std::out_of_range if the rectangle is not inside the grid.
  /// @throws std::invalid_argument if it has a negative size.
  void add(const rect& area, const Value& value) {
    if (state_.holds_cells(area)) state_.contents.add(area, detail::tables::to_summand(value));
  }

  /// Each cell's total so far, in O(rows * cols) time. More may be added afterwards.
  /// @throws std::overflow_error if an integer total does not fit sum_type.
  [[nodiscard]] grid<sum_type> totals() const {
    grid<sum_type> out = detail::grid_for_overwrite<sum_type>(state_.size);
    if (!out.empty()) state_.contents.write_totals(out);
    return out;
  }

 private:
  using additions = detail::tables::additions<detail::tables::summand<Value>>;

  detail::tables::table_state<additions> state_;
};

}  // namespace gridalg
