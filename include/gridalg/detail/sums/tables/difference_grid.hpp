// Adds a value to a whole rectangle by marking its four corners: the inverse of a summed-area
// table, whose prefix sums are the cells.
#pragma once

#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/sums/tables/prefix_rows.hpp>
#include <gridalg/detail/sums/tables/storage.hpp>
#include <utility>

namespace gridalg::detail::tables {

/// Entry has exact + and -, or is unsigned and wraps. Nothing is checked.
template <class Entry>
class difference_grid {
 public:
  difference_grid() = default;

  // A spare row and column take the marks of rectangles that reach the far edges.
  explicit difference_grid(shape size)
      : size_(size),
        marks_(checked_area({lines_across(size.rows), lines_across(size.cols)}), Entry{}) {}

  /// Has convert(entry) for each entry of the other grid.
  template <class Other, class Convert>
  difference_grid(const difference_grid<Other>& other, const Convert& convert)
      : size_(other.size_), marks_(other.marks_.size()) {
    for (index_t i = 0; i < marks_.size(); ++i) marks_[i] = convert(other.marks_[i]);
  }

  /// The rectangle must not be empty. If Entry's + or - throws, nothing has changed.
  void add(const rect& area, const Entry& value) {
    Entry* top = marks_.data() + area.row * (size_.cols + 1) + area.col;
    Entry* bottom = top + area.rows * (size_.cols + 1);
    Entry top_left = top[0] + value;
    Entry top_right = top[area.cols] - value;
    Entry bottom_left = bottom[0] - value;
    bottom[area.cols] = bottom[area.cols] + value;
    bottom[0] = std::move(bottom_left);
    top[area.cols] = std::move(top_right);
    top[0] = std::move(top_left);
  }

  /// Calls visit(cell, total) for each cell in row order.
  template <class Visit>
  void for_each_total(const Visit& visit) const {
    const auto [rows, cols] = size_;
    buffer<Entry> totals(cols, Entry{});
    for (index_t r = 0; r < rows; ++r) {
      dispatch_sums<Entry, const Entry*>(
          [marks = marks_.data() + r * (cols + 1), count = cols, row = totals.data()]<int Bytes>()
              GRIDALG_KERNEL { tables::add_running_sums<Bytes>(marks, count, row, row); });
      for (index_t c = 0; c < cols; ++c) visit(cell{r, c}, totals[c]);
    }
  }

 private:
  template <class Other>
  friend class difference_grid;

  shape size_;
  buffer<Entry> marks_;
};

}  // namespace gridalg::detail::tables
