// The members that prefix_sum_2d, variance_table and dynamic_sum_2d share.
#pragma once

#include <algorithm>
#include <array>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/sums/tables/summands.hpp>
#include <gridalg/detail/sums/tables/table_state.hpp>
#include <gridalg/detail/threads.hpp>
#include <limits>
#include <type_traits>

namespace gridalg {

/// The options of every table.
struct table_options {
  /// How many threads may build the table. It is the same for any number.
  int threads = 1;
};

namespace detail::tables {

/// A stretch of one axis, and how often a range on the repeated axis passes over it.
struct repeated_span {
  index_t first;
  index_t length;
  index_t times;
};

/// A range of the repeated axis as whole periods, and a rest that may be cut by the axis's end.
inline std::array<repeated_span, 3> wrapped_spans(index_t first, index_t length, index_t period) {
  const index_t start = floor_mod(first, period);
  const index_t rest = length % period;
  const index_t before_end = (std::min)(rest, period - start);
  return {{{0, period, length / period}, {start, before_end, 1}, {0, rest - before_end, 1}}};
}

/// value * times, for a type that has only +.
template <class Total>
Total repeated(Total value, index_t times) {
  Total product{};
  for (; times > 0; times /= 2) {
    if (times % 2 == 1) product = product + value;
    if (times > 1) value = value + value;
  }
  return product;
}

/// Whether a range is not empty and lies on an axis of this length.
inline bool lies_within(index_t first, index_t length, index_t axis) {
  const auto begin = static_cast<std::size_t>(first);
  const auto end = begin + static_cast<std::size_t>(length);
  return begin < end && end <= static_cast<std::size_t>(axis);
}

/// Contents has assign(row_source, threads), and total(rect) for a rectangle that is not empty.
template <class Cell, class Contents>
class table_queries {
 public:
  using value_type = Cell;
  using sum_type = sum_of<Cell>;

  /// Rebuilds the table for a grid of any size, reusing its memory. Takes O(rows * cols) time.
  /// @throws std::invalid_argument for ragged rows or .threads below 1, and leaves the table as it
  /// was. After an exception from memory or from the cells, the table is empty.
  template <grid_like Grid>
  void assign(const Grid& cells, const table_options& options = {}) {
    static_assert(std::is_same_v<cell_t<Grid>, Cell>,
                  "gridalg: the table and the grid have different cell types. Let the table's "
                  "type be deduced, or convert the cells with transformed");
    const auto& terms = tables::summands(cells);
    const row_source source(terms);
    const shape size = source.size();
    const auto threads = static_cast<int>(band_count(options.threads, size.rows, size.cols));
    state_.rebuild(size, [&](Contents& contents) { contents.assign(source, threads); });
  }

  [[nodiscard]] index_t rows() const noexcept { return state_.size.rows; }
  [[nodiscard]] index_t cols() const noexcept { return state_.size.cols; }

  /// The sum of a rectangle's cells; 0 if it is empty.
  /// @throws std::out_of_range if it is not inside the grid.
  /// @throws std::invalid_argument if it has a negative size.
  /// @throws std::overflow_error if a sum of integers does not fit sum_type.
  [[nodiscard]] sum_type sum(const rect& area) const {
    if constexpr (has_direct_sums) {
      if (is_direct(area)) [[likely]]
        return state_.contents.direct_sum(area);
    }
    return checked_sum(area);
  }

  /// NaN for an empty rectangle. Throws as sum does, but never for overflow.
  [[nodiscard]] double mean(const rect& area) const
    requires std::constructible_from<double, sum_type>
  {
    if constexpr (has_direct_sums) {
      if (is_direct(area)) [[likely]]
        return tables::to_mean(state_.contents.direct_sum(area), area);
    }
    if (!state_.holds_cells(area)) return std::numeric_limits<double>::quiet_NaN();
    return tables::to_mean(state_.contents.sum(area), area);
  }

  /// The sum of a rectangle of any position and size, with the grid repeated over the plane. It
  /// costs up to nine sums. An empty grid gives 0.
  /// @throws std::invalid_argument if the rectangle has a negative size.
  /// @throws std::overflow_error if a sum of integers does not fit sum_type.
  [[nodiscard]] sum_type sum_wrapped(const rect& area) const {
    require_no_negative_side(area);
    if (is_empty(state_.size)) return sum_type{};
    using total_type = unbounded_total<Cell>;
    const auto col_spans = wrapped_spans(area.col, area.cols, state_.size.cols);
    total_type total{};
    for (const auto& [row, height, down] : wrapped_spans(area.row, area.rows, state_.size.rows)) {
      for (const auto& [col, width, across] : col_spans) {
        if (height == 0 || width == 0 || down == 0 || across == 0) continue;
        const total_type once(state_.contents.sum({row, col, height, width}));
        total = total + tables::repeated(tables::repeated(once, across), down);
      }
    }
    return tables::to_sum_type<sum_type>(total, area);
  }

 protected:
  table_state<Contents> state_;

 private:
  static constexpr bool has_direct_sums =
      number_cell<Cell> && requires(const Contents& table) { table.direct_sum(rect{}); };

  /// The common case, in as few instructions as can be: queries that miss the cache overlap only as
  /// far as the processor can look ahead.
  [[nodiscard]] bool is_direct(const rect& area) const {
    return lies_within(area.row, area.rows, rows()) && lies_within(area.col, area.cols, cols()) &&
           state_.contents.is_direct(area);
  }

  [[nodiscard]] sum_type checked_sum(const rect& area) const {
    if (!state_.holds_cells(area)) return sum_type{};
    return tables::to_sum_type<sum_type>(state_.contents.sum(area), area);
  }
};

}  // namespace detail::tables
}  // namespace gridalg
