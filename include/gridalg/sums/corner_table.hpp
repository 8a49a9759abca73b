// The bare summed-area table under prefix_sum_2d, pattern_cost and the partitions.
//
// Entry (r, c) is the sum of the cells above row r and left of column c. With unsigned entries it
// wraps, and a rectangle's sum is still right modulo the entry's range.
#pragma once

#include <algorithm>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/grid/row_source.hpp>

namespace gridalg::detail {

/// Keeps the memory if it has this size, and else frees it before taking more.
template <class T>
void resize_for_overwrite(buffer<T>& items, index_t size) {
  if (items.size() == size) return;
  items = {};
  items = buffer<T>(size);
}

/// Entry is an unsigned integer, a wide_int, or any type with exact + and -. Nothing is checked.
template <class Entry>
class corner_table {
 public:
  corner_table() = default;

  template <class T>
  explicit corner_table(const row_source<T>& cells, int threads = 1) {
    assign(cells, threads);
  }

  template <class T>
  void assign(const row_source<T>& cells, int /*threads*/ = 1) {
    size_ = cells.size();
    stride_ = size_.cols + 1;
    entries_ = buffer<Entry>(checked_area({size_.rows + 1, stride_}), Entry{});
    row_reader<T> read(cells);
    for (index_t r = 0; r < size_.rows; ++r) {
      const T* from = read(r);
      Entry* to = entries_.data() + (r + 1) * stride_;
      Entry running{};
      for (index_t c = 0; c < size_.cols; ++c) {
        running += static_cast<Entry>(from[c]);
        to[c + 1] = to[c + 1 - stride_] + running;
      }
    }
  }

  [[nodiscard]] shape size() const { return size_; }

  /// Entries from one row to the next.
  [[nodiscard]] index_t stride() const { return stride_; }

  /// The cols + 1 entries of a row from 0 to rows.
  [[nodiscard]] const Entry* row(index_t index) const { return entries_.data() + index * stride_; }

  [[nodiscard]] Entry sum(const rect& area) const {
    const Entry* top = row(area.row) + area.col;
    const Entry* bottom = top + area.rows * stride_;
    return static_cast<Entry>((bottom[area.cols] - bottom[0]) - (top[area.cols] - top[0]));
  }

 private:
  shape size_;
  index_t stride_ = 0;
  buffer<Entry> entries_;
};

}  // namespace gridalg::detail
