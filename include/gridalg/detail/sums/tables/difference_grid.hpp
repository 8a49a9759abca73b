// Adds a value to a whole rectangle by marking its four corners: the inverse of a summed-area
// table, whose prefix sums are the cells.
#pragma once

#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/checks.hpp>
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
        marks_(tables::zeros<Entry>(
            checked_area({lines_across(size.rows), lines_across(size.cols)}))) {}

  /// Has convert(entry) for each entry of the other grid.
  template <class Other, class Convert>
  difference_grid(const difference_grid<Other>& other, const Convert& convert)
      : size_(other.size_), marks_(other.marks_.size()) {
    for (index_t i = 0; i < marks_.size(); ++i) marks_[i] = convert(other.marks_[i]);
  }

  [[nodiscard]] bool empty() const { return marks_.size() == 0; }

  /// The rectangle must not be empty. If Entry's + or - throws, nothing has changed.
  GRIDALG_INLINE void add(const rect& area, const Entry& value) {
    Entry* top = marks_.data() + area.row * (size_.cols + 1) + area.col;
    Entry* bottom = top + area.rows * (size_.cols + 1);
    const index_t width = area.cols;
    Entry top_left = top[0] + value;
    Entry top_right = top[width] - value;
    Entry bottom_left = bottom[0] - value;
    bottom[width] = bottom[width] + value;
    bottom[0] = std::move(bottom_left);
    top[width] = std::move(top_right);
    top[0] = std::move(top_left);
  }

  /// Calls visit(cell, total) for each cell in row order.
  template <class Visit>
  GRIDALG_INLINE void for_each_total(const Visit& visit) const {
    const auto [rows, cols] = size_;
    buffer<Entry> totals = tables::zeros<Entry>(cols);
    for (index_t r = 0; r < rows; ++r) {
      const Entry* marks = marks_.data() + r * (cols + 1);
      Entry running{};
      for (index_t c = 0; c < cols; ++c) {
        running = running + marks[c];
        const Entry total = totals[c] + running;
        totals[c] = total;
        visit(cell{r, c}, total);
      }
    }
  }

 private:
  template <class Other>
  friend class difference_grid;

  shape size_;
  buffer<Entry> marks_;
};

}  // namespace gridalg::detail::tables
