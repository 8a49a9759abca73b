// The least or greatest cell of each window.
//
// Down the grid, the rows of a tall window are a queue of two stacks. The older rows have their
// extremes from each row to the last of them, and the newer ones a single running extreme (van
// Herk, and Gil and Werman). Across, the taps of any other total serve.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/detail/sums/windows/extreme_of.hpp>
#include <gridalg/detail/sums/windows/parts.hpp>
#include <gridalg/detail/sums/windows/row_windows.hpp>
#include <gridalg/detail/sums/windows/write_row.hpp>
#include <limits>
#include <type_traits>
#include <utility>

namespace gridalg::detail::windows {

/// What stands for an absent cell, since it is never the only extreme.
template <class T, bool Greatest>
constexpr T blank_cell() {
  if constexpr (float_cell<T>) return (Greatest ? -1 : 1) * std::numeric_limits<T>::infinity();
  return Greatest ? lowest<T> : highest<T>;
}

/// A Kind.
template <class T, bool Greatest>
struct extremes : plain_sums<simd::lane_of<T>> {
  using lane = simd::lane_of<T>;
  static constexpr lane blank = blank_cell<T, Greatest>();

  template <int N>
  GRIDALG_INLINE static simd::vec<lane, N> merge(const simd::vec<lane, N>& a,
                                                 const simd::vec<lane, N>& b,
                                                 const merge_sizes& /*sizes*/) {
    const auto pick = [](const auto& first, const auto& second) GRIDALG_KERNEL {
      return Greatest ? simd::larger(first, second) : simd::smaller(first, second);
    };
    if constexpr (float_cell<T>) {
      // Each order keeps a NaN in one of the two, and no bit that is set can mend it.
      using bits = simd::unsigned_of_size<sizeof(T)>;
      return simd::reinterpret<T>(simd::reinterpret<bits>(pick(a, b)) |
                                  simd::reinterpret<bits>(pick(b, a)));
    } else {
      return pick(a, b);
    }
  }
};

/// Up to this height, comparing all of a window's rows is cheaper than the stacks.
inline constexpr int most_compared_rows = 7;

/// The extremes of some rows go to `to`. Those of all but the last go to `kept`, unless it is null.
template <class Lane>
struct row_comparison {
  const Lane* rows[most_compared_rows];
  int height;
  Lane* to;
  Lane* kept = nullptr;
  int fresh = 1;  // the row that is least likely to be in the cache
};

/// Touches nothing past the rows' ends. An output may be one of the rows.
template <class Kind>
void compare_rows(const row_comparison<typename Kind::lane>& job, index_t count) {
  const auto compare = [job]<int Step, int Bytes>(simd::batch_shape<Step, Bytes> shape,
                                                  index_t i) GRIDALG_KERNEL {
    auto extreme = simd::load(shape, job.rows[0] + i);
    read_ahead_of<Step>(job.rows[job.fresh] + i);
    for (int k = 1; k < job.height; ++k) {
      if (k + 1 == job.height && job.kept != nullptr)
        store_totals<Kind, Step>(job.kept + i, 0, extreme);
      extreme = merge_totals<Kind>(extreme, simd::load(shape, job.rows[k] + i), {});
    }
    store_totals<Kind, Step>(job.to + i, 0, extreme);
  };
  if (count < step_of<Kind, simd::baseline>) {
    for (index_t i = 0; i < count; ++i) compare(simd::batch_shape<1, simd::baseline>(), i);
    return;
  }
  const auto kernel = [=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int step = step_of<Kind, Bytes>;
    for_each_step<step>(count, step, [&](index_t i) GRIDALG_KERNEL {
      compare(simd::batch_shape<step, Bytes>(), i);
    });
  };
  simd::dispatch(kernel, count < spare_lanes<typename Kind::lane> ? simd::baseline : simd::widest);
}

/// The plan must have no repeated runs.
template <class T, class Kind>
class extreme_box {
  using Lane = typename Kind::lane;

 public:
  extreme_box(const row_source<T>& cells, const window_plan& plan)
      : rows_(plan.rows),
        across_(plan),
        count_(across_.row_slots().read_count()),
        stride_(across_.stride()),
        is_low_(rows_.width <= most_compared_rows),
        readers_(buffer<bordered_reader<T>>::generate(
            is_low_ ? rows_.width : 1,
            [&] { return bordered_reader<T>(cells, rows_, across_.row_slots()); })),
        beyond_(count_, rows_.rule == border::zero ? Lane{} : Kind::blank),
        stacks_(is_low_ ? 0 : checked_area({rows_.width + 1, stride_})) {}

  tapped_row<Kind> next() {
    const index_t top = rows_.start(output_);
    is_low_ ? compare_all(top) : move_queue(top);
    across_.move_to(output_++);
    return across_.add();
  }

 private:
  const Lane* read(index_t reader, index_t position) {
    const T* const cells = readers_[reader](position);
    return cells == nullptr ? beyond_.data() : reinterpret_cast<const Lane*>(cells);
  }

  /// Each row keeps its reader and its place in the list, so that it is read once.
  void compare_all(index_t top) {
    for (end_ = (std::max)(end_, top); end_ < top + rows_.width; ++end_) {
      low_.fresh = low_.fresh + 1 < low_.height ? low_.fresh + 1 : 0;
      low_.rows[low_.fresh] = read(low_.fresh, end_);
    }
    compare_rows<Kind>(low_, count_);
  }

  /// The extremes from this row to the last of the older ones.
  Lane* older(index_t position) { return stacks_.data() + (split_ - position) * stride_; }

  void move_queue(index_t top) {
    Lane* const newer = stacks_.data();
    const index_t last = top + rows_.width - 1;
    if (top >= split_) {
      end_ = split_ = last;
      std::fill_n(newer, count_, Kind::blank);
      for (index_t position = last - 1; position >= top; --position)
        compare_rows<Kind>({{older(position + 1), read(0, position)}, 2, older(position)}, count_);
    }
    for (; end_ < last; ++end_) compare_rows<Kind>({{newer, read(0, end_)}, 2, newer}, count_);
    compare_rows<Kind>({{newer, read(0, end_++), older(top)}, 3, across_.columns(), newer}, count_);
  }

  window_axis rows_;
  row_windows<Kind> across_;
  index_t count_;
  index_t stride_;
  bool is_low_;
  buffer<bordered_reader<T>> readers_;
  buffer<Lane> beyond_;
  buffer<Lane> stacks_;  // the newer rows' extreme, then those of the older ones from the last up
  index_t output_ = 0;
  index_t end_ = rows_.start(0);  // of the rows that have been read
  index_t split_ = end_;          // the first of the newer rows
  row_comparison<Lane> low_{{}, is_low_ ? static_cast<int>(rows_.width) : 0, across_.columns()};
};

/// A row of extremes for write_row.
template <class Kind>
struct extreme_row {
  using value_type = typename Kind::lane;
  template <int Bytes>
  static constexpr int step = step_of<Kind, Bytes>;

  tapped_row<Kind> taps;

  template <class Shape>
  GRIDALG_INLINE auto at(Shape shape, index_t i) const {
    return taps.at(shape, i);
  }

  /// If not, every window counts a cell.
  [[nodiscard]] bool has_blanks(index_t count) const {
    constexpr bool is_greatest = Kind::blank > 0;
    return windows::extreme_of(*this, count, is_greatest ? lowest<value_type> : highest<value_type>,
                               is_greatest) == Kind::blank;
  }
};

/// Absent cells must be blank_cell.
template <class T, bool Greatest>
class window_extremes {
  using Kind = extremes<T, Greatest>;

 public:
  window_extremes(const window_cells<T>& cells, const window_plan& plan)
      : totals_(cells.terms, without_repeats(plan)) {
    require_ieee_arithmetic<T>();
  }

  extreme_row<Kind> next() { return {totals_.next()}; }

 private:
  static window_plan without_repeats(window_plan plan) {
    plan.rows.drop_repeats();
    plan.cols.drop_repeats();
    return plan;
  }

  window_totals<extreme_box<T, Kind>, joined_rows<Kind>> totals_;
};

}  // namespace gridalg::detail::windows
