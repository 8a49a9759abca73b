// How many cells each window counts: those that the border rule gives it, less the absent ones.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/sums/windows/extreme_of.hpp>
#include <gridalg/detail/sums/windows/running_sums.hpp>
#include <gridalg/detail/sums/windows/write_row.hpp>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

namespace gridalg::detail::windows {

/// One row of counts. Where all are equal, every step of a kernel reads the same few.
template <class Count>
struct count_row {
  using value_type = Count;
  template <int Bytes>
  static constexpr int step = step_of<plain_sums<Count>, Bytes>;

  const Count* counts;
  index_t lane_mask;  // all ones, or 0 if the counts are equal
  Count most;

  [[nodiscard]] bool all_equal() const { return lane_mask == 0; }
  Count operator[](index_t i) const { return counts[i & lane_mask]; }

  template <class Shape>
  GRIDALG_INLINE auto at(Shape shape, index_t i) const {
    return simd::load(shape, counts + (i & lane_mask));
  }
};

/// Whether every window counts all of its cells. A region does not change the answer.
inline bool counts_are_equal(bool masked, const window_plan& plan) {
  return !masked && plan.rows.rule != border::shrink && plan.cols.rule != border::shrink;
}

/// Whether lanes of 32 bits can count the cells.
inline bool has_short_counts(const window_plan& plan) {
  return !plan.has_repeats() && plan.most_cells() < highest<std::int32_t>;
}

/// They are read from memory, so that no compiler flag turns a division by them into a product.
template <class Count>
class equal_counts {
 public:
  explicit equal_counts(index_t count) {
    std::fill_n(counts_, spare_lanes<Count>, static_cast<Count>(count));
  }

  [[nodiscard]] count_row<Count> next() const { return {counts_, 0, counts_[0]}; }

 private:
  Count counts_[spare_lanes<Count>];
};

/// What is left of each full count once the absent cells are taken off.
template <class Count>
struct present_row {
  using value_type = Count;
  template <int Bytes>
  static constexpr int step = step_of<plain_sums<Count>, Bytes>;

  const Count* full;
  sum_row<std::int32_t> absent;

  template <int Lanes, int Bytes>
  GRIDALG_INLINE auto at(simd::batch_shape<Lanes, Bytes> shape, index_t i) const {
    return simd::load(shape, full + i) - simd::convert_batch<Count, Bytes>(absent.at(shape, i));
  }
};

/// Count is std::int32_t where every count fits it and no run repeats, and else double or
/// std::int64_t. Mark is a parameter only so that including this header instantiates nothing.
template <class Count, class Mark = std::uint8_t>
class cell_counts {
 public:
  GRIDALG_SHARED cell_counts(const std::optional<row_source<Mark>>& absent, const window_plan& plan)
      : equal_(plan.most_cells()), length_(plan.row_length()) {
    if (!counts_are_equal(absent.has_value(), plan)) varying_.reset(new varying(absent, plan));
  }

  cell_counts(const cell_counts&) = delete;
  cell_counts& operator=(const cell_counts&) = delete;
  GRIDALG_SHARED ~cell_counts() = default;

  /// The counts of the next output row.
  count_row<Count> next() {
    if (varying_) row_ = {varying_->next(), -1, row_.most};
    return row_;
  }

  /// For that row, 1 where a window counts fewer cells than this and else 0; or null if none does.
  GRIDALG_SHARED const Mark* voids(index_t least) {
    const auto bar = static_cast<Count>((std::min)(least, static_cast<index_t>(most_count)));
    if (row_.all_equal() ? row_.most >= bar : windows::extreme_of(row_, length_, bar, false) == bar)
      return nullptr;
    if (voids_.size() == 0) voids_ = buffer<Mark>(length_, 1);
    if (!row_.all_equal()) {
      fill_run<simd::avx2>(voids_.data(), length_, [bar, counts = row_.counts](index_t i) -> Mark {
        return counts[i] < bar;
      });
    }
    return voids_.data();
  }

 private:
  static constexpr bool takes_few = !std::is_same_v<Count, std::int64_t>;
  static constexpr bool takes_many = !std::is_same_v<Count, std::int32_t>;
  static constexpr std::int64_t most_count =
      (std::min<std::int64_t>)(highest<index_t>,
                               takes_many ? highest<std::int64_t> : highest<std::int32_t>);

  class varying {
   public:
    varying(const std::optional<row_source<Mark>>& absent, const window_plan& plan)
        : plan_(plan),
          full_(plan.row_length() + spare_lanes<Count>, static_cast<Count>(plan.most_cells())) {
      if (!absent) return;
      present_ = full_;
      if constexpr (takes_few) {
        if (!takes_many || has_short_counts(plan)) {
          few_absent_.emplace(*absent, plan);
          return;
        }
      }
      if constexpr (takes_many) many_absent_.emplace(*absent, plan);
    }

    GRIDALG_SHARED const Count* next() {
      const index_t count = plan_.row_length();
      const bool is_cut = plan_.rows.is_cut(++row_);
      if (std::exchange(was_cut_, is_cut) || is_cut) count_full_windows();
      if (present_.size() == 0) return full_.data();
      if constexpr (takes_few) {
        if (few_absent_)
          windows::write_row(present_row<Count>{full_.data(), few_absent_->next()}, count,
                             present_.data());
      }
      if constexpr (takes_many) {
        const int128* const absent = many_absent_ ? many_absent_->next() : nullptr;
        for (index_t i = 0; absent != nullptr && i < count; ++i) {
          // A double may have rounded the full count.
          const index_t full = plan_.cells_at(row_, i / plan_.channels);
          present_[i] = static_cast<Count>(full - static_cast<index_t>(absent[i]));
        }
      }
      return present_.data();
    }

   private:
    void count_full_windows() {
      index_t cells = 0;
      bool is_whole = false;
      for (index_t col = 0, lane = 0; col < plan_.cols.count; ++col) {
        const bool was_whole = std::exchange(is_whole, !plan_.cols.is_cut(col));
        if (!was_whole || !is_whole) cells = plan_.cells_at(row_, col);
        for (index_t i = 0; i < plan_.channels; ++i) full_[lane++] = static_cast<Count>(cells);
      }
    }

    window_plan plan_;
    index_t row_ = -1;
    bool was_cut_ = true;  // or else full_ holds the counts of a row that is not
    buffer<Count> full_;
    buffer<Count> present_;
    std::optional<std::conditional_t<takes_few, running_sums<Mark, std::int32_t>, bool>>
        few_absent_;
    std::optional<std::conditional_t<takes_many, running_sums<Mark, int128>, bool>> many_absent_;
  };

  equal_counts<Count> equal_;
  count_row<Count> row_ = equal_.next();
  index_t length_;
  std::unique_ptr<varying> varying_;
  buffer<Mark> voids_;
};

}  // namespace gridalg::detail::windows
