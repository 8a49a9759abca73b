// Adds values to many rectangles in constant time each, and then gives every cell's total.
#pragma once

#include <cstdint>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/sums/tables/difference_grid.hpp>
#include <gridalg/detail/sums/tables/float_additions.hpp>
#include <gridalg/detail/sums/tables/summands.hpp>
#include <gridalg/detail/sums/tables/table_state.hpp>
#include <gridalg/grid/grid.hpp>
#include <utility>

namespace gridalg {
namespace detail::tables {

/// Marks take 64 bits while the magnitudes of all the values add up to less than 2^63, and 128 bits
/// from then on.
template <class Integer>
class integer_additions {
 public:
  integer_additions() = default;
  explicit integer_additions(shape size) : narrow_(size) {}

  void add(const rect& area, Integer value) {
    const auto bits = static_cast<std::uint64_t>(value);
    const std::uint64_t magnitude = int128(value).negative() ? 0 - bits : bits;
    if (!widened_ && magnitude > room_) widen();
    if (widened_) return wide_.add(area, value);
    room_ -= magnitude;
    narrow_.add(area, bits);
  }

  template <class Sum>
  void write_totals(grid<Sum>& out) const {
    Sum* next = out.data();
    const auto write = [&](cell where, const auto& total) {
      *next++ = detail::tables::to_sum_type<Sum>(total, {where.row, where.col, 1, 1});
    };
    if (widened_) return wide_.for_each_total(write);
    narrow_.for_each_total(
        [&](cell where, std::uint64_t total) { write(where, to_signed(total)); });
  }

 private:
  static std::int64_t to_signed(std::uint64_t bits) { return static_cast<std::int64_t>(bits); }

  void widen() {
    wide_ = difference_grid<int128>(narrow_, to_signed);
    narrow_ = {};
    widened_ = true;
  }

  std::uint64_t room_ = highest<std::int64_t>;
  bool widened_ = false;
  difference_grid<std::uint64_t> narrow_;
  difference_grid<int128> wide_;
};

template <class Term>
struct other_additions : difference_grid<Term> {
  using difference_grid<Term>::difference_grid;

  void write_totals(grid<Term>& out) const {
    this->for_each_total([&](cell where, const Term& total) { out(where.row, where.col) = total; });
  }
};

template <class Term>
using additions =
    by_kind<Term, integer_additions<Term>, float_additions<Term>, other_additions<Term>>;

}  // namespace detail::tables

/// A grid of totals that start at 0 and take additions to whole rectangles.
///
/// Integers are exact, and a cell takes 8 bytes; 16 once the values' magnitudes add up to 2^63. A
/// float total is right to a few roundings of the values that were added to that cell, whatever
/// was added elsewhere; a cell takes up to 36 bytes, and 26 more while totals are worked out.
template <class Value>
class rect_accumulator {
 public:
  using value_type = Value;
  using sum_type = detail::sum_of<Value>;

  /// Of a 0x0 grid.
  rect_accumulator() = default;

  /// @throws std::invalid_argument for a negative size.
  explicit rect_accumulator(shape size) {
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
