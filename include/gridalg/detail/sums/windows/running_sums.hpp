// Window sums of numbers that subtract exactly, one output row at a time.
//
// Down the grid, one sum for each column covers the window's rows: a row enters and a row leaves.
// Integers wrap in their lanes, and are exact as long as the true sums fit. Wide and users' sums
// take plain loops.
#pragma once

#include <algorithm>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/numeric/cell_types.hpp>
#include <gridalg/detail/sums/windows/borders.hpp>
#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/detail/sums/windows/parts.hpp>
#include <gridalg/detail/sums/windows/row_windows.hpp>
#include <type_traits>
#include <utility>

namespace gridalg::detail::windows {

/// What a Sum is added in: a type that may wrap.
template <class Sum>
using wrapping = typename std::conditional_t<integer_cell<Sum>, std::make_unsigned<Sum>,
                                             std::type_identity<Sum>>::type;

template <class Sum>
using exact_sums = plain_sums<wrapping<Sum>>;

/// A row of sums for write_row.
template <class Sum>
struct sum_row {
  using value_type = Sum;
  template <int Bytes>
  static constexpr int step = step_of<exact_sums<Sum>, Bytes>;

  tapped_row<exact_sums<Sum>> taps;

  template <class Shape>
  GRIDALG_INLINE auto at(Shape shape, index_t i) const {
    return simd::reinterpret<Sum>(taps.at(shape, i));
  }

  /// Writes `count` sums, and up to spare_lanes more.
  void store(Sum* to, index_t count) const {
    taps.write(reinterpret_cast<wrapping<Sum>*>(to), 0, count);
  }
};

/// Adds one row to the column sums and takes another away; with a Power of 2, their squares. A null
/// row is all zeros.
template <int Power, class Column, class T>
void slide_columns(Column* columns, index_t count, const T* entering, const T* leaving) {
  if constexpr (number_cell<Column>) {
    using kind = plain_sums<Column>;
    const auto kernel = [=]<int Bytes>() GRIDALG_KERNEL {
      constexpr int step = step_of<kind, Bytes>;
      constexpr simd::batch_shape<step, Bytes> shape;
      const auto slid = [=](index_t i) GRIDALG_KERNEL {
        auto sums = simd::load(shape, columns + i);
        if (leaving != nullptr) [[likely]]
          sums = sums - simd::load_as<Column, Power>(shape, leaving + i);
        if (entering != nullptr) [[likely]]
          sums = sums + simd::load_as<Column, Power>(shape, entering + i);
        return sums;
      };
      // The last step may overlap the one before, and so is worked out first.
      const auto last = slid(count - step);
      for (index_t i = 0; i < count - step; i += step) {
        if (entering != nullptr) read_ahead_of<step>(entering + i);
        store_totals<kind, step>(columns + i, 0, slid(i));
      }
      store_totals<kind, step>(columns + count - step, 0, last);
    };
    if (count >= step_of<kind, simd::baseline>) {
      return simd::dispatch(kernel, count < spare_lanes<Column> ? simd::baseline : simd::widest);
    }
  }
  const auto term = [](const T& cell) {
    if constexpr (Power == 2) {
      return static_cast<Column>(cell) * static_cast<Column>(cell);
    } else {
      return static_cast<Column>(cell);
    }
  };
  for (index_t i = 0; i < count; ++i) {
    Column column = columns[i];
    if (leaving != nullptr) column = static_cast<Column>(column - term(leaving[i]));
    if (entering != nullptr) column = static_cast<Column>(column + term(entering[i]));
    columns[i] = std::move(column);
  }
}

/// The rows that enter and leave as a window moves down, from when it holds none.
template <class T>
class sliding_rows {
 public:
  GRIDALG_SHARED sliding_rows(const row_source<T>& cells, const window_axis& rows,
                              const column_slots& row_slots)
      : entering(cells, rows, row_slots),
        leaving_(cells, rows, row_slots),
        height_(rows.width),
        step_(rows.step),
        jumps_(step_ > 1 && 2 * step_ > height_ && !rows.has_repeats()),
        first_(rows.start(0)),
        next_(first_),
        end_(first_ + height_ - step_) {}

  /// Heads for the next output's window. Returns true if it lets go of all its rows to get there.
  bool aim() {
    end_ += step_;
    if (jumps_) first_ = next_ = end_ - height_;
    return jumps_;
  }

  [[nodiscard]] bool has_arrived() const { return next_ == end_; }

  GRIDALG_SHARED std::pair<const T*, const T*> move() {
    const index_t leaves = next_ - height_;
    return {entering(next_++), leaves < first_ ? nullptr : leaving_(leaves)};
  }

  bordered_reader<T> entering;

 private:
  bordered_reader<T> leaving_;
  index_t height_;
  index_t step_;
  bool jumps_;  // whether a window is quicker to add up anew
  index_t first_;
  index_t next_;
  index_t end_;
};

/// Sums the cells raised to Power, which is 1 or 2, in a sliding box.
template <class T, class Sum, int Power>
class running_box {
  static constexpr bool in_lanes = number_cell<Sum>;

 public:
  running_box(const row_source<T>& cells, const window_plan& plan)
      : across_(plan), down_(cells, plan.rows, across_.row_slots()) {
    if constexpr (!in_lanes) {
      if (plan.rows.has_repeats()) add_repeated_rows(plan.rows);
    }
  }

  auto next() {
    const index_t count = across_.row_slots().read_count();
    if (down_.aim()) std::fill_n(across_.columns(), count, wrapping<Sum>{});
    while (!down_.has_arrived()) {
      const auto [entering, leaving] = down_.move();
      windows::slide_columns<Power>(across_.columns(), count, entering, leaving);
    }
    return across_.slide();
  }

 private:
  GRIDALG_COLD void add_repeated_rows(const window_axis& rows) {
    using sums = buffer<Sum>;
    const sums total = windows::total_of_repeats(
        rows, sums(across_.row_slots().read_count(), Sum{}),
        [&](sums& to, index_t position) {
          windows::slide_columns<Power, Sum, T>(to.data(), to.size(), down_.entering(position),
                                                nullptr);
        },
        [](sums& to, const sums& from) {
          for (index_t i = 0; i < to.size(); ++i) to[i] = static_cast<Sum>(to[i] + from[i]);
        });
    std::copy_n(total.data(), total.size(), across_.columns());
  }

  std::conditional_t<in_lanes, row_windows<exact_sums<Sum>>, plain_row_windows<Sum>> across_;
  sliding_rows<T> down_;
};

/// The same in any window. Sum must hold the sum of every window exactly.
template <class T, class Sum, int Power = 1>
class running_sums {
  static constexpr bool in_lanes = number_cell<Sum>;

 public:
  using sum_type = Sum;
  using row_type = std::conditional_t<in_lanes, sum_row<Sum>, const Sum*>;

  /// The plan's output must not be empty, and for a built-in Sum it must have no repeated runs.
  running_sums(const row_source<T>& cells, const window_plan& plan) : totals_(cells, plan) {}
  running_sums(const window_cells<T>& cells, const window_plan& plan)
      : totals_(cells.terms, plan) {}

  /// The next row of sums, at first row 0. It lasts until the next call.
  row_type next() { return {totals_.next()}; }

 private:
  window_totals<
      running_box<T, Sum, Power>,
      std::conditional_t<in_lanes, joined_rows<exact_sums<Sum>>, plainly_joined_rows<Sum>>>
      totals_;
};

}  // namespace gridalg::detail::windows
