// Window sums of numbers that subtract exactly, one output row at a time, by the two passes of
// window_kernels.hpp. Built-in sums take those kernels; wide and users' sums take plain loops.
#pragma once

#include <concepts>
#include <cstdint>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/sums/windows/borders.hpp>
#include <gridalg/detail/sums/windows/window_kernels.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <type_traits>

namespace gridalg::detail::windows {

/// Sums the cells raised to Power, which is 1 or 2. Sum must hold the sum of every window.
template <class T, class Sum, int Power = 1>
class running_sums {
  static constexpr bool in_lanes = integer_cell<Sum>;
  using Column =
      typename std::conditional_t<in_lanes, std::make_unsigned<Sum>, std::type_identity<Sum>>::type;

 public:
  using sum_type = Sum;

  /// The plan's output must not be empty, and for a built-in Sum it must have no repeated runs.
  running_sums(const row_source<T>& cells, const window_plan& plan)
      : cols_(plan.cols),
        slots_(cols_),
        entering_(cells, plan.rows, slots_),
        leaving_(cells, plan.rows, slots_),
        height_(plan.rows.width),
        first_row_(plan.rows.start(0)),
        next_row_(first_row_),
        sums_offset_(padded(slots_.size())),
        rows_(sums_offset_ + padded(cols_.count), Column{}) {
    if constexpr (!in_lanes) {
      if (plan.rows.has_repeats()) add_repeated_rows(plan.rows);
    }
    while (next_row_ + 1 < first_row_ + height_) slide(columns(), entering_(next_row_++), nullptr);
  }

  /// Moves to the next output row, at first to row 0.
  void advance() {
    const index_t leaves = next_row_ - height_;
    slide(columns(), entering_(next_row_++), leaves < first_row_ ? nullptr : leaving_(leaves));
    slots_.fill_borders(rows_.data(), Column{});
  }

  /// The sums of this row, followed by row_padding.
  GRIDALG_SHARED const Sum* sums() {
    Column* const sums = rows_.data() + sums_offset_;
    if constexpr (in_lanes) {
      sum_windows(first_window(), cols_.width, cols_.count, sums);
    } else {
      sum_windows_plainly(first_window(), sums);
    }
    return reinterpret_cast<const Sum*>(sums);
  }

  const Sum* next() {
    advance();
    return sums();
  }

  /// Of this row's sums, and faster than writing them.
  extremes<Sum> range()
    requires in_lanes
  {
    return window_extremes<Sum>(first_window(), cols_.width, cols_.count);
  }

 private:
  static constexpr index_t padded(index_t count) {
    return in_lanes ? (count / row_padding + 2) * row_padding : count;
  }

  static void add(Column& total, const Column& more) { total = static_cast<Column>(total + more); }

  static Column term(const T& cell) {
    auto value = static_cast<Column>(cell);
    if constexpr (Power == 2) return value * value;
    return value;
  }

  Column* columns() { return rows_.data() + slots_.slot(slots_.first_read()); }
  const Column* first_window() const { return rows_.data() + slots_.slot(cols_.start(0)); }

  GRIDALG_SHARED void slide(Column* columns, const T* entering, const T* leaving) const {
    const index_t count = slots_.read_count();
    if constexpr (in_lanes) {
      slide_columns<Power>(columns, count, entering, leaving);
    } else {
      for (index_t i = 0; i < count; ++i) {
        Column column = columns[i];
        if (leaving != nullptr) column = static_cast<Column>(column - term(leaving[i]));
        if (entering != nullptr) add(column, term(entering[i]));
        columns[i] = std::move(column);
      }
    }
  }

  void sum_windows_plainly(const Column* columns, Column* sums) const {
    const index_t width = cols_.width;
    const index_t count = cols_.count;
    Column sum = cols_.has_repeats() ? repeated_columns() : Column{};
    for (index_t i = 0; i + 1 < width; ++i) add(sum, columns[i]);
    for (index_t i = 0; i < count; ++i) {
      add(sum, columns[i + width - 1]);
      sums[i] = sum;
      sum = static_cast<Column>(sum - columns[i]);
    }
  }

  GRIDALG_COLD void add_repeated_rows(const window_axis& rows) {
    using row = buffer<Column>;
    const row total = windows::total_of_repeats(
        rows, row(slots_.read_count(), Column{}),
        [&](row& to, index_t position) { slide(to.data(), entering_(position), nullptr); },
        [](row& to, const row& from) {
          for (index_t i = 0; i < to.size(); ++i) add(to[i], from[i]);
        });
    std::copy_n(total.data(), total.size(), columns());
  }

  [[nodiscard]] Column repeated_columns() const {
    return windows::total_of_repeats(
        cols_, Column{}, [&](Column& to, index_t at) { add(to, rows_[slots_.slot(at)]); }, add);
  }

  window_axis cols_;
  column_slots slots_;
  bordered_reader<T> entering_;
  bordered_reader<T> leaving_;
  index_t height_;
  index_t first_row_;
  index_t next_row_;  // the position of the next row to enter
  index_t sums_offset_;
  buffer<Column> rows_;  // the column sums, then the window sums
};

}  // namespace gridalg::detail::windows
